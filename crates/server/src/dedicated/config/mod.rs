//! The settings, each of which is a flag, a variable and a key of the config file.

mod file;
mod origin;
mod values;

use std::env;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::BoolishValueParser;
use directories::ProjectDirs;
use hitstop_net::Password;
use hitstop_protocol::{
    Difficulty, FreezeBudget, Line, MAX_DANGER, MAX_HORDE, MAX_SHIPS, MAX_WINGMEN, OptionChanges,
    PicksPause, PlainText, RunMode,
};
use hitstop_relay::RelayChoice;
use serde::Deserialize;

pub use self::file::{parse_toml, read_text};
pub use self::origin::{Origin, standard_file};
use self::values::{AddressRange, Motd, Relay, Within, one_or_many};
pub use self::values::{ListenAddress, LogFormat, LogLevel, PublicAddress};
use crate::{Settings, expand_home, load_content, password_from_environment, word_parser};

pub const DEFAULT_FILE: &str = include_str!("default.toml");

/// A setting or a file that the server cannot start with.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadInput(pub String);

#[derive(Args, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// The file that these were read from.
    #[arg(skip)]
    #[serde(skip)]
    pub file: Option<PathBuf>,
    /// The address to listen on; port 0 picks a free one [default: port 7777, IPv4 and IPv6]
    #[arg(long, value_name = "ADDR")]
    pub bind: Option<ListenAddress>,
    /// The host or host:port to put in invites, behind NAT or in a container
    #[arg(long, value_name = "ADDR", value_delimiter = ',')]
    #[serde(deserialize_with = "one_or_many")]
    pub public_address: Vec<PublicAddress>,
    /// Also be reachable by a code, through the relay at this URL or a "public" one [default: off]
    #[arg(long, value_name = "URL")]
    relay: Option<Relay>,
    /// Where the key, bans, runs and replays are kept [default: the user's data folder]
    #[arg(long, global = true, value_name = "DIR")]
    state_dir: Option<PathBuf>,
    /// A key from `keygen`, to use instead of the state folder's
    #[arg(long, value_name = "FILE")]
    pub key_file: Option<PathBuf>,
    /// What status queries and LAN lists show [default: Hitstop server]
    #[arg(long)]
    name: Option<PlainText<48>>,
    /// The message of the day, shown to each who joins
    #[arg(long, value_name = "TEXT")]
    motd: Option<Motd>,
    /// No flag, since that would show in the list of processes.
    #[arg(skip)]
    password: Option<String>,
    /// A file that holds the password; HITSTOP_PASSWORD does the same
    #[arg(long, value_name = "FILE")]
    password_file: Option<PathBuf>,
    /// This and the next four are what each room opens with; a named room's leader can change them [default: normal]
    #[arg(long, value_parser = word_parser::<Difficulty>())]
    difficulty: Option<Difficulty>,
    /// From 0 to 5; each adds a rule [default: 0]
    #[arg(long, value_name = "N")]
    danger: Option<Within<0, { MAX_DANGER as u32 }>>,
    /// [default: standard]
    #[arg(long, value_parser = word_parser::<RunMode>())]
    mode: Option<RunMode>,
    /// Bots that fly in each room [default: 0]
    #[arg(long, value_name = "N")]
    bots: Option<Within<0, { MAX_WINGMEN as u32 }>>,
    /// When a room stops for a player's picks [default: alone]
    #[arg(long, value_name = "WHEN", value_parser = word_parser::<PicksPause>())]
    picks_pause: Option<PicksPause>,
    /// The most bots that a room's leader can ask for [default: 3]
    #[arg(long, value_name = "N")]
    max_bots: Option<Within<0, { MAX_WINGMEN as u32 }>>,
    /// Whether impacts freeze the room [default: true]
    #[arg(long, value_name = "BOOL", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    hit_stop: Option<bool>,
    /// The freezing that a squad may do in each second [default: 100]
    #[arg(long, value_name = "MS")]
    hit_stop_budget_ms: Option<Within<0, 1000>>,
    /// The most that one player is sent [default: 32000]
    #[arg(long, value_name = "N")]
    bytes_per_second: Option<Within<12_000, 36_000>>,
    /// Players in one room [default: 8]
    #[arg(long, value_name = "N")]
    room_size: Option<Within<1, { MAX_SHIPS as u32 }>>,
    /// Players and spectators in all rooms together [default: 256]
    #[arg(long, value_name = "N")]
    max_players: Option<Within<1, 65_535>>,
    /// Rooms open at once [default: 1024]
    #[arg(long, value_name = "N")]
    max_rooms: Option<Within<1, 65_535>>,
    /// Spectators in one room [default: 8]
    #[arg(long, value_name = "N")]
    max_spectators: Option<Within<0, 64>>,
    /// Players from one IPv4 address or IPv6 /64 [default: 16]
    #[arg(long, value_name = "N")]
    max_per_address: Option<Within<1, 65_535>>,
    /// Addresses or ranges that, like loopback, no limit on an address applies to
    #[arg(long, value_name = "RANGE", value_delimiter = ',')]
    #[serde(deserialize_with = "one_or_many")]
    trusted_sources: Vec<AddressRange>,
    /// Threads that run rooms [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<Within<1, 1024>>,
    /// The first room's seed [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// For load: keep this many enemies alive in each room, instead of a run
    #[arg(long, value_name = "N")]
    horde: Option<Within<0, MAX_HORDE>>,
    /// A folder of content files that override the built-in ones
    #[arg(long, value_name = "DIR")]
    content: Option<PathBuf>,
    /// Serve /metrics and /healthz over HTTP at this address [default: off]
    #[arg(long, value_name = "ADDR")]
    pub metrics: Option<std::net::SocketAddr>,
    /// Write a replay of every room into the state folder
    #[arg(long, value_name = "BOOL", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub record: Option<bool>,
    /// The disk space for replays; the oldest make way [default: 1024]
    #[arg(long, value_name = "MB")]
    pub replay_quota_mb: Option<Within<1, 100_000_000>>,
    /// Run as an Agones game server
    #[arg(long, value_name = "BOOL", value_parser = BoolishValueParser::new(), hide_possible_values = true)]
    #[arg(num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    pub agones: Option<bool>,
    /// [default: text]
    #[arg(long, value_name = "FORMAT")]
    pub log_format: Option<LogFormat>,
    /// RUST_LOG outranks it [default: info]
    #[arg(long, value_name = "LEVEL")]
    pub log_level: Option<LogLevel>,
}

