//! The motion of a horde and its squad, one round for each snapshot.

use bevy::math::Vec2;
use hitstop_protocol::EnemyId;
use hitstop_protocol::state::Scene;

pub struct Round {
    pub ships: Vec<Vec2>,
    pub enemies: Vec<(EnemyId, Vec2)>,
}

impl Round {
    pub fn of(scene: &Scene) -> Round {
        let ships = scene.ships.iter().map(|ship| ship.flight.position.to_array().into());
        let enemies = scene.enemies.iter().map(|it| (it.id, it.body.position.to_array().into()));
        Round { ships: ships.collect(), enemies: enemies.collect() }
    }
}

pub fn is_in_view(ship: Vec2, point: Vec2) -> bool {
    hitstop_protocol::distance_from_view(ship.to_array().into(), point.to_array().into()) == 0.0
}
