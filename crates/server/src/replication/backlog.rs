use std::collections::VecDeque;

use hitstop_protocol::{Numbered, Sequence};

use super::delivery::{Delivery, Receipts};

/// Events that repeat in every snapshot until one that carried them is acknowledged.
#[derive(Debug)]
pub(super) struct Backlog<T> {
    first: Sequence,
    events: VecDeque<T>,
    capacity: usize,
    /// The number after the last event in each snapshot.
    ends: Delivery<Sequence>,
}

impl<T: Clone> Backlog<T> {
    pub fn new(capacity: usize) -> Self {
        Self {
            first: Sequence::before_wrap(1),
            events: VecDeque::new(),
            capacity,
            ends: Delivery::default(),
        }
    }

    /// Past the capacity the oldest event is given up, and the client picks up after the gap.
    pub fn push(&mut self, event: T) {
        self.events.push_back(event);
        self.drop_oldest(self.events.len().saturating_sub(self.capacity));
    }

    /// The oldest `most` unacknowledged events, for the snapshot numbered `sequence`.
    pub fn send(&mut self, sequence: Sequence, receipts: &Receipts, most: usize) -> Numbered<T> {
        self.ends.settle(receipts);
        let acked = self.ends.acked().map_or(0, |end| end.since(self.first));
        self.drop_oldest(usize::try_from(acked).unwrap_or(0).min(self.events.len()));

        let events: Vec<T> = self.events.iter().take(most).cloned().collect();
        self.ends.send(sequence, self.first.plus(events.len()));
        Numbered { first: self.first, events }
    }

    fn drop_oldest(&mut self, count: usize) {
        self.events.drain(..count);
        self.first = self.first.plus(count);
    }
}
