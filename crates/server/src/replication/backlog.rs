use std::collections::VecDeque;

use hitstop_protocol::{Numbered, Sequence};

use super::receipts::Receipts;

/// Two seconds of snapshots. An older one's acknowledgement counts for nothing.
const MAX_IN_FLIGHT: usize = 60;

/// Events that repeat until a snapshot that carried them is acknowledged.
#[derive(Debug)]
pub(super) struct Backlog<T> {
    first: Sequence,
    events: VecDeque<T>,
    capacity: usize,
    /// Each snapshot that carried events, and the number after the last of them.
    in_flight: VecDeque<(Sequence, Sequence)>,
}

impl<T: Clone> Backlog<T> {
    pub fn new(capacity: usize) -> Self {
        let (events, in_flight) = Default::default();
        Self { first: Sequence::before_wrap(1), events, capacity, in_flight }
    }

    /// Past the capacity the oldest event is given up, and the client picks up after the gap.
    pub fn push(&mut self, event: T) {
        self.events.push_back(event);
        self.drop_oldest(self.events.len().saturating_sub(self.capacity));
    }

    /// The oldest `most` unacknowledged events, for the snapshot numbered `sequence`.
    pub fn send(&mut self, sequence: Sequence, receipts: &Receipts, most: usize) -> Numbered<T> {
        if let Some(newest) = self.in_flight.iter().rposition(|&(it, _)| receipts.was_applied(it)) {
            let acked = usize::try_from(self.in_flight[newest].1.since(self.first)).unwrap_or(0);
            self.in_flight.drain(..=newest);
            self.drop_oldest(acked.min(self.events.len()));
        }
        let events: Vec<T> = self.events.iter().take(most).cloned().collect();
        if !events.is_empty() {
            self.in_flight.push_back((sequence, self.first.plus(events.len())));
            self.in_flight.drain(..self.in_flight.len().saturating_sub(MAX_IN_FLIGHT));
        }
        Numbered { first: self.first, events }
    }

    fn drop_oldest(&mut self, count: usize) {
        self.events.drain(..count);
        self.first = self.first.plus(count);
    }
}
