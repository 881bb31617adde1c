//! Which way a thing is drawn to point.

use glam::Vec2;
use hitstop_protocol::Drive;
use hitstop_protocol::state::{Enemy, Phase, Scene, Ship};

use super::room::RoomScene;

/// Below this speed the direction of travel is mostly jostling.
const PURPOSEFUL_SPEED: f32 = 25.0;

/// Where an enemy aims, or else where it is going of its own will.
pub fn enemy_facing(enemy: &Enemy, scene: &Scene) -> Vec2 {
    let steering = enemy.body.velocity - enemy.body.push;
    let is_under_way = enemy.health.hp > 0.0 && steering.length() > PURPOSEFUL_SPEED;
    let aim = || enemy.brain.aim.direction();
    match enemy.brain.phase {
        Phase::Approach if is_under_way => steering.normalize(),
        Phase::Approach | Phase::WindUp => (scene.nearest_flying_ship(enemy.body.position))
            .and_then(|prey| (prey.flight.position - enemy.body.position).try_normalize())
            .unwrap_or_else(aim),
        Phase::Strike | Phase::FollowThrough | Phase::Recover | Phase::Inert => aim(),
    }
}

/// The heading, turned on by as much of a tick as the position has moved on.
pub fn ship_facing(ship: &Ship, room: &RoomScene) -> Vec2 {
    let heading = ship.flight.heading;
    match ship.controls.drive {
        Drive::Face(wanted) | Drive::Fly(wanted) if is_under_way(ship, room) => {
            let turn = room.content[ship.build.class].flight.turn * room.seconds_ahead;
            heading.toward(wanted, turn.max(0.0)).direction()
        }
        _ => heading.direction(),
    }
}

pub fn is_under_way(ship: &Ship, room: &RoomScene) -> bool {
    ship.vitals.is_flying() && room.scene.run.is_fighting(room.scene.tick)
}
