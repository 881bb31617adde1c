//! Finds the enemies that are too large for the grid's cells. They are usually few, so a sorted list
//! serves, which unlike a second grid costs nothing to clear.

use glam::{IVec2, Vec2};

use super::{EnemyGrid, GridEntry};
use crate::lanes::whole_part;

const CELL_SIZE: f32 = 96.0;

#[derive(Debug, Default)]
pub(super) struct LargeIndex {
    /// The row and column of each one's cell, and its place among the large.
    sorted: Vec<(i32, i32, u32)>,
    largest_radius: f32,
}

fn cell_of(point: Vec2) -> IVec2 {
    whole_part(point, CELL_SIZE, 65_536.0)
}

impl LargeIndex {
    pub fn rebuild(&mut self, large: &[GridEntry]) {
        self.largest_radius = large.iter().map(|it| it.radius).fold(0.0, f32::max);
        let cells = large.iter().map(|it| cell_of(it.position));
        self.sorted.clear();
        self.sorted.extend(cells.zip(0..).map(|(cell, place)| (cell.y, cell.x, place)));
        self.sorted.sort_unstable();
    }

    /// Visits the place of each that may overlap the circle. Returns the work, in comparisons.
    pub fn candidates(&self, centre: Vec2, radius: f32, mut visit: impl FnMut(usize)) -> usize {
        let reach = radius + self.largest_radius + EnemyGrid::SLACK;
        let (first, last) = (cell_of(centre - reach), cell_of(centre + reach));
        let (mut rest, mut work) = (&self.sorted[..], 0);
        while let Some(&(row, column, place)) = rest.first()
            && row <= last.y
        {
            let next = if row < first.y || column < first.x {
                rest.partition_point(|it| (it.0, it.1) < (row.max(first.y), first.x))
            } else if column > last.x {
                rest.partition_point(|it| it.0 <= row)
            } else {
                visit(place as usize);
                1
            };
            (rest, work) = (&rest[next..], work + 1);
        }
        work
    }
}
