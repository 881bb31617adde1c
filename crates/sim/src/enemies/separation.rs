use bevy_ecs::prelude::*;
use glam::Vec2;
use hitstop_protocol::state::{Body, Brain, Phase};

use crate::space::{EnemyGrid, GridEntry};

/// The share of an overlap that is undone in one tick. A soft push settles a crowd, where a hard one
/// would make it jitter, and jitter cannot be predicted.
const STIFFNESS: f32 = 0.2;

/// Pushes overlapping enemies apart, the lighter further. Only those that approach give way, so that
/// an attack goes where it was telegraphed.
pub(crate) fn separate(
    mut grid: ResMut<EnemyGrid>,
    mut enemies: Query<(&Brain, &mut Body)>,
    mut shoves: Local<Vec<Vec2>>,
) {
    shoves.clear();
    shoves.extend(grid.entries().iter().map(|entry| {
        let mut total = Vec2::ZERO;
        grid.overlapping(entry.position, entry.radius, |other| total += shove(entry, other));
        total
    }));
    for (index, &shove) in shoves.iter().enumerate().filter(|(_, shove)| **shove != Vec2::ZERO) {
        if let Ok((brain, mut body)) = enemies.get_mut(grid.entries()[index].entity)
            && brain.phase == Phase::Approach
        {
            body.position = grid.nudge(index, shove).position;
        }
    }
}

fn shove(entry: &GridEntry, other: &GridEntry) -> Vec2 {
    let away = entry.position - other.position;
    let distance = away.length();
    if distance == 0.0 {
        // Two in one place part by id. An entry and itself do not part at all.
        return Vec2::X * f32::from(entry.id.cmp(&other.id) as i8);
    }
    let touching = entry.radius + other.radius;
    away * ((touching - distance) * STIFFNESS * other.radius / (touching * distance))
}
