use hitstop_net::{PeerId, PublicKey};
use hitstop_protocol::{Name, ShipId};

use crate::inputs::InputQueue;
use crate::replication::Replicator;

/// Who a seat belongs to. The slot tells apart programs that share a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SeatKey {
    pub key: PublicKey,
    pub slot: u8,
}

pub(crate) struct Seat {
    pub key: SeatKey,
    pub ship: ShipId,
    /// `None` while the seat is reserved.
    pub player: Option<Player>,
    /// Ticks of fighting that ran without this seat's input.
    pub late_ticks: u64,
}

/// What lasts as long as one connection.
pub(crate) struct Player {
    pub peer: PeerId,
    pub name: Name,
    pub inputs: InputQueue,
    pub replicator: Replicator,
}
