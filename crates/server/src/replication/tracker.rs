//! Which entities of one kind a client should hold, and what it has been told of each.

use std::mem;

use glam::Vec2;
use hitstop_protocol::{Sequence, distance_from_view};

use super::delivery::{Delivery, Receipts};

/// An entity becomes of interest this far outside the view, and stops being so somewhat further out.
const ENTER_MARGIN: f32 = 200.0;
const LEAVE_MARGIN: f32 = 300.0;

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
    /// Follows the scene's entities, given in order of id, as they enter and leave the interest of a
    /// ship at `centre`.
    pub fn follow(
        &mut self,
        entities: impl Iterator<Item = (Id, Vec2)>,
        centre: Vec2,
        receipts: &Receipts,
    ) {
        self.leaving.retain_mut(|(_, removal)| {
            removal.settle(receipts);
            removal.acked().is_none()
        });
        let mut before = mem::replace(&mut self.tracked, mem::take(&mut self.spare));
        let mut left = Vec::new();
        let mut old = before.drain(..).peekable();
        for (index, (id, position)) in entities.enumerate() {
            left.extend(std::iter::from_fn(|| old.next_if(|entry| entry.id < id)));
            let distance = distance_from_view(centre, position);
            match old.next_if(|entry| entry.id == id) {
                Some(entry) if distance > LEAVE_MARGIN => left.push(entry),
                Some(mut entry) => {
                    entry.delivery.settle(receipts);
                    self.tracked.push(Tracked { index, ..entry });
                }
                // An entity returns only once its removal is acknowledged, so the two never cross.
                None if distance <= ENTER_MARGIN && !self.is_leaving(id) => {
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

        let told = left.into_iter().filter(|entry| entry.delivery.was_sent());
        self.leaving.extend(told.map(|entry| (entry.id, Delivery::default())));
        self.leaving.sort_by_key(|&(id, _)| id);
    }

    /// Up to `most` removals for the snapshot numbered `sequence`: first those not in flight.
    pub fn send_removals(
        &mut self,
        sequence: Sequence,
        receipts: &Receipts,
        most: usize,
    ) -> Vec<Id> {
        let mut due: Vec<_> = self.leaving.iter_mut().collect();
        due.sort_by_key(|(_, removal)| removal.expected(receipts).is_some());
        let send = |(id, removal): &mut (Id, Delivery<()>)| {
            removal.send(sequence, ());
            *id
        };
        due.into_iter().take(most).map(send).collect()
    }

    fn is_leaving(&self, id: Id) -> bool {
        self.leaving.binary_search_by_key(&id, |&(id, _)| id).is_ok()
    }
}
