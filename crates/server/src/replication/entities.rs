//! Fills a snapshot's entity block by priority.

use hitstop_clock::Tick;
use hitstop_protocol::block::{
    CodedPosition, Condition, EnemyUpdate, EntityBlock, Launch, Quantised,
};
use hitstop_protocol::state::{Enemy, Object, Prop, Role, Scene};
use hitstop_protocol::{EnemyId, ObjectId, Sequence};

use super::Moment;
use super::delivery::{Delivery, Receipts};
use super::interest::Remoteness;
use super::priority::{self, Focus, Replica, WORTH_SENDING};
use super::tracker::Tracker;

/// A guess at the cost of an id, which depends on its neighbours. The block is measured afterwards.
const ID_BITS: usize = 6;
/// Each list of removals may take one id for this many bytes of the block.
const BYTES_PER_REMOVAL: usize = 16;

#[derive(Clone, Debug)]
struct SentEnemy {
    position: Quantised,
    condition: Condition,
}

#[derive(Clone, Debug)]
struct SentObject {
    expires: Tick,
    /// A destructible is the one object that changes in a way that its launch does not foretell.
    wear: Option<Prop>,
}

impl SentObject {
    fn of(object: &Object) -> SentObject {
        let wear = if let Role::Prop(prop) = object.role { Some(prop) } else { None };
        SentObject { expires: object.path.expires, wear }
    }
}

/// A place in one of the two trackers.
#[derive(Clone, Copy)]
enum Claim {
    Enemy(usize),
    Object(usize),
}

#[derive(Default)]
pub(super) struct Entities {
    enemies: Tracker<EnemyId, SentEnemy>,
    objects: Tracker<ObjectId, SentObject>,
}

impl Entities {
    /// A block of at most `bytes`, for a client whose ship is in `focus`.
    pub fn block(
        &mut self,
        &Moment { scene, content, .. }: &Moment,
        focus: &Focus,
        sequence: Sequence,
        receipts: &Receipts,
        bytes: usize,
    ) -> EntityBlock {
        let enemies = scene
            .enemies
            .iter()
            .map(|enemy| (enemy.id, Remoteness::of_enemy(content, focus.centre, enemy)));
        self.enemies.follow(enemies, receipts, |sent| sent.condition.health.is_gone(scene.tick));
        let objects = scene
            .objects
            .iter()
            .map(|object| (object.id, Remoteness::of_object(focus.centre, object)));
        self.objects.follow(objects, receipts, |sent| scene.tick.has_reached(sent.expires));

        let removals = bytes / BYTES_PER_REMOVAL;
        let mut block = EntityBlock {
            enemies_gone: self.enemies.send_removals(sequence, receipts, removals),
            objects_gone: self.objects.send_removals(sequence, receipts, removals),
            ..EntityBlock::default()
        };
        let claims = self.claims(scene, focus, receipts);
        let granted = self.fill(&mut block, &claims, scene, focus, bytes);
        for &(_, claim) in &claims[..granted] {
            self.note_sent(claim, scene, focus, sequence);
        }
        block
    }

    /// Grows every priority, and returns those worth sending, the highest first.
    fn claims(&mut self, scene: &Scene, focus: &Focus, receipts: &Receipts) -> Vec<(f32, Claim)> {
        let enemies = self.enemies.tracked.iter_mut().enumerate().map(|(place, entry)| {
            let enemy = &scene.enemies[entry.index];
            let replica = match entry.delivery.expected(receipts) {
                None => Replica::Missing,
                Some(sent) if sent.condition.describes(enemy) => Replica::Drifting,
                Some(sent) if sent.condition.health != enemy.health => Replica::Unhurt,
                Some(_) => Replica::Outdated,
            };
            entry.priority += priority::of_enemy(focus, enemy, replica);
            (entry.priority, Claim::Enemy(place))
        });
        let objects = self.objects.tracked.iter_mut().enumerate().map(|(place, entry)| {
            let wear = SentObject::of(&scene.objects[entry.index]).wear;
            if entry.delivery.expected(receipts).is_none_or(|sent| sent.wear != wear) {
                entry.priority += priority::of_launch(focus, &scene.objects[entry.index]);
            }
            (entry.priority, Claim::Object(place))
        });
        let mut claims: Vec<_> = enemies.chain(objects).filter(|c| c.0 >= WORTH_SENDING).collect();
        claims.sort_by(|a, b| b.0.total_cmp(&a.0));
        claims
    }

    /// Adds claims to `block` while they fit, and returns how many did.
    fn fill(
        &self,
        block: &mut EntityBlock,
        claims: &[(f32, Claim)],
        scene: &Scene,
        focus: &Focus,
        bytes: usize,
    ) -> usize {
        let mut bits = block.encoded_len(scene.tick) * 8;
        let mut granted = 0;
        while granted < claims.len() && bits < bytes * 8 {
            bits += ID_BITS + self.add(block, claims[granted].1, scene, focus);
            granted += 1;
        }
        while granted > 0 {
            let excess = block.encoded_len(scene.tick).saturating_sub(bytes);
            if excess == 0 {
                break;
            }
            for _ in 0..excess.div_ceil(4).min(granted) {
                granted -= 1;
                match claims[granted].1 {
                    Claim::Enemy(_) => drop(block.enemies.pop()),
                    Claim::Object(_) => drop(block.launches.pop()),
                }
            }
        }
        granted
    }

    /// Returns the size of what was added, in bits.
    fn add(&self, block: &mut EntityBlock, claim: Claim, scene: &Scene, focus: &Focus) -> usize {
        match claim {
            Claim::Enemy(place) => {
                let entry = &self.enemies.tracked[place];
                let update = update_of(&scene.enemies[entry.index], &entry.delivery, focus);
                block.enemies.push_mut(update).bits(scene.tick)
            }
            Claim::Object(place) => {
                let launch = Launch::of(&scene.objects[self.objects.tracked[place].index]);
                block.launches.push_mut(launch).bits(scene.tick)
            }
        }
    }

    fn note_sent(&mut self, claim: Claim, scene: &Scene, focus: &Focus, sequence: Sequence) {
        match claim {
            Claim::Enemy(place) => {
                let entry = &mut self.enemies.tracked[place];
                let enemy = &scene.enemies[entry.index];
                let position = focus.quantise(enemy.body.position);
                entry
                    .delivery
                    .send(sequence, SentEnemy { position, condition: Condition::of(enemy) });
                entry.priority = 0.0;
            }
            Claim::Object(place) => {
                let entry = &mut self.objects.tracked[place];
                entry.delivery.send(sequence, SentObject::of(&scene.objects[entry.index]));
                entry.priority = 0.0;
            }
        }
    }
}

/// Leaves out what the client holds whichever of the earlier updates reached it.
fn update_of(enemy: &Enemy, delivery: &Delivery<SentEnemy>, focus: &Focus) -> EnemyUpdate {
    let position = focus.quantise(enemy.body.position);
    let held = delivery.candidates().into_iter().flatten().map(|sent| sent.position);
    let knows_condition = delivery.surely_holds(|sent| sent.condition.describes(enemy));
    EnemyUpdate {
        id: enemy.id,
        position: CodedPosition::against(position, held),
        push: enemy.body.push,
        condition: (!knows_condition).then(|| Condition::of(enemy)),
        species: delivery.acked().is_none().then_some(enemy.species),
    }
}
