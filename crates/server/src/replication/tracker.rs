//! Which entities of one kind a client should hold, and what it has been told of each.

use std::mem;

use hitstop_protocol::Sequence;

use super::delivery::{Delivery, Receipts};
use super::interest::Remoteness;

pub(super) struct Tracked<Id, Sent> {
    pub id: Id,
    /// Its place in this moment's scene.
    pub index: usize,
    pub delivery: Delivery<Sent>,
    /// Grows until it is next sent.
    pub priority: f32,
}

pub(super) struct Tracker<Id, Sent> {
    /// In order of id.
    pub tracked: Vec<Tracked<Id, Sent>>,
    /// Removals that are not yet acknowledged, in order of id.
    leaving: Vec<(Id, Delivery<()>)>,
    spare: Vec<Tracked<Id, Sent>>,
}

impl<Id, Sent> Default for Tracker<Id, Sent> {
    fn default() -> Self {
        Self { tracked: Vec::new(), leaving: Vec::new(), spare: Vec::new() }
    }
}

impl<Id: Copy + Ord, Sent> Tracker<Id, Sent> {
    /// Follows the scene's entities, given in order of id, as they enter and leave the
    /// client's interest. No removal is sent for one whose last update `foretold` its end.
    pub fn follow(
        &mut self,
        entities: impl Iterator<Item = (Id, Remoteness)>,
        receipts: &Receipts,
        foretold: impl Fn(&Sent) -> bool,
    ) {
        self.leaving.retain_mut(|(_, removal)| {
            removal.settle(receipts);
            removal.acked().is_none()
        });
        let mut before = mem::replace(&mut self.tracked, mem::take(&mut self.spare));
        let mut left = Vec::new();
        let mut old = before.drain(..).peekable();
        for (index, (id, remoteness)) in entities.enumerate() {
            left.extend(std::iter::from_fn(|| old.next_if(|entry| entry.id < id)));
            match old.next_if(|entry| entry.id == id) {
                Some(entry) if remoteness.leaves() => left.push(entry),
                Some(mut entry) => {
                    entry.delivery.settle(receipts);
                    self.tracked.push(Tracked { index, ..entry });
                }
                // An entity returns only once its removal is acknowledged, so the two never cross.
                None if remoteness.enters() && !self.is_leaving(id) => {
                    self.tracked.push(Tracked {
                        id,
                        index,
                        delivery: Delivery::default(),
                        priority: 0.0,
                    });
                }
                None => {}
            }
        }
        left.extend(old);
        self.spare = before;

        left.iter_mut().for_each(|entry| entry.delivery.settle(receipts));
        let told = left
            .into_iter()
            .filter(|it| it.delivery.was_sent() && !it.delivery.surely_holds(&foretold));
        self.leaving.extend(told.map(|entry| (entry.id, Delivery::default())));
        self.leaving.sort_by_key(|&(id, _)| id);
    }

    /// Up to `most` removals for the snapshot numbered `sequence`: those neither acknowledged nor in flight.
    pub fn send_removals(
        &mut self,
        sequence: Sequence,
        receipts: &Receipts,
        most: usize,
    ) -> Vec<Id> {
        let due =
            self.leaving.iter_mut().filter(|(_, removal)| removal.expected(receipts).is_none());
        let send = |(id, removal): &mut (Id, Delivery<()>)| {
            removal.send(sequence, ());
            *id
        };
        due.take(most).map(send).collect()
    }

    fn is_leaving(&self, id: Id) -> bool {
        self.leaving.binary_search_by_key(&id, |&(id, _)| id).is_ok()
    }
}
