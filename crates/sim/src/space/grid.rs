//! The broad phase for enemies: a flat grid, rebuilt each tick by a counting sort. It wraps around,
//! so it needs no bounds. Far-apart enemies may share a cell, and the distance test tells them apart.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use bevy_ecs::prelude::*;
use glam::{IVec2, Vec2};
use hitstop_protocol::EnemyId;
use hitstop_protocol::state::{Body, Health, Species};

use super::large::LargeIndex;
use crate::lanes::whole_part;
use crate::queries::ONE_TABLE;
use crate::setting::Now;
use crate::{LifeStage, life_stage};

const CELL_SIZE: f32 = 24.0;
/// Larger enemies have an index of their own, so that one boss does not widen every search.
const MAX_FILED_RADIUS: f32 = 20.0;
/// Far more comparisons than a real fight needs in one tick. Past it, searches find nothing.
const MAX_WORK: usize = 40_000_000;
/// What it costs to keep a large neighbour and sort it, in comparisons.
const WORK_PER_LARGE_NEIGHBOUR: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct GridEntry {
    pub position: Vec2,
    pub radius: f32,
    pub id: EnemyId,
    pub entity: Entity,
    /// Its place in any query over all enemies, which lie in one table.
    pub row: u32,
}

#[derive(Resource, Debug, Default)]
pub(crate) struct EnemyGrid {
    /// Cells along each side: a power of two.
    side: i32,
    /// Where each cell's entries begin, then where the large ones begin, and then the end.
    starts: Vec<u32>,
    entries: Vec<GridEntry>,
    /// Reused memory: the cell of each enemy that is being filed.
    homes: Vec<u32>,
    largest_radius: f32,
    large: LargeIndex,
    /// Comparisons since the rebuild. It is atomic only so that searches can share the grid.
    work: AtomicUsize,
}

/// Reused memory for [`EnemyGrid::neighbourhoods`].
#[derive(Default)]
pub(crate) struct Neighbours {
    around: Vec<Range<usize>>,
    /// A cell, and a large entry that touches one of its members.
    touches: Vec<(i32, usize)>,
}

fn cell_of(point: Vec2) -> IVec2 {
    // Casts round toward zero, which is far cheaper than `floor`. The offset makes them agree.
    whole_part(point, CELL_SIZE, 65_536.0)
}

impl GridEntry {
    fn overlaps(&self, centre: Vec2, radius: f32) -> bool {
        self.position.distance_squared(centre) <= (radius + self.radius) * (radius + self.radius)
    }
}

impl EnemyGrid {
    /// How far an entry may be moved after it was filed.
    pub const SLACK: f32 = 4.0;
    /// What it costs to deal with an enemy that a search has found, in comparisons.
    pub const WORK_PER_FIND: usize = 64;
    /// A visitor of neighbourhoods reads this many entries at once.
    pub const LANES: usize = 4;

    pub fn work(&self) -> usize {
        self.work.load(Ordering::Relaxed)
    }

    /// Counts work against this tick's limit, and says whether it may be done.
    pub fn afford(&self, work: usize) -> bool {
        let before = self.work();
        self.work.store(MAX_WORK.min(before + work), Ordering::Relaxed);
        before < MAX_WORK
    }

