//! Overlapping enemies push each other apart. Two choices keep a crowd cheap and predictable:
//!
//! - Each gives way mostly to those ahead of it. Pressure then cannot build toward the middle, so a
//!   crowd stays loose, and an error in one enemy's place travels outward, away from the ships.
//! - The push is a polynomial, with no root or branch, so that it runs on several neighbours at once.

use std::ops::Range;

use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_protocol::state::{Body, Brain, Phase};
use wide::f32x4;

use crate::queries::ONE_TABLE;
use crate::space::{EnemyGrid, GridEntry, Neighbours};

/// Soft enough to settle a crowd. A harder push would make it jitter, and jitter cannot be predicted.
const STIFFNESS: f32 = 0.3;
/// At 0 an enemy gives way to all alike, and at 0.5 not at all to one right behind it. More makes a crowd churn.
const COURTESY: f32 = 0.5;
const LANES: usize = EnemyGrid::LANES;
/// For the last few neighbours of a row, which lanes count.
const MASKS: [[f32; LANES]; LANES + 1] =
    [[0.0; 4], [1.0, 0.0, 0.0, 0.0], [1.0, 1.0, 0.0, 0.0], [1.0, 1.0, 1.0, 0.0], [1.0; 4]];

/// The grid's entries, a column for each field, padded so that any lanes can be read.
#[derive(Default)]
pub(crate) struct Columns {
    x: Vec<f32>,
    y: Vec<f32>,
    radius: Vec<f32>,
}

impl Columns {
    fn fill(&mut self, entries: &[GridEntry]) {
        fn refill(column: &mut Vec<f32>, values: impl Iterator<Item = f32>) {
            column.clear();
            column.extend(values);
            column.extend([0.0; LANES]);
        }
        // Shifted a little by id, so that two enemies in one place part.
        refill(
            &mut self.x,
            entries.iter().map(|entry| entry.position.x + (entry.id.0 % 4) as f32 * 0.25),
        );
        refill(&mut self.y, entries.iter().map(|entry| entry.position.y));
        refill(&mut self.radius, entries.iter().map(|entry| entry.radius));
    }

    /// An enemy's own lane adds nothing, since it lies in no direction.
    fn shove(&self, own: usize, heading: Vec2, neighbours: &[Range<usize>]) -> Vec2 {
        let [own_x, own_y, own_radius] =
            [&self.x, &self.y, &self.radius].map(|it| f32x4::splat(it[own]));
        let per_diameter = 0.5 / self.radius[own];
        let [forward_x, forward_y] =
            (heading * (per_diameter * COURTESY)).to_array().map(f32x4::splat);
        let (mut sum_x, mut sum_y) = (f32x4::ZERO, f32x4::ZERO);
        for row in neighbours {
            let mut first = row.start;
            while first < row.end {
                let (away_x, away_y) =
                    (own_x - lanes(&self.x, first), own_y - lanes(&self.y, first));
                let touching = own_radius + lanes(&self.radius, first);
                let overlap = touching * touching - away_x * away_x - away_y * away_y;
                let aheadness = f32x4::HALF - away_x * forward_x - away_y * forward_y;
                let mask = f32x4::from_array(MASKS[(row.end - first).min(LANES)]);
                let strength =
                    overlap.fast_max(f32x4::ZERO) * aheadness.fast_max(f32x4::ZERO) * mask;
                sum_x += away_x * strength;
                sum_y += away_y * strength;
                first += LANES;
            }
        }
        // Lane by lane, because the order of a vector sum differs between processors.
        let total = |sum: f32x4| sum.to_array().iter().sum::<f32>();
        Vec2::new(total(sum_x), total(sum_y)) * (STIFFNESS * per_diameter * per_diameter)
    }
}

/// `Vec2::normalize_or_zero`, with the processor's own root, which is as exact as libm's and is no call.
fn heading(velocity: Vec2) -> Vec2 {
    let squared = velocity.length_squared();
    velocity * if squared > 0.0 { squared.sqrt().recip() } else { 0.0 }
}

fn lanes(column: &[f32], first: usize) -> f32x4 {
    f32x4::from_array(*column[first..].first_chunk().expect("columns are padded"))
}

/// Only those that approach give way, so that an attack goes where it was telegraphed.
pub(crate) fn separate(
    mut grid: ResMut<EnemyGrid>,
    mut enemies: Query<(&Brain, &mut Body)>,
    mut columns: Local<Columns>,
    mut headings: Local<Vec<Vec2>>,
    mut steps: Local<Vec<Vec2>>,
    mut memory: Local<Neighbours>,
) {
    let Some((brains, mut bodies)) = enemies.contiguous_iter_mut().expect(ONE_TABLE).next() else {
        return;
    };
    let bodies = bodies.bypass_change_detection();
    headings.clear();
    headings.extend(bodies.iter().map(|body| heading(body.velocity)));
    steps.clear();
    steps.resize(bodies.len(), Vec2::ZERO);
    columns.fill(grid.entries());

    grid.neighbourhoods(&mut memory, |members, neighbours| {
        for own in members {
            let row = grid.entries()[own].row as usize;
            if brains[row].phase == Phase::Approach {
                steps[row] = columns
                    .shove(own, headings[row], neighbours)
                    .clamp_length_max(EnemyGrid::SLACK);
            }
        }
    });
    grid.nudge(|entry| steps[entry.row as usize]);
    for (body, &step) in bodies.iter_mut().zip(steps.iter()) {
        (body.position, body.jostle) = (body.position + step, step);
    }
}
