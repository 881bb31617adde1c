//! The broad phase for enemies: a flat grid, rebuilt each tick by a counting sort. It wraps around,
//! so it needs no bounds. Far-apart enemies may share a cell, and the distance test tells them apart.

mod large;
mod neighbourhoods;

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering};

use bevy_ecs::prelude::*;
use glam::{IVec2, Vec2};
use hitstop_protocol::EnemyId;
use hitstop_protocol::state::{Body, Health, Species};

use self::large::LargeIndex;
pub(crate) use self::neighbourhoods::Neighbours;
use crate::lanes::whole_part;
use crate::queries::ONE_TABLE;
use crate::setting::Now;
use crate::{LifeStage, life_stage};

const CELL_SIZE: f32 = 24.0;
/// Larger enemies have an index of their own, so that one boss does not widen every search.
const MAX_FILED_RADIUS: f32 = 20.0;
/// Far more comparisons than a real fight needs in one tick. Past it, searches find nothing.
const MAX_WORK: usize = 40_000_000;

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

fn cell_of(point: Vec2) -> IVec2 {
    // Casts round toward zero, which is far cheaper than `floor`. The offset makes them agree.
    whole_part(point, CELL_SIZE, 65_536.0)
}

/// Its place in a grid that wraps at `side`, row by row.
fn cell_number(cell: IVec2, side: i32) -> i32 {
    let cell = cell & (side - 1);
    cell.y * side + cell.x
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
            let number = cell_number(cell_of(entry.position), side);
            let is_filed = entry.radius <= MAX_FILED_RADIUS;
            *home = if is_filed { number } else { side * side } as u32;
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