    /// `enemies` is walked three times, which costs less than copying it.
    pub fn rebuild(&mut self, enemies: impl Iterator<Item = GridEntry> + Clone) {
        *self.work.get_mut() = 0;
        let (count, largest) = enemies.clone().fold((0usize, 0.0), |(count, largest), entry| {
            let is_larger = entry.radius <= MAX_FILED_RADIUS && entry.radius > largest;
            (count + 1, if is_larger { entry.radius } else { largest })
        });
        self.largest_radius = largest;
        self.side = (2 * count).isqrt().next_power_of_two().clamp(16, 1024) as i32;

        // Each cell is counted two places on, so that filling it leaves its start in its own place.
        let side = self.side;
        self.starts.clear();
        self.starts.resize((side * side) as usize + 3, 0);
        self.homes.resize(count, 0);
        for (home, entry) in self.homes.iter_mut().zip(enemies.clone()) {
            let cell = cell_of(entry.position) & (side - 1);
            let is_filed = entry.radius <= MAX_FILED_RADIUS;
            *home = if is_filed { cell.y * side + cell.x } else { side * side } as u32;
            self.starts[*home as usize + 2] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.entries.truncate(count);
        enemies.clone().take(1).for_each(|filler| self.entries.resize(count, filler));
        for (&home, entry) in self.homes.iter().zip(enemies) {
            let next = &mut self.starts[home as usize + 1];
            self.entries[*next as usize] = entry;
            *next += 1;
        }
        self.large.rebuild(&self.entries[self.large_entries()]);
    }

    pub fn entries(&self) -> &[GridEntry] {
        &self.entries
    }

    /// Moves each entry, by no more than [`Self::SLACK`].
    pub fn nudge(&mut self, mut step: impl FnMut(&GridEntry) -> Vec2) {
        self.entries.iter_mut().for_each(|entry| entry.position += step(entry));
    }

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
            let number = cell.y * self.side + cell.x;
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
                let cell = cell_of(small.position) & (self.side - 1);
                let touch = (cell.y * self.side + cell.x, index);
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

    fn large_entries(&self) -> Range<usize> {
        self.cells(self.side * self.side, 1)
    }

    fn cells(&self, first: i32, count: i32) -> Range<usize> {
        self.starts[first as usize] as usize..self.starts[(first + count) as usize] as usize
    }

    /// Visits the entries of a block of cells, a row at a time, or two pieces where it wraps.
    fn rows(&self, first: IVec2, span: IVec2, mut visit: impl FnMut(Range<usize>)) {
        let first = first & (self.side - 1);
        let before_wrap = span.x.min(self.side - first.x);
        for y in first.y..first.y + span.y {
            let row = (y & (self.side - 1)) * self.side;
            visit(self.cells(row + first.x, before_wrap));
            if before_wrap < span.x {
                visit(self.cells(row, span.x - before_wrap));
            }
        }
    }

    /// Visits each enemy whose circle overlaps the given one.
    pub fn overlapping(&self, centre: Vec2, radius: f32, mut visit: impl FnMut(&GridEntry)) {
        if self.work() >= MAX_WORK {
            return;
        }
        self.overlapping_filed(centre, radius, &mut visit);
        let large = &self.entries[self.large_entries()];
        self.afford(self.large.candidates(centre, radius, |place| {
            if large[place].overlaps(centre, radius) {
                visit(&large[place]);
            }
        }));
    }

    fn overlapping_filed(&self, centre: Vec2, radius: f32, mut visit: impl FnMut(&GridEntry)) {
        let reach = radius + self.largest_radius + Self::SLACK;
        let first = cell_of(centre - reach);
        let span =
            cell_of(centre + reach).saturating_sub(first).min(IVec2::splat(self.side - 1)) + 1;
        self.rows(first, span, |row| {
            self.afford(1 + row.len());
            self.entries[row].iter().filter(|it| it.overlaps(centre, radius)).for_each(&mut visit)
        });
    }

    /// The overlapping enemies in order of id, which a client and a server agree on.
    pub fn collect(&self, centre: Vec2, radius: f32, found: &mut Vec<GridEntry>) {
        found.clear();
        self.overlapping(centre, radius, |entry| found.push(*entry));
        found.sort_unstable_by_key(|entry| entry.id);
    }

    /// The nearest eligible enemy that overlaps the circle.
    pub fn nearest(
        &self,
        centre: Vec2,
        radius: f32,
        eligible: impl Fn(&GridEntry) -> bool,
    ) -> Option<GridEntry> {
        let mut best: Option<(f32, GridEntry)> = None;
        self.overlapping(centre, radius, |entry| {
            let distance = entry.position.distance_squared(centre);
            if best.is_none_or(|(held, other)| (distance, entry.id) < (held, other.id))
                && eligible(entry)
            {
                best = Some((distance, *entry));
            }
        });
        best.map(|(_, entry)| entry)
    }
}

/// Files the enemies that can be touched: not the spawn-protected, and not the dead.
pub(crate) fn rebuild_grid(
    mut grid: ResMut<EnemyGrid>,
    enemies: Query<(Entity, &EnemyId, &Body, &Species, &Health)>,
    now: Res<Now>,
) {
    let (entities, ids, bodies, species, health) =
        enemies.contiguous_iter().expect(ONE_TABLE).next().unwrap_or_default();
    let rows = entities.iter().zip(ids).zip(bodies).zip(species).zip(health).zip(0..);
    let solid = rows.filter(|((_, health), _)| life_stage(health, now.0) == LifeStage::Alive);
    grid.rebuild(solid.map(|(((((&entity, &id), body), species), _), row)| GridEntry {
        position: body.position,
        radius: species.radius,
        id,
        entity,
        row,
    }));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Dice;

    #[test]
    fn a_pile_costs_bounded_work_and_can_still_be_hit() {
        for radius in [10.0, 100.0] {
            let mut grid = EnemyGrid::default();
            let (position, entity) = (Vec2::ZERO, Entity::PLACEHOLDER);
            let entry = |row| GridEntry { position, radius, id: EnemyId(row), entity, row };
            grid.rebuild((0..50_000).map(entry));
            let mut visits = 0;
            grid.neighbourhoods(&mut Neighbours::default(), |members, around| {
                visits += members.len() * around.iter().map(Range::len).sum::<usize>();
            });
            assert!(grid.nearest(position, 1.0, |_| true).is_some());
            (0..10_000).for_each(|_| grid.overlapping(position, 1.0, |_| visits += 1));
            assert!(visits <= MAX_WORK, "{visits}");
        }
    }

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

    #[test]
    fn the_grid_finds_what_brute_force_finds() {
        for seed in 0..200 {
            let mut dice = Dice::new(seed, 0, Default::default());
            let extent = dice.between(50.0, 4000.0);
            let mut grid = EnemyGrid::default();
            let entries: Vec<_> = (0..dice.between(0.0, 600.0) as u32)
                .map(|id| GridEntry {
                    position: dice.in_ring(0.0, extent),
                    radius: dice.between(2.0, 60.0),
                    id: EnemyId(id),
                    entity: Entity::PLACEHOLDER,
                    row: id,
                })
                .collect();
            grid.rebuild(entries.into_iter());
            grid.nudge(|_| dice.in_ring(0.0, EnemyGrid::SLACK));

            let mut found = Vec::new();
            for _ in 0..20 {
                let (centre, radius) = (dice.in_ring(0.0, extent), dice.between(0.0, 700.0));
                grid.collect(centre, radius, &mut found);
                let mut expected = grid.entries().to_vec();
                expected.retain(|entry| entry.position.distance(centre) <= radius + entry.radius);
                expected.sort_by_key(|entry| entry.id);
                assert_eq!(found, expected, "seed {seed}");
            }
        }
    }
}
