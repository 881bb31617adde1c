//! With every snapshot that leaves an entity out, its claim on a client's bytes grows by its nearness
//! times the wrongness of the client's copy.

use glam::Vec2;
use hitstop_protocol::VIEW_SIZE;
use hitstop_protocol::block::Quantised;
use hitstop_protocol::state::Flight;
use hitstop_sim::Content;

use super::roll::Version;

/// Nothing is sent for less, so that a quiet scene does not spend the whole budget.
pub(super) const WORTH_SENDING: f32 = 1.0;

/// Enemies within this distance of its course can be touched before the next few snapshots arrive.
const NEAR: f32 = 110.0;
const EXACT_RANGE: f32 = 300.0;
const FORESIGHT_SECONDS: f32 = 0.25;

/// For each way in which a client's copy can stand.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Wrongness {
    pub missing: f32,
    /// It has been hurt, or has died, and the client has not been told.
    pub unhurt: f32,
    /// Something else has happened to it, which the client may well have worked out.
    pub outdated: f32,
    /// Only its position can have drifted.
    pub drifting: f32,
}

impl Wrongness {
    pub fn of_copy(&self, held: Option<Version>, latest: Version) -> f32 {
        let copy = held.unwrap_or_default();
        let standing = usize::from(copy != latest) + usize::from(copy.health != latest.health);
        // A lookup, since a branch here would be mispredicted for much of a crowd.
        let choices = [self.drifting, self.outdated, self.unhurt, self.missing];
        choices[standing | (3 * usize::from(held.is_none()))]
    }
}

/// Where a ship is, and the stretch that it can cover before newer snapshots reach its client.
#[derive(Clone, Copy, Debug)]
pub(super) struct Focus {
    pub centre: Vec2,
    /// To where its velocity takes it, and to where a warp would.
    course: Way,
    warp: Way,
}

#[derive(Clone, Copy, Debug)]
struct Way {
    to: Vec2,
    /// Its dot product with an offset is the share of the way that the offset lies along.
    gauge: Vec2,
}

impl Way {
    fn to(to: Vec2) -> Way {
        Way { to, gauge: to / to.length_squared().max(1.0) }
    }

    fn closeness(self, offset: Vec2) -> f32 {
        NEAR * NEAR / offset.distance_squared(self.to * offset.dot(self.gauge).clamp(0.0, 1.0))
    }
}

impl Focus {
    pub fn on(flight: &Flight, content: &Content) -> Focus {
        let warp = if flight.warp_cooldown == 0 { content.abilities.warp.distance } else { 0.0 };
        Focus {
            centre: flight.position,
            course: Way::to(flight.velocity * FORESIGHT_SECONDS),
            warp: Way::to(flight.heading.direction() * warp),
        }
    }

    /// Exact enough for a contact near the ship, and for a picture elsewhere.
    pub fn quantise(&self, position: Vec2) -> Quantised {
        let is_near = position.distance_squared(self.centre) < EXACT_RANGE * EXACT_RANGE;
        if is_near { Quantised::of(position) } else { Quantised::of(position).coarse() }
    }

    /// Greatest in the ship's path, where a small error decides a contact. It falls to a small share at
    /// the edge of the view, and is less beyond. It has no branch, so that it runs on several at once.
    pub fn nearness(&self, position: Vec2) -> f32 {
        let offset = position - self.centre;
        let (course, warp) = (self.course.closeness(offset), self.warp.closeness(offset));
        let in_view = 0.08 + course.clamp(0.0, 6.0).max(warp.clamp(0.0, 1.0));
        if (offset.abs() - VIEW_SIZE / 2.0).max_element() > 0.0 { 0.03 } else { in_view }
    }
}
