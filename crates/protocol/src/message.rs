//! The messages of the reliable, ordered stream, and the two kinds of unreliable datagram each way.

use hitstop_clock::Tick;
use serde::{Deserialize, Serialize};

use crate::{
    Answer, ClassChoice, DamageRecord, InputMessage, Line, Name, Piece, PieceAck, RunOptions,
    ShipClass, ShipId, Snapshot, Unlocks,
};

/// From a server, unreliably.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Downstream {
    Snapshot(Snapshot),
    Piece(Piece),
}

/// From a client, unreliably.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Upstream {
    Inputs(InputMessage),
    PieceAck(PieceAck),
}

/// A player with a seat in the room, or a wingman.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub ship: ShipId,
    /// Unique in the room.
    pub name: Name,
    /// For the next run.
    pub class: ShipClass,
    pub is_wingman: bool,
    pub is_ready: bool,
    /// They have put away the results of the last run, or had no part in it.
    pub is_in_lobby: bool,
    /// Their connection has dropped. The ship is held for them, out of the fight.
    pub is_away: bool,
    /// The longest seated in a named room, who may kick without a vote.
    pub is_leader: bool,
    pub wants_pause: bool,
    pub path: NetworkPath,
}

impl Member {
    /// A person who is present, and has asked for nothing.
    pub fn new(ship: ShipId, name: Name) -> Member {
        Member {
            ship,
            name,
            class: ShipClass::default(),
            is_wingman: false,
            is_ready: false,
            is_in_lobby: false,
            is_away: false,
            is_leader: false,
            wants_pause: false,
            path: NetworkPath::default(),
        }
    }
}

/// How a player's datagrams reach the server. It tells the others nothing more of their address.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum NetworkPath {
    /// From the server's own machine.
    #[default]
    Local,
    Lan,
    /// Over the internet, with no relay.
    Direct,
    Relay,
}

impl NetworkPath {
    pub fn name(self) -> &'static str {
        match self {
            NetworkPath::Local => "local",
            NetworkPath::Lan => "LAN",
            NetworkPath::Direct => "direct",
            NetworkPath::Relay => "relay",
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum RoomMessage {
    /// A newcomer, or a change to one who is known.
    Member(Member),
    Left {
        ship: ShipId,
    },
    Options {
        options: RunOptions,
        /// The most that the server lets a leader ask for.
        max_wingmen: u8,
    },
    /// A piece of a checkpoint's text. One comes as each level begins, and one with the results.
    CheckpointPiece(Vec<u8>),
    /// The pieces since the last of these are a whole checkpoint.
    CheckpointEnd {
        /// This player's number in the run. `None` for a spectator.
        pilot: Option<u32>,
        /// The last tick that it counts.
        made_at: Tick,
    },
    /// A spectator has no `ship`.
    Chat {
        ship: Option<ShipId>,
        name: Name,
        line: Line,
    },
    /// The seconds until a lobby's run starts without those who are not ready, or until a squad's pause
    /// ends. `None` calls that off.
    Countdown(Option<u8>),
    /// A player points the squad to a place.
    Ping {
        ship: ShipId,
        place: [i16; 2],
    },
    /// From the server itself.
    Notice(Line),
    /// The last hit on this player's ship, for those who have asked.
    DamageTrace(DamageRecord),
    /// A piece of the server's content, for a client whose own differs.
    Content {
        bytes: Vec<u8>,
        is_last: bool,
    },
}

impl RoomMessage {
    /// Leaves room for the rest of a message within the reliable stream's limit.
    pub const PIECE_BYTES: usize = 1000;
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum PlayerMessage {
    /// Answers the offer with this number.
    Pick {
        offer_number: u16,
        answer: Answer,
    },
    Ping([i16; 2]),
    /// A lone player pauses at will, and a private squad when all its players ask.
    WantPause(bool),
    /// A named room's run starts when all who are present are ready, or after a countdown when some are.
    Ready(bool),
    /// It takes effect with the next run.
    ChooseClass(ClassChoice),
    /// Likewise.
    Unlock(Unlocks),
    /// Only the leader is heeded, and only between runs.
    SetOptions(RunOptions),
    /// Leaves the results for the lobby.
    ReturnToLobby,
    /// The leader's is heeded at once. Anyone else's is a vote.
    Kick(ShipId),
    Chat(Line),
    WantDamageTrace(bool),
}
