use std::time::{Duration, Instant};

use hitstop_protocol::{Acks, Sequence};

/// How many snapshots are remembered: more than are sent while a connection can stay silent.
const REMEMBERED: usize = 512;

/// In snapshots: about three seconds.
const LOSS_MEMORY: f32 = 90.0;

/// The fate of each recent snapshot.
#[derive(Debug)]
pub(super) struct Receipts {
    next: Sequence,
    newest_acked: Option<Sequence>,
    applied: [bool; REMEMBERED],
    loss: f32,
    /// One snapshot at a time is timed.
    timed: Option<(Sequence, Instant)>,
    round_trip: Option<Duration>,
}

impl Default for Receipts {
    fn default() -> Self {
        Receipts {
            next: Sequence::before_wrap(150),
            newest_acked: None,
            applied: [false; REMEMBERED],
            loss: 0.0,
            timed: None,
            round_trip: None,
        }
    }
}

impl Receipts {
    /// Numbers the next snapshot.
    pub fn issue(&mut self, now: Instant) -> Sequence {
        let sequence = self.next;
        self.timed.get_or_insert((sequence, now));
        self.next = sequence.plus(1);
        self.applied[slot(sequence)] = false;
        sequence
    }

    /// Acknowledgements of snapshots that were never sent, or are long forgotten, are ignored.
    pub fn acknowledge(&mut self, acks: Acks, now: Instant) {
        if !self.remembers(acks.newest) {
            return;
        }
        if let Some((timed, sent)) = self.timed.take_if(|(timed, _)| !timed.is_after(acks.newest))
            && timed == acks.newest
        {
            self.round_trip = Some((self.round_trip.unwrap_or(now - sent) * 7 + (now - sent)) / 8);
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
