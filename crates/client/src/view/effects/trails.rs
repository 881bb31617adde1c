use std::collections::{BTreeMap, VecDeque};

use glam::Vec2;

/// Points closer in time than this would only add triangles.
const SPACING_SECONDS: f32 = 0.025;
/// A longer step is a warp, which leaves no trail.
const MAX_STEP: f32 = 150.0;
const MAX_TRAILS: usize = 64;

#[derive(Clone, Copy)]
pub struct TrailPoint {
    pub position: Vec2,
    pub facing: Vec2,
    /// How hard the engine burned.
    pub power: f32,
    /// Falls from 1 to 0.
    pub freshness: f32,
}

/// Where things have been. They age by the sim's time, so a freeze holds them as it does their makers.
pub struct Trails<Maker> {
    seconds: f32,
    /// The newest point first.
    trails: BTreeMap<Maker, VecDeque<TrailPoint>>,
}

impl<Maker: Copy + Ord> Trails<Maker> {
    pub fn lasting(seconds: f32) -> Self {
        Trails { seconds, trails: BTreeMap::new() }
    }

    pub fn extend(&mut self, maker: Maker, position: Vec2, facing: Vec2, power: f32) {
        if self.trails.len() >= MAX_TRAILS && !self.trails.contains_key(&maker) {
            return;
        }
        let trail = self.trails.entry(maker).or_default();
        if trail.front().is_some_and(|head| head.position.distance(position) > MAX_STEP) {
            trail.clear();
        }
        // The head rides on its maker until it is far enough from the point behind it.
        let least_age = SPACING_SECONDS / self.seconds;
        if trail.len() > 1 && trail[0].freshness - trail[1].freshness < least_age {
            trail.pop_front();
        }
        trail.push_front(TrailPoint { position, facing, power, freshness: 1.0 });
    }

    pub fn advance(&mut self, sim_seconds: f32) {
        self.trails.retain(|_, trail| {
            trail.retain_mut(|point| {
                point.freshness -= sim_seconds / self.seconds;
                point.freshness > 0.0
            });
            !trail.is_empty()
        });
    }

    pub fn iter(&self) -> impl Iterator<Item = (Maker, &VecDeque<TrailPoint>)> {
        self.trails.iter().map(|(&maker, trail)| (maker, trail))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_trail_has_few_points_at_any_frame_rate_and_through_a_long_pause() {
        for sim_seconds in [1.0 / 30.0, 1.0 / 500.0, 0.0] {
            let mut trails = Trails::lasting(0.5);
            for frame in 0..2000 {
                trails.advance(sim_seconds);
                trails.extend((), Vec2::X * 200.0 * sim_seconds * frame as f32, Vec2::X, 1.0);
            }
            assert!((2..=22).contains(&trails.trails[&()].len()), "{sim_seconds}");
            trails.advance(0.5);
            assert_eq!(trails.iter().count(), 0);
        }
    }
}
