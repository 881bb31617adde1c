use std::collections::VecDeque;
use std::time::{Duration, Instant};

use hitstop_protocol::{Acks, Sequence};

/// How many snapshots are remembered: more than are sent while a connection can stay silent.
const REMEMBERED: usize = 512;

/// How many are timed: four seconds of them.
const TIMED: usize = 120;
/// In snapshots: about three seconds.
const LOSS_MEMORY: f32 = 90.0;

/// The fate of each recent snapshot.
#[derive(Debug)]
pub(super) struct Receipts {
    next: Sequence,
    newest_acked: Option<Sequence>,
    applied: [bool; REMEMBERED],
    loss: f32,
    /// When each of the latest was sent, the newest last.
    sent: VecDeque<Instant>,
    round_trip: Option<Duration>,
}

impl Default for Receipts {
    fn default() -> Self {
        Receipts {
            next: Sequence::before_wrap(150),
            newest_acked: None,
            applied: [false; REMEMBERED],
            loss: 0.0,
            sent: VecDeque::new(),
            round_trip: None,
        }
    }
}

impl Receipts {
    /// Numbers the next snapshot.
    pub fn issue(&mut self, now: Instant) -> Sequence {
        let sequence = self.next;
        self.sent.drain(..self.sent.len().saturating_sub(TIMED));
        self.sent.push_back(now);
        self.next = sequence.plus(1);
        self.applied[slot(sequence)] = false;
        sequence
    }

    /// Acknowledgements of snapshots that were never sent, or are long forgotten, are ignored.
    pub fn acknowledge(&mut self, acks: Acks, age: Duration, now: Instant) {
        if !self.remembers(acks.newest) {
            return;
        }
        if self.newest_acked.is_none_or(|newest| acks.newest.is_after(newest))
            && let Some(&sent) =
                self.sent.iter().nth_back(self.next.since(acks.newest) as usize - 1)
        {
            let sample = (now - sent).saturating_sub(age);
            self.round_trip = Some((self.round_trip.unwrap_or(sample) * 7 + sample) / 8);
        }
        for sequence in acks.applied() {
            self.applied[slot(sequence)] |= self.remembers(sequence);
        }
        let judged = *self.newest_acked.get_or_insert(acks.newest);
        for step in 1..=acks.newest.since(judged).max(0) as usize {
            let was_lost = !self.was_applied(judged.plus(step));
            self.loss += (f32::from(was_lost) - self.loss) / LOSS_MEMORY;
            self.newest_acked = Some(judged.plus(step));
        }
    }

    /// The share of recent snapshots that were not applied.
    pub fn loss(&self) -> f32 {
        self.loss
    }

    pub fn round_trip(&self) -> Option<Duration> {
        self.round_trip
    }

    fn remembers(&self, sequence: Sequence) -> bool {
        (1..=REMEMBERED as i32).contains(&self.next.since(sequence))
    }

    pub fn was_applied(&self, sequence: Sequence) -> bool {
        self.remembers(sequence) && self.applied[slot(sequence)]
    }

    /// The number that the next snapshot will have.
    pub fn next(&self) -> Sequence {
        self.next
    }
}

fn slot(sequence: Sequence) -> usize {
    usize::from(sequence.0) % REMEMBERED
}
