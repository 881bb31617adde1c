//! How much each entity's claim on a client's bytes grows with every snapshot that leaves it out.

use glam::Vec2;
use hitstop_protocol::distance_from_view;
use hitstop_protocol::state::{Enemy, Mortality, Object, Phase, Role};

/// Nothing is sent for less, so that a quiet scene does not spend the whole budget.
pub(super) const WORTH_SENDING: f32 = 1.0;

/// Enemies within this distance can be touched before the next few snapshots arrive.
const NEAR: f32 = 130.0;
/// A shove of this much in a tick marks an enemy in a crowd.
const CROWDED: f32 = 0.5;

/// How a client's copy of an enemy stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Replica {
    Missing,
    /// It has been hurt, or has died, and the client has not been told.
    Unhurt,
    /// Something else has happened to it, which the client may well have worked out.
    Outdated,
    /// Only its position can have drifted.
    Drifting,
}

/// From 1 at the ship to a small share at the edge of the view, and less beyond.
fn nearness(centre: Vec2, position: Vec2) -> f32 {
    if distance_from_view(centre, position) > 0.0 {
        0.04
    } else {
        0.08 + 0.92 * (NEAR * NEAR / centre.distance_squared(position)).min(1.0)
    }
}

pub(super) fn of_enemy(centre: Vec2, enemy: &Enemy, replica: Replica) -> f32 {
    let is_dead = enemy.health.mortality == Mortality::Dead;
    let threat = if matches!(enemy.brain.phase, Phase::WindUp | Phase::Strike) { 2.0 } else { 1.0 };
    // A lone enemy follows the rules that the client runs too. One in a crowd inherits every error of
    // its neighbours.
    let drift = 0.15 + 0.5 * (enemy.body.jostle.length_squared() / (CROWDED * CROWDED)).min(1.0);
    let wrongness = match replica {
        Replica::Missing if is_dead => 0.0,
        Replica::Missing => 60.0,
        Replica::Unhurt if is_dead => 40.0,
        Replica::Unhurt => 3.0,
        Replica::Outdated => 2.0 * threat,
        Replica::Drifting if is_dead => 0.0,
        Replica::Drifting => drift * threat,
    };
    nearness(centre, enemy.body.position) * wrongness
}

/// For an object that the client lacks. One that it holds needs nothing more.
pub(super) fn of_launch(centre: Vec2, object: &Object) -> f32 {
    let threat = match object.role {
        Role::EnemyShot(_) | Role::Zone(_) => 60.0,
        Role::Shot(_) => 20.0,
        Role::Pickup(_) | Role::Prop(_) => 4.0,
    };
    nearness(centre, object.path.position) * threat
}
