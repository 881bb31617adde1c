//! What the flow asks of the shell, and what it hears back.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::Arc;

use glam::Vec2;
use hitstop_join::DisconnectReason;
use hitstop_net::ServerStatus;
use hitstop_predict::OwnCheckpoint;
use hitstop_progress::{RunUpdate, SavedRun};
use hitstop_protocol::{Line, Name, RunOptions, ShipId, Unlocks};
use hitstop_replay::Playback;
use hitstop_sim::Content;

use crate::connection::{JoinError, JoinPlan, RecentServer};
use crate::menu::state::{Field, ReplayFile, SavedProgress};
use crate::sound::MenuSound;

/// What the flow wants done.
pub enum ShellRequest {
    Connect(JoinPlan),
    /// Also gives up one that is still being made.
    Disconnect,
    Call(RoomRequest),
    /// Each of these three is answered with [`ShellEvent::Progress`].
    LoadProgress,
    SaveProgress(Box<RunUpdate>, Option<Box<SavedRun>>),
    DiscardRun(Box<SavedRun>),
    SearchLan,
    ListReplays,
    OpenReplay(PathBuf),
    Watch(Box<Playback>),
    Copy {
        text: String,
        /// What to say once it is on the clipboard.
        notice: Option<&'static str>,
    },
    Paste(Field),
    Sound(MenuSound),
    Quit,
}

/// A request that needs a connection.
#[derive(Debug, PartialEq)]
pub enum RoomRequest {
    Ready(bool),
    ReturnToLobby,
    Options(RunOptions),
    Unlocks(Unlocks),
    Ship(Name),
    Kick(ShipId),
    Chat(Line),
    /// Takes the card, or banishes it.
    Pick(u8),
    Reroll,
    /// Whether the next card that is picked is banished.
    ToggleBanish,
    Skip,
    /// At this offset from the middle of the view, in the world's units.
    Ping(Vec2),
    WatchNext,
    SaveCapture,
}

/// What came of a request, or happened unasked.
pub enum ShellEvent {
    /// Holds the plan that connects again, and the server to remember if it is not the player's own.
    Connected(Box<JoinPlan>, Option<RecentServer>),
    Refused(JoinError),
    Disconnected(DisconnectReason),
    Found(Vec<(SocketAddr, ServerStatus)>),
    /// A level has begun or the run has ended, in a room with this content.
    Checkpoint(OwnCheckpoint, Arc<Content>),
    /// The player's part in the run, with the level in progress. They may be leaving it, or cut off.
    RunSoFar {
        update: Box<RunUpdate>,
        is_interrupted: bool,
    },
    Progress(Box<SavedProgress>),
    Replays(Vec<ReplayFile>),
    ReplayOpened(Box<Playback>),
    /// The text, or why there is none.
    Pasted(Field, Result<String, String>),
    FileTrouble(String),
    Notice(String),
}
