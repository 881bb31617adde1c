//! How much each entity's claim on a client's bytes grows with every snapshot that leaves it out.

use glam::Vec2;
use hitstop_protocol::block::Quantised;
use hitstop_protocol::distance_from_view;
use hitstop_protocol::state::{Enemy, Flight, Mortality, Object, Phase, Role};
use hitstop_sim::Content;

/// Nothing is sent for less, so that a quiet scene does not spend the whole budget.
pub(super) const WORTH_SENDING: f32 = 1.0;

/// Enemies within this distance of its course can be touched before the next few snapshots arrive.
const NEAR: f32 = 110.0;
const EXACT_RANGE: f32 = 300.0;
const FORESIGHT_SECONDS: f32 = 0.25;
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

/// Where a ship is, and the stretch that it can cover before newer snapshots reach its client.
#[derive(Clone, Copy, Debug)]
pub(super) struct Focus {
    pub centre: Vec2,
    /// To where its velocity takes it, and to where a warp would.
    course: Vec2,
    warp: Vec2,
}

impl Focus {
    pub fn on(flight: &Flight, content: &Content) -> Focus {
        let warp = if flight.warp_cooldown == 0 { content.abilities.warp.distance } else { 0.0 };
        let course = flight.velocity * FORESIGHT_SECONDS;
        Focus { centre: flight.position, course, warp: flight.heading.direction() * warp }
    }

    /// Exact enough for a contact near the ship, and for a picture elsewhere.
    pub fn quantise(&self, position: Vec2) -> Quantised {
        let is_near = position.distance_squared(self.centre) < EXACT_RANGE * EXACT_RANGE;
        if is_near { Quantised::of(position) } else { Quantised::of(position).coarse() }
    }

    /// Greatest in the ship's path, where a small error decides a contact. It falls to a small share at
    /// the edge of the view, and is less beyond.
    fn nearness(&self, position: Vec2) -> f32 {
        if distance_from_view(self.centre, position) > 0.0 {
            return 0.03;
        }
        let offset = position - self.centre;
        let closeness_to = |way: Vec2| {
            let along = (offset.dot(way) / way.length_squared().max(1.0)).clamp(0.0, 1.0);
            NEAR * NEAR / offset.distance_squared(way * along)
        };
        0.08 + closeness_to(self.course).min(6.0).max(closeness_to(self.warp).min(1.0))
    }
}

pub(super) fn of_enemy(focus: &Focus, enemy: &Enemy, replica: Replica) -> f32 {
    let is_dead = enemy.health.mortality == Mortality::Dead;
    let threat = if matches!(enemy.brain.phase, Phase::WindUp | Phase::Strike) { 2.0 } else { 1.0 };
    // A lone enemy follows the rules that the client runs too. One in a crowd inherits every error of
    // its neighbours.
    let drift = 0.25 + 1.0 * (enemy.body.jostle.length_squared() / (CROWDED * CROWDED)).min(1.0);
    let wrongness = match replica {
        Replica::Missing if is_dead => 0.0,
        Replica::Missing => 100.0,
        Replica::Unhurt if is_dead => 60.0,
        Replica::Unhurt => 1.5,
        Replica::Outdated => 1.25 * threat,
        Replica::Drifting if is_dead => 0.0,
        Replica::Drifting => drift * threat,
    };
    focus.nearness(enemy.body.position) * wrongness
}

/// For an object that the client lacks. One that it holds needs nothing more.
pub(super) fn of_launch(focus: &Focus, object: &Object) -> f32 {
    let threat = match object.role {
        Role::EnemyShot(_) | Role::Zone(_) => 90.0,
        Role::Shot(_) => 30.0,
        Role::Pickup(_) | Role::Prop(_) => 4.0,
    };
    focus.nearness(object.path.position) * threat
}
