//! With every snapshot that leaves an entity out, its claim on a client's bytes grows by its nearness
//! times the wrongness of the client's copy.

use glam::Vec2;
use hitstop_protocol::VIEW_SIZE;
use hitstop_protocol::block::Quantised;
use hitstop_protocol::state::Flight;
use hitstop_sim::Content;
use wide::f32x4;

/// Nothing is sent for less, so that a quiet scene does not spend the whole budget.
pub(super) const WORTH_SENDING: f32 = 1.0;
/// The least nearness of anything in view.
pub(super) const IN_VIEW: f32 = 0.085;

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

    fn closeness(self, [x, y]: [f32x4; 2]) -> f32x4 {
        let ([to_x, to_y], [gauge_x, gauge_y]) = (splat(self.to), splat(self.gauge));
        let along = (x * gauge_x + y * gauge_y).fast_max(f32x4::ZERO).fast_min(f32x4::ONE);
        let (off_x, off_y) = (x - to_x * along, y - to_y * along);
        f32x4::splat(NEAR * NEAR) / (off_x * off_x + off_y * off_y)
    }
}

fn splat(vector: Vec2) -> [f32x4; 2] {
    vector.to_array().map(f32x4::splat)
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
    /// the edge of the view, and is less beyond. It takes four offsets from the centre.
    pub fn nearness(&self, offset @ [x, y]: [f32x4; 2]) -> f32x4 {
        let course = self.course.closeness(offset).fast_min(f32x4::splat(6.0));
        let warp = self.warp.closeness(offset).fast_min(f32x4::ONE);
        let [half_width, half_height] = splat(VIEW_SIZE / 2.0);
        let is_in_view = x.abs().simd_le(half_width) & y.abs().simd_le(half_height);
        is_in_view.select(f32x4::splat(IN_VIEW) + course.fast_max(warp), f32x4::splat(0.03))
    }
}
