use std::fs;
use std::io::ErrorKind;
use std::path::PathBuf;

use hitstop_join::replace_file;

use crate::dedicated::config::{BadInput, read_text};

/// Where the rules are kept. A test's can fail at will.
pub trait RuleFiles {
    fn path(&self, name: &str) -> PathBuf;

    /// `None` if there is no such file.
    fn read(&self, name: &str) -> Result<Option<String>, BadInput>;

    /// Replaces the file whole, or with `None` removes it.
    fn write(&mut self, name: &str, text: Option<&str>) -> Result<(), BadInput>;
}

pub struct StateFiles(pub PathBuf);

impl RuleFiles for StateFiles {
    fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    /// A link to nothing is not a missing file: the rules are somewhere that cannot be reached now.
    fn read(&self, name: &str) -> Result<Option<String>, BadInput> {
        let path = self.path(name);
        match fs::symlink_metadata(&path) {
            Err(error)
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                Ok(None)
            }
            _ if !path.is_file() => {
                Err(BadInput(format!("{}: neither a file nor a link to one", path.display())))
            }
            _ => read_text(&path).map(Some),
        }
    }

    fn write(&mut self, name: &str, text: Option<&str>) -> Result<(), BadInput> {
        let path = self.path(name);
        match text {
            Some(text) => replace_file(&path, text).map_err(|error| BadInput(error.to_string())),
            None => fs::remove_file(&path)
                .map_err(|error| BadInput(format!("{}: {error}", path.display()))),
        }
    }
}
