//! Where the settings come from: flags and variables, over a config file.

use std::fs;
use std::path::{self, Path, PathBuf};

use clap::{ArgMatches, FromArgMatches};
use hitstop_join::replace_file;
use serde::Deserialize;

use super::{BadInput, Config, folders, keys, parse_toml, read_text};
use crate::expand_home;

/// In a state folder: the path of the config file that last gave its server a password.
const REMEMBERED: &str = "config.path";

#[derive(Clone)]
pub struct Origin {
    matches: ArgMatches,
    pub file: Option<PathBuf>,
}

/// The config file of a server that is given none.
pub fn standard_file() -> Option<PathBuf> {
    Some(folders()?.config_dir().join("server.toml"))
}

impl Origin {
    /// The file is the one named, or the standard one, or the one that last set a password, so that a
    /// restart which forgets `--config` does not open the server to all.
    pub fn find(matches: ArgMatches) -> Origin {
        let named =
            matches.get_one::<PathBuf>("config").map(|path| expand_home(Path::new(""), path));
        let mut origin = Origin { matches, file: named };
        if origin.file.is_none() {
            origin.file = existing_standard_file().or_else(|| origin.remembered_file());
        }
        origin
    }

    pub fn is_on_command_line(&self, key: &str) -> bool {
        self.matches.ids().any(|id| id == key)
            && self.matches.value_source(key) == Some(clap::parser::ValueSource::CommandLine)
    }

    pub fn load(&self) -> Result<Config, BadInput> {
        let Some(path) = &self.file else { return self.over(Config::default()) };
        let text = read_text(path).map_err(|error| match self.remembered_file() {
            Some(_) if self.matches.get_one::<PathBuf>("config").is_none() && !path.exists() => BadInput(format!(
                "{error}. It gave this server its password; restore it, name another with --config, \
                 or delete {REMEMBERED} in the state folder to start without one"
            )),
            _ => error,
        })?;
        if text.trim().is_empty() && self.remembered_file() == path::absolute(path).ok() {
            return Err(BadInput(format!(
                "{}: this file had a password, and is now empty; to have none, write a comment in it",
                path.display()
            )));
        }
        self.over(parse_toml::<Config>(&text, path, &keys())?.beside(path))
    }

    /// For a server that is running. It finds a standard file that was made since the start.
    pub fn reload(&self) -> Result<Config, BadInput> {
        let origin =
            Origin { file: self.file.clone().or_else(existing_standard_file), ..self.clone() };
        // A full disk, or an editor in mid-save, leaves a file empty.
        if let Some(path) =
            origin.file.as_ref().filter(|it| read_text(it).is_ok_and(|it| it.trim().is_empty()))
        {
            return Err(BadInput(format!("{}: this file is empty", path.display())));
        }
        origin.load()
    }

    /// For `ctl`, which must reach a server even while its config file has a mistake in it.
    pub fn state_dir(&self) -> Result<PathBuf, BadInput> {
        #[derive(Deserialize)]
        struct OneLine {
            state_dir: PathBuf,
        }
        let error = match self.load() {
            Ok(config) => return config.state_dir(),
            Err(error) => error,
        };
        let path = self.file.as_ref().ok_or_else(|| error.clone())?;
        let text = read_text(path).unwrap_or_default();
        let state_dir = text
            .lines()
            .find_map(|line| toml::from_str::<OneLine>(line).ok())
            .map(|it| it.state_dir);
        let config = self.over(Config { state_dir, ..Config::default() }.beside(path))?;
        // The default folder may be another server's.
        let is_sure = config.state_dir.is_some()
            || !text.contains("state_dir") && (path.exists() || !self.is_on_command_line("config"));
        if is_sure { config.state_dir() } else { Err(error) }
    }

    fn over(&self, mut config: Config) -> Result<Config, BadInput> {
        config.update_from_arg_matches(&self.matches).map_err(|it| BadInput(it.to_string()))?;
        Ok(Config { file: self.file.clone(), ..config.beside(Path::new("")) })
    }

    fn remembered_file(&self) -> Option<PathBuf> {
        let config = self.over(Config::default()).ok()?;
        let path = fs::read_to_string(config.state_dir().ok()?.join(REMEMBERED)).ok()?;
        // A password that is given now takes the place of that file's.
        config.password().is_ok_and(|it| it.is_none()).then(|| path.trim_end_matches('\n').into())
    }
}

fn existing_standard_file() -> Option<PathBuf> {
    standard_file().filter(|path| path.symlink_metadata().is_ok())
}

impl Config {
    /// Notes in the state folder whether the password comes from the config file.
    pub fn remember(&self, state_dir: &Path) {
        let (note, file) = (state_dir.join(REMEMBERED), self.file.as_deref());
        let sets_password =
            self.password.as_ref().is_some_and(|it| !it.is_empty()) || self.password_file.is_some();
        // A folder that cannot be written has been reported already.
        match file.filter(|_| sets_password).and_then(|path| path::absolute(path).ok()) {
            Some(path) => drop(replace_file(&note, &format!("{}\n", path.display()))),
            None if file.is_some() => drop(fs::remove_file(note)),
            None => {}
        }
    }
}
