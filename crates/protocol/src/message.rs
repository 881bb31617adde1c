//! The messages of the reliable, ordered stream, and the two kinds of unreliable datagram each way.

use serde::{Deserialize, Serialize};

use crate::state::Record;
use crate::{
    Answer, ClassChoice, DamageRecord, InputMessage, Line, Name, Piece, PieceAck, ShipId, Snapshot,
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

/// A player with a seat in the room.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Member {
    pub ship: ShipId,
    /// Unique in the room.
    pub name: Name,
    pub is_ready: bool,
    /// Their connection has dropped. The ship is held for them, out of the fight.
    pub is_away: bool,
    /// The longest seated in a named room, who may kick without a vote.
    pub is_leader: bool,
    pub wants_pause: bool,
    pub path: NetworkPath,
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
    /// One for each ship when a run ends.
    Result {
        ship: ShipId,
        record: Record,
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
    pub const CONTENT_PIECE: usize = 1000;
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
    /// It takes effect at once before the first run, and otherwise with the next.
    ChooseClass(ClassChoice),
    /// The leader's is heeded at once. Anyone else's is a vote.
    Kick(ShipId),
    Chat(Line),
    WantDamageTrace(bool),
}
