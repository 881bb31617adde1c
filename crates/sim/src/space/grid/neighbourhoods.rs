//! Which enemies are near enough to push each other.

use std::ops::Range;

use glam::IVec2;

use super::{EnemyGrid, GridEntry, MAX_WORK, cell_number, cell_of};

/// What it costs to keep a large neighbour and sort it, in comparisons.
const WORK_PER_LARGE_NEIGHBOUR: usize = 16;

/// Reused memory for [`EnemyGrid::neighbourhoods`].
#[derive(Default)]
pub(crate) struct Neighbours {
    around: Vec<Range<usize>>,
    /// A cell, and a large entry that touches one of its members.
    touches: Vec<(i32, usize)>,
}

impl EnemyGrid {
    /// A visitor of neighbourhoods reads this many entries at once.
    pub const LANES: usize = 4;

    /// Visits each group of entries with those around it, its own among them. Entries more than a cell
    /// apart may be left out, unless one is large; and the large see only each other. Groups are
    /// skipped that would leave weapons under half a tick's work.
    pub fn neighbourhoods(
        &self,
        Neighbours { around, touches }: &mut Neighbours,
        mut visit: impl FnMut(Range<usize>, &[Range<usize>]),
    ) {
        let large = self.large_entries();
        self.list_touches(touches);
        let (mut first, mut touches) = (0, touches.iter().peekable());
        while first < large.start {
            let cell = cell_of(self.entries[first].position) & (self.side - 1);
            let number = cell_number(cell, self.side);
            let members = self.cells(number, 1);
            around.clear();
            self.rows(cell - 1, IVec2::splat(3), |row| around.push(row));
            while let Some(&(_, index)) = touches.next_if(|it| it.0 == number) {
                around.push(index..index + 1);
            }
            first = members.end;
            if self.afford_separation(members.len() * around.iter().map(Range::len).sum::<usize>())
            {
                visit(members, around);
            }
        }
        for own in large.take_while(|_| self.afford_separation(1)) {
            self.list_large_around(&self.entries[own], around);
            visit(own..own + 1, around);
        }
    }

    fn afford_separation(&self, work: usize) -> bool {
        self.work() + work <= MAX_WORK / 2 && self.afford(work)
    }

    /// In order of cell.
    fn list_touches(&self, touches: &mut Vec<(i32, usize)>) {
        touches.clear();
        for index in self.large_entries().take_while(|_| self.afford_separation(1)) {
            let GridEntry { position, radius, .. } = self.entries[index];
            self.overlapping_filed(position, radius, |small| {
                let touch = (cell_number(cell_of(small.position), self.side), index);
                if touches.last() != Some(&touch) && self.afford(WORK_PER_LARGE_NEIGHBOUR) {
                    touches.push(touch);
                }
            });
        }
        touches.sort_unstable();
    }

    /// Each comes with those that share its lanes, which cost no more to read.
    fn list_large_around(&self, own: &GridEntry, around: &mut Vec<Range<usize>>) {
        let (large, reach) = (self.large_entries(), own.radius + Self::SLACK);
        around.clear();
        let work = self.large.candidates(own.position, reach, |place| {
            if self.entries[large.start + place].overlaps(own.position, reach) {
                let first = large.start + place - place % Self::LANES;
                around.push(first..large.end.min(first + Self::LANES));
            }
        });
        self.afford(work + around.len() * WORK_PER_LARGE_NEIGHBOUR);
        around.sort_unstable_by_key(|lanes| lanes.start);
        around.dedup();
    }
}

#[cfg(test)]
mod tests {
    use bevy_ecs::entity::Entity;
    use glam::Vec2;
    use hitstop_protocol::EnemyId;

    use super::*;
    use crate::Dice;

    /// One in `large_every` has a radius of 20 to 40, and the others one of 10.
    fn crowd(count: u32, large_every: u32) -> EnemyGrid {
        let (mut grid, mut dice) = (EnemyGrid::default(), Dice::new(1, count, Default::default()));
        let extent = 15.0 * (count as f32).sqrt();
        let entries = Vec::from_iter((0..count).map(|row| GridEntry {
            position: Vec2::new(dice.between(-extent, extent), dice.between(-extent, extent)),
            radius: if row % large_every == 0 { dice.between(20.0, 40.0) } else { 10.0 },
            id: EnemyId(row),
            entity: Entity::PLACEHOLDER,
            row,
        }));
        grid.rebuild(entries.into_iter());
        grid
    }

    #[test]
    fn work_grows_as_the_crowd_does_however_many_are_large() {
        for large_every in [1, 2, 10] {
            let [few, many] = [2_000, 20_000].map(|count| {
                let (grid, mut visited) = (crowd(count, large_every), 0);
                grid.neighbourhoods(&mut Neighbours::default(), |own, _| visited += own.len());
                assert_eq!(visited, count as usize);
                grid.entries().iter().for_each(|it| grid.overlapping(it.position, 5.0, |_| {}));
                grid.work()
            });
            assert!(many < 12 * few, "{large_every}: {few} and {many}");
        }
    }

    #[test]
    fn a_neighbourhood_has_each_large_entry_that_touches_a_member_once() {
        for large_every in [1, 3, 50] {
            let grid = crowd(1000, large_every);
            grid.neighbourhoods(&mut Neighbours::default(), |members, around| {
                for own in &grid.entries()[members] {
                    let touches = |&it: &usize| grid.entries[it].overlaps(own.position, own.radius);
                    for index in grid.large_entries().filter(touches) {
                        assert_eq!(around.iter().filter(|it| it.contains(&index)).count(), 1);
                    }
                }
            });
        }
    }
}