pub fn variable_of(key: &str) -> String {
    format!("HITSTOP_{}", key.to_uppercase())
}

fn folders() -> Option<ProjectDirs> {
    ProjectDirs::from("", "", "hitstop-server")
}

pub fn keys() -> Vec<String> {
    let flags = Config::augment_args(clap::Command::new(""));
    flags.get_arguments().map(|flag| flag.get_id().to_string()).chain(["password".into()]).collect()
}

impl Config {
    /// A path in a file means the same wherever the server is started from.
    fn beside(mut self, file: &Path) -> Config {
        let paths =
            [&mut self.state_dir, &mut self.key_file, &mut self.password_file, &mut self.content];
        for path in paths.into_iter().flatten() {
            *path = expand_home(file.parent().unwrap_or(file), path);
        }
        self
    }

    pub fn state_dir(&self) -> Result<PathBuf, BadInput> {
        let default = || Some(folders()?.data_dir().to_owned());
        self.state_dir.clone().or_else(default).ok_or_else(|| {
            BadInput("this user has no home folder; choose a state folder with --state-dir".into())
        })
    }

    /// `None` unless there is to be one.
    pub fn relay(&self) -> Option<&RelayChoice> {
        let choice = self.relay.as_ref().map(|relay| &relay.0);
        choice.filter(|it| matches!(it, RelayChoice::Public | RelayChoice::Own(_)))
    }

    pub fn threads(&self) -> NonZero<usize> {
        let chosen = self.threads.and_then(|threads| NonZero::new(threads.get()));
        chosen.or(std::thread::available_parallelism().ok()).unwrap_or(NonZero::<usize>::MIN)
    }

