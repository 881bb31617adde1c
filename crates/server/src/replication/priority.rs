//! How much each entity's claim on a client's bytes grows with every snapshot that leaves it out.

use glam::Vec2;
use hitstop_protocol::distance_from_view;
use hitstop_protocol::state::{Enemy, Object, Phase, Role};

/// Nothing is sent for less, so that a quiet scene does not spend the whole budget.
pub(super) const WORTH_SENDING: f32 = 1.0;

/// Enemies within this distance can be touched before the next few snapshots arrive.
const NEAR: f32 = 220.0;

/// How a client's copy of an enemy stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Replica {
    Missing,
    /// Something has happened to it that the client has not been told.
    Outdated,
    /// Only its position can have drifted.
    Drifting,
}

fn nearness(centre: Vec2, position: Vec2) -> f32 {
    if distance_from_view(centre, position) > 0.0 {
        0.04
    } else {
        0.1 + 0.4 * (NEAR * NEAR / centre.distance_squared(position)).min(1.0)
    }
}

pub(super) fn of_enemy(centre: Vec2, enemy: &Enemy, replica: Replica) -> f32 {
    let threat = if matches!(enemy.brain.phase, Phase::WindUp | Phase::Strike) { 1.5 } else { 1.0 };
    let wrongness = match replica {
        Replica::Missing => 30.0,
        Replica::Outdated => 10.0,
        Replica::Drifting => 1.0,
    };
    nearness(centre, enemy.body.position) * threat * wrongness
}

/// For an object that the client lacks. One that it holds needs nothing more.
pub(super) fn of_launch(centre: Vec2, object: &Object) -> f32 {
    let threat = match object.role {
        Role::EnemyShot(_) | Role::Zone(_) => 60.0,
        Role::Shot(_) => 30.0,
        Role::Pickup(_) | Role::Prop(_) => 5.0,
    };
    nearness(centre, object.path.position) * threat
}
