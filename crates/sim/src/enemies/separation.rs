//! Overlapping enemies push each other apart. Two choices keep a crowd cheap and predictable:
//!
//! - Each gives way mostly to those ahead of it. Pressure then cannot build toward the middle, so a
//!   crowd stays loose, and an error in one enemy's place travels outward, away from the ships.
//! - The push is a polynomial, with no root or branch, so that it runs on several neighbours at once.

use std::ops::Range;

use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_protocol::state::{Body, Brain, Phase};

use crate::space::{EnemyGrid, GridEntry};

/// Soft enough to settle a crowd. A harder push would make it jitter, and jitter cannot be predicted.
const STIFFNESS: f32 = 0.3;
const LANES: usize = 4;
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
        let refill = |column: &mut Vec<f32>, field: &dyn Fn(&GridEntry) -> f32| {
            column.clear();
            column.extend(entries.iter().map(field).chain([0.0; LANES]));
        };
        // Shifted a little by id, so that two enemies in one place part.
        refill(&mut self.x, &|entry| entry.position.x + (entry.id.0 % 4) as f32 * 0.25);
        refill(&mut self.y, &|entry| entry.position.y);
        refill(&mut self.radius, &|entry| entry.radius);
    }

    /// An enemy's own lane adds nothing, since it lies in no direction.
    fn shove(&self, own: usize, heading: Vec2, neighbours: &[Range<usize>]) -> Vec2 {
        let (own_x, own_y, own_radius) = (self.x[own], self.y[own], self.radius[own]);
        let per_diameter = 0.5 / own_radius;
        let forward = heading * per_diameter;
        let (mut sum_x, mut sum_y) = ([0.0; LANES], [0.0; LANES]);
        for row in neighbours {
            let mut first = row.start;
            while first < row.end {
                let [x, y, radius] =
                    [&self.x, &self.y, &self.radius].map(|it| &it[first..first + LANES]);
                let mask = &MASKS[(row.end - first).min(LANES)];
                for lane in 0..LANES {
                    let (away_x, away_y, touching) =
                        (own_x - x[lane], own_y - y[lane], own_radius + radius[lane]);
                    let overlap = touching * touching - away_x * away_x - away_y * away_y;
                    let aheadness = 0.5 - away_x * forward.x - away_y * forward.y;
                    let strength = positive(overlap) * positive(aheadness) * mask[lane];
                    sum_x[lane] += away_x * strength;
                    sum_y[lane] += away_y * strength;
                }
                first += LANES;
            }
        }
        Vec2::new(sum_x.iter().sum(), sum_y.iter().sum())
            * (STIFFNESS * per_diameter * per_diameter)
    }
}

/// Unlike `max`, this is a single vector instruction.
fn positive(value: f32) -> f32 {
    if value > 0.0 { value } else { 0.0 }
}

/// Only those that approach give way, so that an attack goes where it was telegraphed.
pub(crate) fn separate(
    mut grid: ResMut<EnemyGrid>,
    mut enemies: Query<(&Brain, &mut Body)>,
    mut columns: Local<Columns>,
    mut headings: Local<Vec<Option<Vec2>>>,
    mut steps: Local<Vec<Vec2>>,
) {
    headings.clear();
    headings.extend(enemies.iter().map(|(brain, body)| {
        (brain.phase == Phase::Approach).then(|| body.velocity.normalize_or_zero())
    }));
    steps.clear();
    steps.resize(headings.len(), Vec2::ZERO);
    columns.fill(grid.entries());

    grid.neighbourhoods(|members, neighbours| {
        for own in members {
            let row = grid.entries()[own].row as usize;
            if let Some(heading) = headings[row] {
                steps[row] =
                    columns.shove(own, heading, neighbours).clamp_length_max(EnemyGrid::SLACK);
            }
        }
    });
    grid.nudge(|entry| steps[entry.row as usize]);
    for ((_, mut body), &step) in enemies.iter_mut().zip(steps.iter()) {
        (body.position, body.jostle) = (body.position + step, step);
    }
}
