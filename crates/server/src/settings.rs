use std::env;
use std::sync::Arc;
use std::time::SystemTime;

use hitstop_join::RoomSecret;
use hitstop_net::Password;
use hitstop_progress::Day;
use hitstop_protocol::{FreezeBudget, GameMode, Line, Name, PlainText, RunOptions};
use hitstop_replay::ArchiveHandle;
use hitstop_sim::Content;
use ipnet::IpNet;

use crate::{Access, SavedRoom};

pub const PASSWORD_VARIABLE: &str = "HITSTOP_PASSWORD";

#[derive(Clone, Debug)]
pub struct Settings {
    /// What a status query is told.
    pub name: PlainText<48>,
    /// The message of the day, for each who joins.
    pub motd: Vec<Line>,
    pub content: Arc<Content>,
    pub password: Option<Password>,
    /// The first room's seed. Each later room takes the next number.
    pub seed: u64,
    pub room_size: u8,
    /// Spectators and held seats count.
    pub max_players: usize,
    pub max_rooms: usize,
    /// In each room.
    pub max_spectators: usize,
    /// From one IPv4 address or IPv6 /64.
    pub max_per_address: usize,
    /// Exempt, like loopback, from the limits on each address.
    pub trusted_sources: Vec<IpNet>,
    /// Makes the server a private game: the one room that it serves, and the secret that it takes.
    pub only_room: Option<(Name, RoomSecret)>,
    /// The access rules at the start.
    pub access: Access,
    /// What each room opens with.
    pub options: RunOptions,
    /// The most that a room's leader can ask for, unless `options` has more.
    pub max_wingmen: u8,
    /// The date, for daily runs. A core reads no clock of its own.
    pub today: fn() -> Day,
    /// Each is resumed when its first player asks for it.
    pub saved_rooms: Vec<SavedRoom>,
    pub mode: GameMode,
    /// The index of the level at which each run starts. Only a load test sets it.
    pub first_level: u8,
    pub freeze_budget: FreezeBudget,
    /// The most UDP payload that one client is sent in snapshots. A full snapshot goes up to twelve
    /// times as fast.
    pub bytes_per_second: usize,
    /// Where rooms are recorded, if they are.
    pub replays: Option<ArchiveHandle>,
}

impl Settings {
    /// The defaults, with a random seed unless one is given, and the real run unless a horde is.
    pub fn new(seed: Option<u64>, horde: Option<u32>) -> Settings {
        Settings {
            name: "Hitstop server".parse().expect("this name is a valid one"),
            motd: Vec::new(),
            content: Content::built_in(),
            password: None,
            seed: seed.unwrap_or_else(|| getrandom::u32().unwrap_or_default().into()),
            room_size: 8,
            max_players: 256,
            max_rooms: 1024,
            max_spectators: 8,
            max_per_address: 16,
            trusted_sources: Vec::new(),
            only_room: None,
            access: Access::default(),
            options: RunOptions::default(),
            max_wingmen: 3,
            today: || Day::of(SystemTime::now()),
            saved_rooms: Vec::new(),
            mode: horde.filter(|&size| size > 0).map_or(GameMode::Run, GameMode::Horde),
            first_level: 0,
            freeze_budget: FreezeBudget::default(),
            bytes_per_second: 32_000,
            replays: None,
        }
    }
}

/// The password comes from the environment, since a flag would show in the list of processes.
pub fn password_from_environment() -> anyhow::Result<Option<Password>> {
    match env::var(PASSWORD_VARIABLE) {
        Ok(text) => Ok((!text.is_empty()).then(|| text.as_str().into())),
        Err(env::VarError::NotPresent) => Ok(None),
        Err(env::VarError::NotUnicode(_)) => {
            anyhow::bail!("{PASSWORD_VARIABLE} is not valid UTF-8")
        }
    }
}
