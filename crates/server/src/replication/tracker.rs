//! Which entities of one kind a client should hold, and what it has been told of each.

use std::collections::VecDeque;

use hitstop_clock::Tick;
use hitstop_protocol::Sequence;
use hitstop_protocol::block::Quantised;

use super::delivery::{Delivery, Receipts};
use super::lanes::{LANES, Standings};
use super::priority::Focus;
use super::roll::{Entity, Roll, Version};

/// Two seconds of snapshots. An older one that is still unanswered counts as lost.
const MOST_UNJUDGED: usize = 64;
/// A client that leaves this many removals unacknowledged is told of nothing new until it catches up.
const MOST_LEAVING: usize = 4096;

#[derive(Clone, Copy, Debug)]
pub(super) struct Sent {
    pub position: Quantised,
    pub version: Version,
    pub foretold_end: Option<Tick>,
}

pub(super) struct Tracker<E: Entity> {
    /// One for every four slots.
    standings: Vec<Standings>,
    /// By slot.
    deliveries: Vec<(E::Id, Delivery<Sent>)>,
    /// The slots in each snapshot whose fate is not yet known, so that only those are looked at again.
    unjudged: VecDeque<(Sequence, usize)>,
    unjudged_slots: VecDeque<u32>,
    /// Removals that are not yet acknowledged, in order of id.
    leaving: Vec<(E::Id, Delivery<()>)>,
}

impl<E: Entity> Default for Tracker<E> {
    fn default() -> Self {
        let (standings, deliveries, unjudged, unjudged_slots, leaving) = Default::default();
        Tracker { standings, deliveries, unjudged, unjudged_slots, leaving }
    }
}

impl<E: Entity> Tracker<E> {
    /// Follows the entities as they enter and leave the client's interest, and grows their priorities.
    /// Shows `claim` the priority and slot of each that is worth sending.
    pub fn follow(
        &mut self,
        roll: &Roll<E>,
        focus: &Focus,
        now: Tick,
        receipts: &Receipts,
        mut claim: impl FnMut(f32, usize),
    ) {
        self.settle(receipts);
        self.standings.resize(roll.facts.len(), Standings::UNTRACKED);
        self.deliveries.resize_with(roll.occupants.len(), Default::default);
        let removals = self.leaving.len();
        for (group, facts) in roll.facts.iter().enumerate() {
            for lane in self.standings[group].crossings(facts, focus) {
                self.cross(group * LANES + lane, roll, now, receipts, removals);
            }
            for (priority, lane) in self.standings[group].grow(facts, focus) {
                claim(priority, group * LANES + lane);
            }
        }
        if self.leaving.len() > removals {
            self.leaving.sort_unstable_by_key(|&(id, _)| id);
        }
    }

    pub fn delivery(&self, slot: usize) -> &Delivery<Sent> {
        &self.deliveries[slot].1
    }

    pub fn note_sent(&mut self, sequence: Sequence, slot: usize, sent: Sent) {
        self.deliveries[slot].1.send(sequence, sent);
        self.standings[slot / LANES].reset(slot % LANES, true, Some(sent.version));
        self.unjudged_slots.push_back(slot as u32);
        match self.unjudged.back_mut() {
            Some((newest, count)) if *newest == sequence => *count += 1,
            _ => self.unjudged.push_back((sequence, 1)),
        }
    }

    /// Up to `most` removals for the snapshot numbered `sequence`: those neither acknowledged nor in flight.
    pub fn send_removals(
        &mut self,
        sequence: Sequence,
        receipts: &Receipts,
        most: usize,
    ) -> Vec<E::Id> {
        let due =
            self.leaving.iter_mut().filter(|(_, removal)| removal.expected(receipts).is_none());
        let send = |(id, removal): &mut (E::Id, Delivery<()>)| {
            removal.send(sequence, ());
            *id
        };
        due.take(most).map(send).collect()
    }

    /// Takes in the fate of the snapshots that have been judged since the last call.
    fn settle(&mut self, receipts: &Receipts) {
        self.leaving.retain_mut(|(_, removal)| {
            removal.settle(receipts);
            removal.acked().is_none()
        });
        while let Some(&(sequence, count)) = self.unjudged.front() {
            let is_overdue = self.unjudged.len() > MOST_UNJUDGED;
            if receipts.is_in_flight(sequence) && !is_overdue {
                break;
            }
            self.unjudged.pop_front();
            for slot in self.unjudged_slots.drain(..count).map(|slot| slot as usize) {
                let delivery = &mut self.deliveries[slot].1;
                delivery.settle(receipts);
                let held = if is_overdue { delivery.acked() } else { delivery.expected(receipts) };
                let (standings, lane) = (&mut self.standings[slot / LANES], slot % LANES);
                standings.expect(lane, held.map(|sent| sent.version));
                if !receipts.was_applied(sequence) {
                    standings.make_due(lane);
                }
            }
        }
    }

    /// Starts or stops tracking a slot. The first `sorted` removals are in order.
    #[cold]
    fn cross(
        &mut self,
        slot: usize,
        roll: &Roll<E>,
        now: Tick,
        receipts: &Receipts,
        sorted: usize,
    ) {
        let (id, delivery) = &mut self.deliveries[slot];
        let (standings, lane) = (&mut self.standings[slot / LANES], slot % LANES);
        if standings.is_tracked(lane) {
            standings.reset(lane, false, None);
            delivery.settle(receipts);
            let is_foretold =
                |sent: &Sent| sent.foretold_end.is_some_and(|end| now.has_reached(end));
            if delivery.was_sent() && !delivery.surely_holds(is_foretold) {
                self.leaving.push((*id, Delivery::default()));
            }
            delivery.forget();
        } else if let Some(occupant) = &roll.occupants[slot] {
            // An entity returns only once its removal is acknowledged, so the two never cross.
            let removal = self.leaving[..sorted].binary_search_by_key(&occupant.id, |&(id, _)| id);
            standings.reset(lane, removal.is_err() && self.leaving.len() < MOST_LEAVING, None);
            *id = occupant.id;
        }
    }
}
