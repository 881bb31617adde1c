//! The part of replication that all of a room's clients share: each entity gets a slot for its life,
//! and what has happened to it is worked out once. A client's own state is then a few flat arrays.

use std::collections::HashMap;
use std::hash::Hash;

use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_sim::Content;

use super::lanes::{Facts, LANES, NOWHERE};
use super::priority::Wrongness;

/// A kind of entity that is replicated by priority.
pub(super) trait Entity {
    type Id: Copy + Ord + Hash + Default;
    /// What a client cannot work out for itself.
    type Memory;

    fn id(&self) -> Self::Id;
    fn position(&self) -> Vec2;
    /// From the centre of a view to the edges of the box in which it is of interest.
    fn reach(&self, content: &Content) -> Vec2;
    fn remember(&self) -> Self::Memory;
    /// 1 for each part that has changed.
    fn changes_since(&self, memory: &Self::Memory) -> Version;
    fn wrongness(&self) -> Wrongness;
    /// When a client that holds it as it is now will remove it unasked.
    fn foretold_end(&self) -> Option<Tick>;
}

/// Counts an entity's changes, wrapping.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Version {
    pub health: u16,
    pub species: u16,
    pub whole: u16,
}

pub(super) struct Occupant<E: Entity> {
    pub id: E::Id,
    pub version: Version,
    /// Its place in this moment's scene.
    pub index: usize,
    memory: E::Memory,
    is_seen: bool,
}

/// A slot stays vacant for one update before it is reused, so a client that sees every update sees
/// each departure.
pub(super) struct Roll<E: Entity> {
    /// One for every four slots.
    pub facts: Vec<Facts>,
    pub occupants: Vec<Option<Occupant<E>>>,
    slots: HashMap<E::Id, usize>,
    vacant: Vec<usize>,
    /// Most entities keep their place in the scene, which saves looking them up.
    by_index: Vec<(E::Id, usize)>,
}

impl<E: Entity> Default for Roll<E> {
    fn default() -> Self {
        let (facts, occupants, slots, vacant, by_index) = Default::default();
        Roll { facts, occupants, slots, vacant, by_index }
    }
}

impl<E: Entity> Roll<E> {
    pub fn update(&mut self, entities: &[E], now: Tick, content: &Content) {
        self.by_index.truncate(entities.len());
        for (index, entity) in entities.iter().enumerate() {
            let slot = match self.by_index.get(index) {
                Some(&(id, slot)) if id == entity.id() => slot,
                _ => self.place(index, entity, content),
            };
            let Some(occupant) = &mut self.occupants[slot] else { continue };
            (occupant.index, occupant.is_seen) = (index, true);
            let version = &mut occupant.version;
            let changes = entity.changes_since(&occupant.memory);
            if changes.whole > 0 {
                occupant.memory = entity.remember();
                version.health = version.health.wrapping_add(changes.health);
                version.species = version.species.wrapping_add(changes.species);
                version.whole = version.whole.wrapping_add(1);
            }
            // Between runs the sim removes nothing, but clients still drop what was foretold.
            let is_over = entity.foretold_end().is_some_and(|end| now.has_reached(end));
            self.facts[slot / LANES].set(
                slot % LANES,
                if is_over { NOWHERE } else { entity.position() },
                *version,
                entity.wrongness(),
            );
        }
        for (slot, occupant) in self.occupants.iter_mut().enumerate() {
            if let Some(gone) = occupant.take_if(|it| !std::mem::take(&mut it.is_seen)) {
                self.slots.remove(&gone.id);
                self.vacant.push(slot);
                self.facts[slot / LANES].set(
                    slot % LANES,
                    NOWHERE,
                    gone.version,
                    Wrongness::default(),
                );
            }
        }
    }

    /// For a slot that a tracker has just found due, and that is therefore occupied.
    pub fn entity<'a>(&self, scene: &'a [E], slot: usize) -> (&'a E, Version) {
        let occupant = self.occupants[slot].as_ref().expect("a vacant slot is never tracked");
        (&scene[occupant.index], occupant.version)
    }

    pub fn position_of(&self, id: E::Id) -> Option<Vec2> {
        self.slots.get(&id).map(|&slot| self.facts[slot / LANES].position(slot % LANES))
    }

    /// The slot of an entity that is new, or has moved within the scene.
    fn place(&mut self, index: usize, entity: &E, content: &Content) -> usize {
        let id = entity.id();
        let slot = self.slots.get(&id).copied().unwrap_or_else(|| {
            let slot = self.vacant.pop().unwrap_or_else(|| self.grow());
            let (version, memory) = (Version::default(), entity.remember());
            self.occupants[slot] = Some(Occupant { id, version, index, memory, is_seen: true });
            self.facts[slot / LANES].set_reach(slot % LANES, entity.reach(content));
            self.slots.insert(id, slot);
            slot
        });
        match self.by_index.get_mut(index) {
            Some(entry) => *entry = (id, slot),
            None => self.by_index.push((id, slot)),
        }
        slot
    }

    fn grow(&mut self) -> usize {
        self.occupants.push(None);
        self.facts.resize(self.occupants.len().div_ceil(LANES), Facts::VACANT);
        self.occupants.len() - 1
    }
}
