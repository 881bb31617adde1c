use std::time::Duration;

use hitstop_net::{Allowance, PeerId, Rate};
use hitstop_protocol::state::{Scene, Ship};
use hitstop_protocol::{DamageRecord, JoinRequest, Name, SNAPSHOTS_PER_SECOND, ShipId};

use super::presence::is_wreck;
use crate::SeatKey;
use crate::inputs::InputQueue;
use crate::replication::Replicator;

const CHAT: Rate = Rate { per_second: 1, burst: 5 };
/// A player sees their own wreck for this many snapshots before the view moves on.
const MOURNING: u32 = SNAPSHOTS_PER_SECOND * 3 / 2;

/// What lasts as long as one connection.
pub(super) struct Player {
    pub key: SeatKey,
    pub peer: PeerId,
    pub name: Name,
    /// `None` for a spectator.
    pub ship: Option<ShipId>,
    pub inputs: InputQueue,
    pub replicator: Replicator,
    /// Whether they have sent an input.
    pub has_arrived: bool,
    /// Since their last input, or since they joined.
    pub silence: Duration,
    pub wants_pause: bool,
    pub chat: Allowance,
    pub wants_damage_trace: bool,
    pub damage_told: Option<DamageRecord>,
    pub gaze: Gaze,
}

/// Whom a player follows while they have no ship to fly.
#[derive(Default)]
pub(super) struct Gaze {
    /// Whether they leave their wreck at all.
    pub roams: bool,
    pub chosen: Option<ShipId>,
    last: Option<ShipId>,
    snapshots_down: u32,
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
            gaze: Gaze::default(),
        }
    }
}

impl Gaze {
    /// The ship to centre the next snapshot on. `None` in a room with no ships.
    pub fn settle<'a>(&mut self, own: Option<ShipId>, scene: &'a Scene) -> Option<&'a Ship> {
        let find = |id: Option<ShipId>| scene.ship(id?);
        let own = find(own);
        if own.is_some_and(|own| !is_wreck(own) || !self.roams) {
            *self = Gaze { roams: self.roams, ..Gaze::default() };
            return own;
        }
        self.snapshots_down = self.snapshots_down.saturating_add(1);
        let viewed = find(self.chosen)
            .or(own.filter(|_| self.snapshots_down < MOURNING))
            .or(find(self.last).filter(|ship| !is_wreck(ship)))
            .or_else(|| scene.ships.iter().find(|ship| !is_wreck(ship)))
            .or(find(self.last))
            .or(scene.ships.first());
        self.last = viewed.map(|ship| ship.id);
        viewed
    }
}
