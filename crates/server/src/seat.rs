use hitstop_net::{Listener, PeerId, PublicKey};
use hitstop_protocol::{Name, RoomMessage, ShipId, wire};
use tracing::trace;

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
    pub wants_pause: bool,
}

impl Player {
    pub fn new(peer: PeerId, name: Name, ship: ShipId) -> Player {
        let (inputs, replicator) = (InputQueue::default(), Replicator::new(ship));
        Player { peer, name, inputs, replicator, wants_pause: false }
    }

    /// A send fails only for a peer that has gone or stopped acknowledging, which the listener reports.
    pub fn tell(&self, listener: &mut Listener, message: &RoomMessage) {
        if let Err(error) = listener.send_reliable(self.peer, &wire::encode(message)) {
            trace!(peer = %self.peer, %error, "room message not sent");
        }
    }
}
