//! Where things are and what they touch.

mod grid;
mod physics;
mod shapes;

pub(crate) use grid::{EnemyGrid, GridEntry, Neighbours, rebuild_grid};
pub(crate) use physics::{Physics, SPEED_LIMIT, move_ships};
pub(crate) use shapes::{distance_to_segment, sweep_circle, touch_hull};
