//! The words in which the flow deals with its screens and its shell.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::SystemTime;

use hitstop_join::DisconnectReason;
use hitstop_net::{Fingerprint, ServerStatus};
use hitstop_protocol::{Line, Name, ShipClass, ShipId};
use hitstop_replay::Playback;

use super::Field;
use crate::controls::Action;
use crate::seat::{Order, Refusal};
use crate::settings::{Dial, RecentServer};
use crate::sound::MenuSound;

#[derive(Clone, Debug, PartialEq)]
pub enum Screen {
    Title,
    /// The choice of ship, before a solo run or on its own.
    Hangar {
        launches: bool,
    },
    Join,
    Connecting,
    Password {
        was_wrong: bool,
    },
    KeyChanged {
        expected: Fingerprint,
        found: Fingerprint,
    },
    Refused(String),
    Disconnected(String),
    Lobby,
    Fight,
    /// Over the lobby or the fight.
    Chat,
    Pause,
    Invite,
    Reconnecting,
    ConfirmLeave {
        quits: bool,
    },
    ConfirmKick(ShipId, Name),
    Replays,
    Settings,
    Controls,
    Rebind(Action),
}

/// What pressing a widget means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Intent {
    Back,
    Edit(Field),
    Turn(Dial),
    Paste(Field),
    OpenHangar {
        launches: bool,
    },
    OpenJoin,
    OpenChat,
    OpenInvite,
    OpenReplays,
    OpenSettings,
    OpenControls,
    MoreReplays,
    PlayReplay(usize),
    ChooseShip(ShipClass),
    MoreShips,
    Launch,
    Host,
    Join,
    JoinRecent(usize),
    JoinFound(SocketAddr),
    ToggleInviteOnly,
    SearchLan,
    SendPassword,
    Trust(Fingerprint),
    Retry,
    ToggleReady,
    CopyInvite,
    AskToKick(ShipId),
    Kick(ShipId),
    /// Leaves the room, or the program, after a warning if that ends the game for guests.
    AskToLeave {
        quits: bool,
    },
    Leave {
        quits: bool,
    },
    Rebind(Action),
    ResetControls,
    ReplayHints,
}

/// What the flow wants done.
pub enum Request {
    TakeSeat(Order),
    /// Also gives up one that is still being taken.
    LeaveSeat,
    Call(Call),
    SearchLan,
    ListReplays,
    OpenReplay(PathBuf),
    Watch(Box<Playback>),
    Copy(String),
    Paste(Field),
    Sound(MenuSound),
    Quit,
}

/// A request that needs a seat.
#[derive(Debug, PartialEq)]
pub enum Call {
    Ready(bool),
    Ship(Name),
    Kick(ShipId),
    Chat(Line),
    Pick(u8),
    WatchNext,
    SaveCapture,
}

/// What came of a request, or happened unasked.
pub enum News {
    /// With the order that takes this seat again, and the server to remember if it is another's.
    Seated(Order, Option<RecentServer>),
    Refused(Refusal),
    Disconnected(DisconnectReason),
    Found(Vec<(SocketAddr, ServerStatus)>),
    Replays(Vec<ReplayFile>),
    ReplayOpened(Box<Playback>),
    /// The text, or why there is none.
    Pasted(Field, Result<String, String>),
    FileTrouble(String),
    Notice(String),
}

pub struct ReplayFile {
    pub path: PathBuf,
    pub bytes: u64,
    pub ended: SystemTime,
}

pub enum Lan {
    NotSearched,
    Searching,
    Found(Vec<(SocketAddr, ServerStatus)>),
}
