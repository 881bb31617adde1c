//! The broad phase for enemies: a flat grid, rebuilt each tick by a counting sort. It wraps around,
//! so it needs no bounds. Far-apart enemies may share a cell, and the distance test tells them apart.

use bevy_ecs::prelude::*;
use glam::{IVec2, Vec2};
use hitstop_protocol::EnemyId;
use hitstop_protocol::state::{Body, Health, Species};

use crate::tick::Now;
use crate::{LifeStage, life_stage};

const CELL_SIZE: f32 = 32.0;
/// Larger enemies are kept in a list of their own, so that one boss does not widen every search.
const LARGEST_FILED: f32 = 20.0;
/// How far an entry may be moved after it was filed.
const SLACK: f32 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct GridEntry {
    pub position: Vec2,
    pub radius: f32,
    pub id: EnemyId,
    pub entity: Entity,
}

#[derive(Resource, Debug, Default)]
pub(crate) struct EnemyGrid {
    /// Cells along each side: a power of two.
    side: i32,
    /// Where each cell's entries begin, then where the large ones begin, and then the end.
    starts: Vec<u32>,
    entries: Vec<GridEntry>,
    unsorted: Vec<GridEntry>,
    largest_radius: f32,
}

fn cell_of(point: Vec2) -> IVec2 {
    // Casts round toward zero, which is far cheaper than `floor`. The offset makes them agree.
    (point / CELL_SIZE + 65_536.0).as_ivec2()
}

impl EnemyGrid {
    pub fn rebuild(&mut self, enemies: impl Iterator<Item = GridEntry>) {
        self.unsorted.clear();
        self.unsorted.extend(enemies);
        self.largest_radius = self
            .unsorted
            .iter()
            .map(|entry| entry.radius)
            .filter(|&radius| radius <= LARGEST_FILED)
            .fold(0.0, f32::max);
        self.side = self.unsorted.len().isqrt().next_power_of_two().clamp(16, 1024) as i32;

        let side = self.side;
        let index = |entry: &GridEntry| {
            let cell = cell_of(entry.position) & (side - 1);
            (if entry.radius <= LARGEST_FILED { cell.y * side + cell.x } else { side * side })
                as usize
        };
        self.starts.clear();
        self.starts.resize((side * side) as usize + 2, 0);
        self.unsorted.iter().for_each(|entry| self.starts[index(entry)] += 1);
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.entries.clone_from(&self.unsorted);
        for entry in self.unsorted.iter().rev() {
            let start = &mut self.starts[index(entry)];
            *start -= 1;
            self.entries[*start as usize] = *entry;
        }
    }

    pub fn entries(&self) -> &[GridEntry] {
        &self.entries
    }

    /// Moves an entry by at most the slack that queries allow for, and returns where it now is.
    pub fn nudge(&mut self, index: usize, by: Vec2) -> GridEntry {
        self.entries[index].position += by.clamp_length_max(SLACK);
        self.entries[index]
    }

    /// Visits each enemy whose circle overlaps the given one.
    pub fn overlapping(&self, centre: Vec2, radius: f32, mut visit: impl FnMut(&GridEntry)) {
        let reach = radius + self.largest_radius + SLACK;
        let first = cell_of(centre - reach);
        let span =
            cell_of(centre + reach).saturating_sub(first).min(IVec2::splat(self.side - 1)) + 1;
        let first = first & (self.side - 1);
        let before_wrap = span.x.min(self.side - first.x);

        let mut scan = |cell: i32, cells: i32| {
            let (from, to) = (self.starts[cell as usize], self.starts[(cell + cells) as usize]);
            for entry in &self.entries[from as usize..to as usize] {
                let touching = radius + entry.radius;
                if entry.position.distance_squared(centre) <= touching * touching {
                    visit(entry);
                }
            }
        };
        for y in first.y..first.y + span.y {
            let row = (y & (self.side - 1)) * self.side;
            scan(row + first.x, before_wrap);
            if before_wrap < span.x {
                scan(row, span.x - before_wrap);
            }
        }
        scan(self.side * self.side, 1);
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
    let solid = enemies.iter().filter(|(.., health)| life_stage(health, now.0) == LifeStage::Alive);
    grid.rebuild(solid.map(|(entity, &id, body, species, _)| GridEntry {
        position: body.position,
        radius: species.radius,
        id,
        entity,
    }));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Dice;

    #[test]
    fn the_grid_finds_what_brute_force_finds() {
        for seed in 0..200 {
            let mut dice = Dice::new(seed, 0, Default::default());
            let extent = dice.between(50.0, 4000.0);
            let mut grid = EnemyGrid::default();
            grid.rebuild((0..dice.between(0.0, 600.0) as u32).map(|id| GridEntry {
                position: dice.in_ring(0.0, extent),
                radius: dice.between(2.0, 60.0),
                id: EnemyId(id),
                entity: Entity::PLACEHOLDER,
            }));
            for index in 0..grid.entries().len() {
                grid.nudge(index, dice.in_ring(0.0, 10.0));
            }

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
