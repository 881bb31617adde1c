//! Fills a snapshot's entity block by priority.

use std::cmp::Reverse;

use hitstop_protocol::Sequence;
use hitstop_protocol::block::{CodedPosition, Condition, EnemyUpdate, EntityBlock, Launch};
use hitstop_protocol::state::{Enemy, Object};

use super::Moment;
use super::delivery::Receipts;
use super::priority::Focus;
use super::roll::{Entity, Roll};
use super::tracker::{Sent, Tracker};

/// A guess at the cost of an id, which depends on its neighbours, until a block has shown better.
const FIRST_ID_BITS: f32 = 8.0;
/// No entry is smaller, which bounds how many claims need sorting.
const LEAST_ENTRY_BITS: usize = 20;
/// Each list of removals may take one id for this many bytes of the block.
const BYTES_PER_REMOVAL: usize = 16;

/// A priority and a slot in one of the two rolls, packed so that the highest sorts first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Claim(Reverse<u64>);

impl Claim {
    /// A positive float orders as its bits do.
    fn new(priority: f32, slot: usize, is_object: bool) -> Claim {
        Claim(Reverse(
            u64::from(priority.to_bits()) << 32 | (slot as u64) << 1 | u64::from(is_object),
        ))
    }

    fn slot(self) -> usize {
        (self.0.0 as u32 >> 1) as usize
    }

    fn is_object(self) -> bool {
        self.0.0 & 1 == 1
    }
}

/// Memory that each client's turn reuses.
#[derive(Default)]
pub(crate) struct Scratch {
    claims: Vec<Claim>,
    block: EntityBlock,
}

pub(super) struct Entities {
    enemies: Tracker<Enemy>,
    objects: Tracker<Object>,
    id_bits: f32,
}

impl Default for Entities {
    fn default() -> Entities {
        Entities {
            enemies: Tracker::default(),
            objects: Tracker::default(),
            id_bits: FIRST_ID_BITS,
        }
    }
}

impl Entities {
    /// Adds a block of at most `room` bytes to `snapshot`, for a client whose view is on `focus`.
    pub fn write(
        &mut self,
        (moment, focus): (&Moment, &Focus),
        (sequence, receipts): (Sequence, &Receipts),
        room: usize,
        Scratch { claims, block }: &mut Scratch,
        snapshot: &mut Vec<u8>,
    ) {
        let (now, rolls) = (moment.scene.tick, moment.shared);
        claims.clear();
        self.enemies.follow(&rolls.enemies, focus, now, receipts, |priority, slot| {
            claims.push(Claim::new(priority, slot, false));
        });
        self.objects.follow(&rolls.objects, focus, now, receipts, |priority, slot| {
            claims.push(Claim::new(priority, slot, true));
        });
        let most = room * 8 / LEAST_ENTRY_BITS;
        if claims.len() > most {
            claims.select_nth_unstable(most);
            claims.truncate(most);
        }
        claims.sort_unstable();

        block.enemies_gone =
            self.enemies.send_removals(sequence, receipts, room / BYTES_PER_REMOVAL);
        block.objects_gone =
            self.objects.send_removals(sequence, receipts, room / BYTES_PER_REMOVAL);
        let granted = self.fill(block, claims, (moment, focus), room, snapshot);
        for &claim in &claims[..granted] {
            let slot = claim.slot();
            if claim.is_object() {
                self.objects.note_sent(
                    sequence,
                    slot,
                    sent(&rolls.objects, &moment.scene.objects, slot, focus),
                );
            } else {
                self.enemies.note_sent(
                    sequence,
                    slot,
                    sent(&rolls.enemies, &moment.scene.enemies, slot, focus),
                );
            }
        }
    }

    /// Writes the block with as many claims as fit, and returns how many did.
    fn fill(
        &mut self,
        block: &mut EntityBlock,
        claims: &[Claim],
        (moment, focus): (&Moment, &Focus),
        room: usize,
        snapshot: &mut Vec<u8>,
    ) -> usize {
        let (now, start) = (moment.scene.tick, snapshot.len());
        block.enemies.clear();
        block.launches.clear();
        let (mut bits, mut granted) = (block.encoded_len(now) * 8, 0);
        let id_bits = self.id_bits;
        let is_full = |bits: usize, ids: usize| {
            bits as f32 + ids as f32 * id_bits >= room as f32 * 8.0 - 64.0
        };
        while granted < claims.len() && (granted == 0 || !is_full(bits, granted)) {
            bits += self.add(block, claims[granted], moment, focus);
            granted += 1;
        }
        block.write(now, snapshot);
        if granted < claims.len() {
            // A little high, so that the next block seldom has to be written twice.
            let ids = ((snapshot.len() - start) * 8) as f32 - bits as f32;
            self.id_bits += (ids / granted as f32 + 0.4 - self.id_bits) / 4.0;
        }
        while granted > 0 && snapshot.len() - start > room {
            for _ in 0..(snapshot.len() - start - room).div_ceil(3).min(granted) {
                granted -= 1;
                match claims[granted].is_object() {
                    true => drop(block.launches.pop()),
                    false => drop(block.enemies.pop()),
                }
            }
            snapshot.truncate(start);
            block.write(now, snapshot);
        }
        granted
    }

    /// Returns the size of what was added, in bits and without its id.
    fn add(&self, block: &mut EntityBlock, claim: Claim, moment: &Moment, focus: &Focus) -> usize {
        let (scene, rolls, slot) = (moment.scene, moment.shared, claim.slot());
        if claim.is_object() {
            let launch = Launch::of(rolls.objects.entity(&scene.objects, slot).0);
            return block.launches.push_mut(launch).bits(scene.tick);
        }
        // It leaves out what the client holds whichever of the earlier updates reached it.
        let ((enemy, version), delivery) =
            (rolls.enemies.entity(&scene.enemies, slot), self.enemies.delivery(slot));
        let held = delivery.candidates().into_iter().flatten().map(|sent| sent.position);
        let knows_condition = delivery.surely_holds(|sent| sent.version == version);
        let knows_species = delivery.surely_holds(|sent| sent.version.species == version.species);
        let update = EnemyUpdate {
            id: enemy.id,
            position: CodedPosition::against(focus.quantise(enemy.body.position), held),
            push: enemy.body.push,
            condition: (!knows_condition).then(|| Condition::of(enemy)),
            species: (!knows_species).then_some(enemy.species),
        };
        block.enemies.push_mut(update).bits(scene.tick)
    }
}

fn sent<E: Entity>(roll: &Roll<E>, scene: &[E], slot: usize, focus: &Focus) -> Sent {
    let (entity, version) = roll.entity(scene, slot);
    Sent {
        position: focus.quantise(entity.position()),
        version,
        foretold_end: entity.foretold_end(),
    }
}
