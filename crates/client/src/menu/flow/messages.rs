//! What the flow asks of the shell, and what it hears back.

use std::net::SocketAddr;
use std::path::PathBuf;

use glam::Vec2;
use hitstop_join::DisconnectReason;
use hitstop_net::ServerStatus;
use hitstop_protocol::{Line, Name, ShipId};
use hitstop_replay::Playback;

use crate::connection::{JoinError, JoinPlan, RecentServer};
use crate::menu::state::{Field, ReplayFile};
use crate::sound::MenuSound;

/// What the flow wants done.
pub enum ShellRequest {
    Connect(JoinPlan),
    /// Also gives up one that is still being made.
    Disconnect,
    Call(RoomRequest),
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
    Connected(JoinPlan, Option<RecentServer>),
    Refused(JoinError),
    Disconnected(DisconnectReason),
    Found(Vec<(SocketAddr, ServerStatus)>),
    Replays(Vec<ReplayFile>),
    ReplayOpened(Box<Playback>),
    /// The text, or why there is none.
    Pasted(Field, Result<String, String>),
    FileTrouble(String),
    Notice(String),
}
