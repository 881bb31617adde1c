use std::time::Duration;

use crate::SeatKey;
use crate::inputs::InputQueue;
use crate::replication::Replicator;
use hitstop_net::{Allowance, PeerId, Rate};
use hitstop_protocol::{DamageRecord, JoinRequest, Name, ShipId};

const CHAT: Rate = Rate { per_second: 1, burst: 5 };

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
    pub chat: Allowance,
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
            chat: Allowance::new(CHAT),
            wants_damage_trace: false,
            damage_told: None,
        }
    }
}
