//! The reliable, ordered stream.

use serde::{Deserialize, Serialize};

use crate::state::Record;
use crate::{Name, ShipId};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum RoomMessage {
    Joined {
        ship: ShipId,
        name: Name,
    },
    Left {
        ship: ShipId,
    },
    /// One for each ship when a run ends.
    Result {
        ship: ShipId,
        record: Record,
    },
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum PlayerMessage {
    /// Takes the choice at `index` of the offer with this number.
    Pick { offer_number: u16, index: u8 },
    /// A lone player pauses at will, and a private squad when all its players ask.
    WantPause(bool),
}