    pub fn settings(&self) -> anyhow::Result<Settings> {
        let usual = Settings::new(self.seed, self.horde.map(|horde| horde.0));
        let freeze_budget = match (self.hit_stop, self.hit_stop_budget_ms) {
            (Some(false), _) => FreezeBudget::Off,
            (_, Some(millis)) => FreezeBudget::Shared { millis_per_sim_second: millis.0 as u16 },
            (_, None) => usual.freeze_budget,
        };
        Ok(Settings {
            content: load_content(self.content.as_deref())?,
            password: self.password()?,
            name: self.name.clone().unwrap_or(usual.name.clone()),
            motd: self.motd(),
            options: usual.options.with(OptionChanges {
                difficulty: self.difficulty,
                danger: self.danger.map(|danger| danger.0 as u8),
                mode: self.mode,
                wingmen: self.bots.map(|count| count.0 as u8),
                picks_pause: self.picks_pause,
            }),
            max_wingmen: self.max_bots.map_or(usual.max_wingmen, |count| count.0 as u8),
            freeze_budget,
            bytes_per_second: self.bytes_per_second.map_or(usual.bytes_per_second, Within::get),
            room_size: self.room_size.map_or(usual.room_size, |size| size.0 as u8),
            max_players: self.max_players.map_or(usual.max_players, Within::get),
            max_rooms: self.max_rooms.map_or(usual.max_rooms, Within::get),
            max_spectators: self.max_spectators.map_or(usual.max_spectators, Within::get),
            max_per_address: self.max_per_address.map_or(usual.max_per_address, Within::get),
            trusted_sources: self.trusted_sources.iter().map(|range| range.0).collect(),
            ..usual
        })
    }

    pub fn motd(&self) -> Vec<Line> {
        self.motd.clone().map_or(Vec::new(), |motd| motd.0)
    }

    pub fn password(&self) -> anyhow::Result<Option<Password>> {
        let in_config =
            self.password.as_deref().filter(|text| !text.is_empty()).map(Password::from);
        let Some(path) = &self.password_file else {
            return Ok(password_from_environment()?.or(in_config));
        };
        let complaint = |what: &str| Err(BadInput(format!("{}: {what}", path.display())).into());
        let text = read_text(path)?;
        match text.trim_end_matches(['\r', '\n']) {
            _ if password_from_environment()?.or(in_config).is_some() => {
                complaint("a password is also set in HITSTOP_PASSWORD or the config file; keep one")
            }
            "" => complaint("the password file is empty"),
            line if line.contains('\n') => complaint("a password file must hold one line"),
            line => Ok(Some(line.into())),
        }
    }
}

/// Variables that were probably meant as settings, each with the one that it resembles. They cannot be
/// refused, since Kubernetes sets others with the same prefix.
pub fn misspelt_variables() -> Vec<(String, String)> {
    let known: Vec<String> = keys().iter().map(|key| variable_of(key)).collect();
    let set = env::vars_os().filter_map(|(name, _)| name.into_string().ok());
    let unknown = set.filter(|name| name.starts_with("HITSTOP_") && !known.contains(name));
    unknown
        .filter_map(|name| Some((name.clone(), file::nearest(&name, &known)?.to_owned())))
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_default_file_has_every_key_and_states_the_real_defaults() {
        let settings = DEFAULT_FILE.lines().filter_map(|line| line.strip_prefix('#'));
        let settings: Vec<&str> =
            settings.filter(|it| it.starts_with(char::is_alphabetic)).collect();
        let mut listed: Vec<_> = settings.iter().filter_map(|it| it.split(' ').next()).collect();
        let mut known = keys();
        listed.sort_unstable();
        known.sort_unstable();
        assert_eq!(listed, known);

        let everything: Config = toml::from_str(&settings.join("\n")).unwrap();
        let examples_aside = Config {
            content: None,
            password_file: None,
            trusted_sources: Vec::new(),
            seed: Some(1),
            ..everything
        };
        let usual = Config { seed: Some(1), ..Config::default() };
        let shown = |config: Config| format!("{:?}", config.settings().unwrap());
        assert!(shown(examples_aside) == shown(usual));
    }
}
