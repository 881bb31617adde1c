//! Codes one table from frame to frame. Each cell is stored as its difference from what the frames
//! before lead one to expect, and each column apart, which is what deflate does best with.

use std::mem;

/// What is expected of a cell, given its value in the last frame.
#[derive(Clone, Copy)]
pub(super) enum Trend {
    Steady,
    /// It goes on at its last rate. Only for the two columns after the id.
    Moving,
    /// It loses one each tick, down to zero.
    Falling,
    /// It gains one each tick, unless it is zero.
    Rising,
}

/// The first cell is an id, by which a frame's rows are sorted.
pub(super) trait Row {
    const TRENDS: &[Trend];
    /// The most rows in one frame.
    const MAX: usize;

    fn put_cells(&self, cells: &mut Vec<i32>);
    fn from_cells(cells: &[i32]) -> Self;
}

/// The last frame of a table. Writer and reader each keep one, and so expect the same.
#[derive(Default)]
pub(super) struct Table {
    pub cells: Vec<i32>,
    /// How far each row moved in the `ticks` before that frame.
    moves: Vec<[i32; 2]>,
    ticks: i32,
}

impl Table {
    /// Goes on by `ticks` to a frame of `rows` rows. `settle` is given each cell's column and expected
    /// value in turn, and returns the true one.
    pub fn advance(
        &mut self,
        trends: &[Trend],
        ticks: i32,
        rows: usize,
        mut settle: impl FnMut(usize, i32) -> i32,
    ) {
        let width = trends.len();
        let (cells, moves) = (Vec::with_capacity(rows * width), Vec::with_capacity(rows));
        let before = mem::replace(self, Table { cells, moves, ticks });
        let mut known = before.cells.chunks_exact(width).zip(&before.moves).peekable();
        let mut last_id = -1i32;
        for row in 0..rows {
            let id = settle(0, known.peek().map_or(last_id.wrapping_add(1), |(was, _)| was[0]));
            while known.next_if(|(was, _)| was[0] < id).is_some() {}
            last_id = id;
            self.cells.push(id);
            let mut moved = [0; 2];
            match known.next_if(|(was, _)| was[0] == id) {
                Some((was, last_move)) => {
                    for column in 1..width {
                        let was = was[column];
                        let expected = match trends[column] {
                            Trend::Steady => was,
                            Trend::Falling => was.saturating_sub(ticks).max(0),
                            Trend::Rising if was == 0 => 0,
                            Trend::Rising => was.wrapping_add(ticks),
                            Trend::Moving => {
                                let scaled = last_move[column - 1].wrapping_mul(ticks);
                                was.wrapping_add(scaled / before.ticks.max(1))
                            }
                        };
                        let cell = settle(column, expected);
                        if let Some(moved) = moved.get_mut(column - 1) {
                            *moved = cell.wrapping_sub(was);
                        }
                        self.cells.push(cell);
                    }
                }
                // A newcomer is expected to be like the row above it.
                None => {
                    for column in 1..width {
                        let above = row.checked_sub(1).map(|row| self.cells[row * width + column]);
                        self.cells.push(settle(column, above.unwrap_or(0)));
                    }
                }
            }
            self.moves.push(moved);
        }
    }
}
