use std::f32::consts::TAU;

use glam::{IVec2, Vec2};
use hitstop_clock::Tick;
use hitstop_protocol::state::ArenaPlan;

use crate::Dice;
use crate::lanes::whole_part;

/// Each plot of the arena holds at most one asteroid, well inside its borders, so a point needs one lookup.
const PLOT_SIZE: f32 = 400.0;
const PLOTS_PER_SIDE: i32 = 12;
const HALF_SIZE: f32 = PLOT_SIZE * PLOTS_PER_SIDE as f32 / 2.0;
/// No asteroid comes nearer than this to its plot's border: the radius of the largest body.
const PLOT_MARGIN: f32 = 70.0;
const MIN_HALF_SIZE: f32 = 2.0 * PLOT_SIZE;
const MIN_RADIUS: f32 = 16.0;
const MAX_RADIUS: f32 = PLOT_SIZE / 2.0 - PLOT_MARGIN;
/// Kept free around the centre, where a run begins.
const CLEARING: f32 = 260.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Asteroid {
    pub centre: Vec2,
    /// Of the bounding circle, which is what enemies, bullets and loot keep out of.
    pub radius: f32,
    /// Convex and counter-clockwise, relative to the centre: what ships collide with.
    pub corners: [Vec2; Asteroid::CORNERS],
}

impl Asteroid {
    pub const CORNERS: usize = 11;
}

/// The walls and asteroids, which follow from a seed and a plan. The default is empty space.
#[derive(Clone, Debug, Default)]
pub struct Terrain {
    half_size: Option<f32>,
    asteroids: Vec<Asteroid>,
    /// The centre and radius of each plot's asteroid. An empty plot has one far away, which spares a
    /// branch that could not be predicted.
    plots: Vec<(Vec2, f32)>,
}

impl Terrain {
    /// The plan of an arena that no sector shapes.
    pub const USUAL: ArenaPlan =
        ArenaPlan { seed: 0, half_size: HALF_SIZE as u16, rocks: 60, radii: [32, 85] };

    /// A room's first.
    pub fn arena(seed: u64) -> Terrain {
        Terrain::lay_out(seed, Terrain::USUAL)
    }

    /// Replays store the plan, so what it gives must never change.
    pub fn planned(plan: ArenaPlan) -> Terrain {
        Terrain::lay_out(plan.seed.into(), plan)
    }

    fn lay_out(seed: u64, plan: ArenaPlan) -> Terrain {
        // The walls run between plots, so that no asteroid stands in one.
        let half_size = (f32::from(plan.half_size) / PLOT_SIZE).round() * PLOT_SIZE;
        let half_size = half_size.clamp(MIN_HALF_SIZE, HALF_SIZE);
        let plots = (0..PLOTS_PER_SIDE * PLOTS_PER_SIDE).map(|index| {
            let plot = IVec2::new(index % PLOTS_PER_SIDE, index / PLOTS_PER_SIDE);
            let middle = (plot.as_vec2() + 0.5) * PLOT_SIZE - HALF_SIZE;
            asteroid_near(middle, plan, Dice::new(seed, index as u32, Tick(0)))
                .filter(|_| middle.abs().max_element() < half_size)
        });
        let circle = |plot: Option<Asteroid>| {
            plot.map_or((Vec2::splat(1e9), 0.0), |it| (it.centre, it.radius))
        };
        let asteroids = plots.clone().flatten().collect();
        Terrain { half_size: Some(half_size), asteroids, plots: plots.map(circle).collect() }
    }

    /// Any layout, as a replay stored it. It is for drawing: nothing is pushed off these asteroids.
    pub fn scenery(half_size: Option<f32>, asteroids: Vec<Asteroid>) -> Terrain {
        Terrain { half_size, asteroids, plots: Vec::new() }
    }

    /// The distance from the centre to each of the four walls, if there are any.
    pub fn half_size(&self) -> Option<f32> {
        self.half_size
    }

    pub fn asteroids(&self) -> impl Iterator<Item = &Asteroid> {
        self.asteroids.iter()
    }

    /// Whether `point` is in an asteroid or beyond the walls.
    pub fn is_solid(&self, point: Vec2) -> bool {
        self.push_off(point, 0.0) != point
    }

    /// True only if nothing is within `radius` of `point`. It may be false of a wide circle that is clear.
    pub(crate) fn is_clear(&self, point: Vec2, radius: f32) -> bool {
        self.half_size().is_none() || radius <= PLOT_MARGIN && self.push_off(point, radius) == point
    }

    /// The nearest place to `point` where a circle is inside the walls and clear of every asteroid.
    #[inline]
    pub fn push_off(&self, point: Vec2, radius: f32) -> Vec2 {
        let Some(half_size) = self.half_size() else { return point };
        let limit = Vec2::splat((half_size - radius).max(0.0));
        let point = point.clamp(-limit, limit);
        let plot =
            whole_part(point + HALF_SIZE, PLOT_SIZE, 0.0).min(IVec2::splat(PLOTS_PER_SIDE - 1));
        let Some(&(centre, its_radius)) =
            self.plots.get((plot.y * PLOTS_PER_SIDE + plot.x) as usize)
        else {
            return point;
        };
        let (offset, clearance) = (point - centre, its_radius + radius);
        if offset.length_squared() >= clearance * clearance {
            return point;
        }
        centre + offset.normalize_or(Vec2::X) * clearance
    }
}

fn asteroid_near(middle: Vec2, plan: ArenaPlan, mut dice: Dice) -> Option<Asteroid> {
    let [least, most] = plan.radii.map(|radius| f32::from(radius).clamp(MIN_RADIUS, MAX_RADIUS));
    let radius = dice.between(least, most);
    let play = PLOT_SIZE / 2.0 - PLOT_MARGIN - radius;
    let centre = middle + Vec2::new(dice.between(-play, play), dice.between(-play, play));
    // Corners on one circle are convex however unevenly they are spaced.
    let corners = std::array::from_fn(|corner| {
        let turn = (corner as f32 + dice.between(0.0, 0.8)) / Asteroid::CORNERS as f32;
        Vec2::from_angle(turn * TAU) * radius
    });
    let stands =
        dice.fraction() < f32::from(plan.rocks) / 100.0 && centre.length() > CLEARING + radius;
    stands.then_some(Asteroid { centre, radius, corners })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_plan_that_a_replay_has_stored_still_gives_the_same_arena() {
        let terrain =
            Terrain::planned(ArenaPlan { seed: 7, half_size: 1600, rocks: 70, radii: [20, 110] });
        let sum: f32 =
            terrain.asteroids().map(|it| it.centre.x + 2.0 * it.centre.y + it.corners[3].x).sum();
        assert_eq!(
            (terrain.half_size(), terrain.asteroids().count(), sum.round()),
            (Some(1600.0), 38, -13721.0)
        );
    }

    #[test]
    fn a_circle_pushed_off_is_clear_of_every_asteroid_and_wall() {
        for seed in 0..20 {
            let terrain = Terrain::arena(seed);
            let mut dice = Dice::new(seed, u32::MAX, Tick(0));
            for _ in 0..2000 {
                let radius = dice.between(0.0, PLOT_MARGIN / 2.0);
                let freed = terrain.push_off(dice.in_ring(0.0, 3500.0), radius);
                assert!(freed.abs().max_element() <= HALF_SIZE - radius + 0.01);
                for asteroid in terrain.asteroids() {
                    assert!(freed.distance(asteroid.centre) >= asteroid.radius + radius - 0.01);
                }
            }
        }
    }
}
