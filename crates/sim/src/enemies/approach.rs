//! How an enemy closes on the nearest ship. It is worked out for a batch at a time, in columns and with
//! no branch, so that each instruction serves four enemies.

use glam::Vec2;
use hitstop_protocol::EnemyId;
use hitstop_protocol::state::{Body, Species};
use wide::f32x4;

use crate::Content;
use crate::ships::Squad;

pub(super) const BATCH: usize = 64;
const LANES: usize = 4;
/// Over this distance an approach blends into circling, so that a small error in place stays small.
const EASING_DISTANCE: f32 = 50.0;
const CIRCLING_SHARE: f32 = 0.5;

type Column = [f32; BATCH];

#[derive(Clone, Copy)]
pub(super) struct Approach {
    pub to_prey: Vec2,
    pub velocity: Vec2,
}

pub(super) struct Approaches {
    has_prey: bool,
    to_prey: [Column; 2],
    velocity: [Column; 2],
}

impl Approaches {
    pub fn new() -> Approaches {
        Approaches { has_prey: false, to_prey: [[0.0; BATCH]; 2], velocity: [[0.0; BATCH]; 2] }
    }

    /// For as many enemies as there are `bodies`, up to a batch.
    pub fn find(
        &mut self,
        ids: &[EnemyId],
        species: &[Species],
        bodies: &[Body],
        squad: &Squad,
        content: &Content,
    ) {
        let [mut x, mut y, mut speed, mut keep_distance, mut side] = [[0.0; BATCH]; 5];
        for (lane, ((id, species), body)) in (0..BATCH).zip(ids.iter().zip(species).zip(bodies)) {
            let spec = &content[species.kind];
            (x[lane], y[lane]) = body.position.into();
            (speed[lane], keep_distance[lane]) = (spec.speed, spec.keep_distance);
            side[lane] = [1.0, -1.0][id.0 as usize % 2];
        }

        self.has_prey = squad.flying().next().is_some();
        for group in 0..bodies.len().min(BATCH).div_ceil(LANES) {
            let [x, y, speed, keep_distance, side] = [&x, &y, &speed, &keep_distance, &side]
                .map(|it| f32x4::from(it.as_chunks::<LANES>().0[group]));
            let (mut way_x, mut way_y, mut nearest) =
                (f32x4::ZERO, f32x4::ZERO, f32x4::splat(f32::INFINITY));
            for ship in squad.flying() {
                let (to_x, to_y) =
                    (f32x4::splat(ship.position.x) - x, f32x4::splat(ship.position.y) - y);
                let squared = to_x * to_x + to_y * to_y;
                let is_nearer = squared.simd_lt(nearest);
                nearest = is_nearer.select(squared, nearest);
                (way_x, way_y) = (is_nearer.select(to_x, way_x), is_nearer.select(to_y, way_y));
            }

            // A division, since processors differ in their reciprocals.
            let (distance, one) = (nearest.sqrt(), f32x4::ONE);
            let per_unit = one / distance.fast_max(one);
            let (inward_x, inward_y) = (way_x * per_unit, way_y * per_unit);
            let closing =
                ((distance - keep_distance) * EASING_DISTANCE.recip()).fast_max(-one).fast_min(one);
            let velocity = |inward: f32x4, around: f32x4| {
                (inward * closing + around * side * CIRCLING_SHARE * (one - closing.abs())) * speed
            };
            let results =
                [way_x, way_y, velocity(inward_x, -inward_y), velocity(inward_y, inward_x)];
            for (column, lanes) in self.to_prey.iter_mut().chain(&mut self.velocity).zip(results) {
                column.as_chunks_mut::<LANES>().0[group] = lanes.to_array();
            }
        }
    }

    /// `None` while no ship flies.
    pub fn at(&self, lane: usize) -> Option<Approach> {
        let vector = |[x, y]: &[Column; 2]| Vec2::new(x[lane], y[lane]);
        self.has_prey
            .then(|| Approach { to_prey: vector(&self.to_prey), velocity: vector(&self.velocity) })
    }
}
