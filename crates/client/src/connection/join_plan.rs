//! Which game is wanted, and why it was not given.

use std::net::{IpAddr, SocketAddr};
use std::path::{Path, PathBuf};

use anyhow::Context;
use hitstop_join::{Destination, DisconnectReason};
use hitstop_net::{Fingerprint, Password};
use hitstop_predict::{ClientConfig, SimulationLevel};
use hitstop_progress::{Profile, SavedRun};
use hitstop_protocol::{ClassChoice, Name, OptionChanges, RunId, RunOptions, Unlocks};
use hitstop_relay::RelayChoice;

#[derive(Clone)]
pub struct JoinPlan {
    pub plan: GameChoice,
    pub name: Name,
    pub ship: Name,
    /// A ship that a flag named. It is flown even if it is locked, in runs that do not count.
    trial_ship: Option<Name>,
    unlocks: Unlocks,
    ended_run: Option<RunId>,
}

impl JoinPlan {
    pub fn new(
        plan: GameChoice,
        name: Name,
        ship: Name,
        trial_ship: Option<Name>,
        profile: &Profile,
    ) -> JoinPlan {
        let (unlocks, ended_run) = Default::default();
        let mut join_plan = JoinPlan { plan, name, ship, trial_ship, unlocks, ended_run };
        join_plan.follow(profile);
        join_plan
    }

    /// Brings up to date what a server is told of the player's progress, and returns their unlocks.
    pub fn follow(&mut self, profile: &Profile) -> Unlocks {
        self.ended_run = profile.last_ended();
        self.unlocks = profile.unlocks(self.trial_ship.as_ref().map(Name::as_str));
        self.unlocks.clone()
    }

    pub(super) fn config(&self, destination: Destination, room: Option<Name>) -> ClientConfig {
        ClientConfig {
            room,
            class: ClassChoice::Named(self.ship.clone()),
            unlocks: self.unlocks.clone(),
            ended_run: self.ended_run,
            reconnects: true,
            ..ClientConfig::guest(destination, self.name.clone(), SimulationLevel::Picture)
        }
    }
}

#[derive(Clone)]
pub enum GameChoice {
    Solo(LocalGame),
    Host(LocalGame),
    Join(RemoteGame),
}

/// A game on a server in this process.
#[derive(Clone, Default)]
pub struct LocalGame {
    pub options: RunOptions,
    /// A run to go on with. It brings its own options and content.
    pub saved: Option<Box<SavedRun>>,
    pub seed: Option<u64>,
    pub horde: Option<u32>,
    pub content: Option<PathBuf>,
    /// For a hosted game: whether to leave the relay and the router alone.
    pub is_lan_only: bool,
}

#[derive(Clone, Default)]
pub struct RemoteGame {
    /// A code, an invite or an address.
    pub target: String,
    pub room: Option<Name>,
    /// Whether to open the room with a new secret, which only its invite then holds.
    pub locks_room: bool,
    pub spectates: bool,
    /// Asked for if the player turns out to lead the room.
    pub options: OptionChanges,
    pub password: Option<Password>,
    /// Stands in for the key that a bare address showed before.
    pub trusted_key: Option<Fingerprint>,
}

impl RemoteGame {
    pub fn to(target: String) -> RemoteGame {
        RemoteGame { target, ..RemoteGame::default() }
    }
}

/// What the command line settles for every game.
#[derive(Clone)]
pub struct LocalEnv {
    /// `None` for a user without a home, who can still play solo.
    pub data_dir: Option<PathBuf>,
    pub bind: Option<SocketAddr>,
    /// The address of a router on which the player has forwarded the port by hand.
    pub public_address: Option<IpAddr>,
    pub relay: RelayChoice,
}

impl LocalEnv {
    pub fn data_dir(&self) -> anyhow::Result<&Path> {
        (self.data_dir.as_deref())
            .context("this user has no home folder; choose a data folder with --data-dir")
    }
}

#[derive(Debug)]
pub enum JoinError {
    ByServer {
        label: String,
        reason: DisconnectReason,
    },
    /// Only for a bare address. An invite vouches for its key, so there is nothing to ask.
    KeyChanged {
        label: String,
        expected: Fingerprint,
        found: Fingerprint,
    },
    Fault(anyhow::Error),
}

impl<E: Into<anyhow::Error>> From<E> for JoinError {
    fn from(error: E) -> JoinError {
        JoinError::Fault(error.into())
    }
}
