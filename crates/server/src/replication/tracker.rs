//! Which entities of one kind a client should hold, and what it has been told of each.

use std::collections::VecDeque;

use hitstop_clock::Tick;
use hitstop_protocol::Sequence;
use hitstop_protocol::block::Quantised;

use super::delivery::{Delivery, Receipts};
use super::priority::{Focus, WORTH_SENDING};
use super::roll::{Entity, Roll, Version};

/// An entity that is held stays so this far beyond its reach, so that none flickers in and out.
const LINGER: f32 = 100.0;
/// Two seconds of snapshots. An older one that is still unanswered counts as lost.
const MOST_UNJUDGED: usize = 64;

#[derive(Clone, Copy, Debug)]
pub(super) struct Sent {
    pub position: Quantised,
    pub version: Version,
    pub foretold_end: Option<Tick>,
}

/// What every snapshot reads of every slot.
#[derive(Clone, Copy, Default)]
struct Standing {
    /// Grows until the entity is next sent.
    priority: f32,
    /// What the client will hold unless something still in flight is lost.
    expected: Option<Version>,
    is_tracked: bool,
}

pub(super) struct Tracker<E: Entity> {
    /// By slot.
    standings: Vec<Standing>,
    deliveries: Vec<(E::Id, Delivery<Sent>)>,
    /// The slots in each snapshot whose fate is not yet known, so that only those are looked at again.
    unjudged: VecDeque<(Sequence, usize)>,
    unjudged_slots: VecDeque<u32>,
    /// Removals that are not yet acknowledged, in order of id.
    leaving: Vec<(E::Id, Delivery<()>)>,
}

/// For each slot, its nearness and how far it lies beyond its reach. Only the memory is kept.
#[derive(Default)]
pub(super) struct Survey {
    measures: Vec<[f32; 2]>,
    due: Vec<(f32, u32)>,
}

impl<E: Entity> Default for Tracker<E> {
    fn default() -> Self {
        let (standings, deliveries, unjudged, unjudged_slots, leaving) = Default::default();
        Tracker { standings, deliveries, unjudged, unjudged_slots, leaving }
    }
}

impl<E: Entity> Tracker<E> {
    /// Follows the entities as they enter and leave the client's interest, and grows their priorities.
    /// Returns the priority and slot of each that is worth sending.
    pub fn follow<'a>(
        &mut self,
        roll: &Roll<E>,
        focus: &Focus,
        now: Tick,
        receipts: &Receipts,
        Survey { measures, due }: &'a mut Survey,
    ) -> &'a [(f32, u32)] {
        self.settle(receipts);
        self.standings.resize(roll.positions.len(), Standing::default());
        self.deliveries.resize_with(roll.positions.len(), Default::default);
        measures.clear();
        measures.extend(roll.positions.iter().zip(&roll.reaches).map(|(&position, &reach)| {
            [focus.nearness(position), ((position - focus.centre).abs() - reach).max_element()]
        }));

        due.resize(measures.len() + 1, Default::default());
        let (mut count, removals) = (0, self.leaving.len());
        for (slot, (&[nearness, excess], (latest, wrongness))) in
            measures.iter().zip(&roll.states).enumerate()
        {
            let was_tracked = self.standings[slot].is_tracked;
            if was_tracked != (excess <= LINGER * f32::from(was_tracked)) {
                self.cross(slot, roll, now, receipts, removals);
            }
            let standing = &mut self.standings[slot];
            let gain = nearness * wrongness.of_copy(standing.expected, *latest);
            standing.priority += gain * f32::from(standing.is_tracked);
            due[count] = (standing.priority, slot as u32);
            count += usize::from(standing.priority >= WORTH_SENDING);
        }
        if self.leaving.len() > removals {
            self.leaving.sort_unstable_by_key(|&(id, _)| id);
        }
        &due[..count]
    }

    pub fn delivery(&self, slot: usize) -> &Delivery<Sent> {
        &self.deliveries[slot].1
    }

    pub fn note_sent(&mut self, sequence: Sequence, slot: usize, sent: Sent) {
        self.deliveries[slot].1.send(sequence, sent);
        self.standings[slot] =
            Standing { priority: 0.0, expected: Some(sent.version), is_tracked: true };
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
                self.standings[slot].expected = held.map(|sent| sent.version);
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
        if std::mem::take(&mut self.standings[slot]).is_tracked {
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
            (*id, self.standings[slot].is_tracked) = (occupant.id, removal.is_err());
        }
    }
}
