use std::time::{Duration, Instant};

use hitstop_net::{PeerId, Rate, RateLimiter};
use hitstop_protocol::{DamageRecord, JoinRequest, Name, PieceAck, RepairCause, ShipId};
use tracing::{info, warn};

use crate::SeatKey;
use crate::inputs::InputQueue;
use crate::messages::RoomEvent;
use crate::replication::Replicator;

const CHAT: Rate = Rate { per_second: 1, burst: 5 };
const PINGS: Rate = Rate { per_second: 1, burst: 3 };

/// What lasts as long as one connection.
pub(super) struct Player {
    pub key: SeatKey,
    pub peer: PeerId,
    pub name: Name,
    /// `None` for a spectator.
    pub ship: Option<ShipId>,
    pub inputs: InputQueue,
    pub replicator: Replicator,
    /// Whether they have seen the room.
    pub has_arrived: bool,
    /// Since they last said that they could see it, or since they joined.
    pub silence: Duration,
    pub wants_pause: bool,
    pub chat: RateLimiter,
    pub pings: RateLimiter,
    pub wants_damage_trace: bool,
    pub damage_told: Option<DamageRecord>,
}

impl Player {
    pub fn new(key: SeatKey, peer: PeerId, ship: Option<ShipId>, request: &JoinRequest) -> Player {
        Player {
            key,
            peer,
            name: request.name.clone(),
            ship,
            inputs: InputQueue::counting_from(request.presses),
            replicator: Replicator::new(ship),
            has_arrived: false,
            silence: Duration::ZERO,
            wants_pause: false,
            chat: RateLimiter::new(CHAT),
            pings: RateLimiter::new(PINGS),
            wants_damage_trace: false,
            damage_told: None,
        }
    }

    /// The pieces of a full snapshot that are due.
    pub fn pieces(&mut self, now: Instant) -> impl Iterator<Item = RoomEvent> {
        let peer = self.peer;
        self.replicator
            .transfer
            .send(now)
            .into_iter()
            .map(move |piece| RoomEvent::Unreliable(peer, piece))
    }

    /// Returns whether the client asks for a repair.
    pub fn receive_piece_ack(&mut self, ack: &PieceAck) -> bool {
        let (cause, name) = (self.replicator.transfer.hear(ack), self.name.as_str());
        match cause {
            Some(RepairCause::Digest(tick)) => {
                warn!(name, tick = tick.0, "resync: a client's world differs from the server's")
            }
            Some(RepairCause::TooFarBehind) => info!(name, "resync: a client is too far behind"),
            None => {}
        }
        cause.is_some()
    }
}
