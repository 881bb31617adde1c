use glam::Vec2;
use hitstop_clock::Tick;
use serde::{Deserialize, Serialize};

use super::{Enemy, Object, Run, Ship};
use crate::ShipId;

/// The run, ships, enemies and objects after one tick, laid out for reading.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    pub tick: Tick,
    pub run: Run,
    pub ships: Vec<Ship>,
    pub enemies: Vec<Enemy>,
    pub objects: Vec<Object>,
}

impl Scene {
    pub fn ship(&self, id: ShipId) -> Option<&Ship> {
        self.ships.iter().find(|ship| ship.id == id)
    }

    /// The ship that an enemy at `position` hunts.
    pub fn nearest_flying_ship(&self, position: Vec2) -> Option<&Ship> {
        let distance = |ship: &Ship| ship.flight.position.distance_squared(position);
        let flying = self.ships.iter().filter(|ship| ship.vitals.is_flying());
        flying.min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }
}
