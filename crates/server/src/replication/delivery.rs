//! What a client may hold of something that was sent in snapshots, any of which may be lost.

use std::time::{Duration, Instant};

use hitstop_protocol::{Acks, Sequence};

/// Longer than a connection can stay silent.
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

    /// A client applies no snapshot after a newer one, so one that was passed over is lost.
    pub fn is_in_flight(&self, sequence: Sequence) -> bool {
        self.newest_acked.is_none_or(|newest| sequence.is_after(newest))
    }
}

fn slot(sequence: Sequence) -> usize {
    usize::from(sequence.0) % REMEMBERED
}

/// A client holds the last value that it acknowledged, or one sent after that.
#[derive(Clone, Debug)]
pub(super) struct Delivery<T> {
    acked: Option<T>,
    unacked: Vec<(Sequence, T)>,
    /// Set when old sends were dropped from the list, so that the client may hold anything.
    lost_track: bool,
}

impl<T> Default for Delivery<T> {
    fn default() -> Self {
        Delivery { acked: None, unacked: Vec::new(), lost_track: false }
    }
}

impl<T> Delivery<T> {
    /// A second of sending in every snapshot.
    const MOST_UNACKED: usize = 32;

    pub fn send(&mut self, sequence: Sequence, value: T) {
        if self.unacked.len() == Self::MOST_UNACKED {
            self.unacked.remove(0);
            self.lost_track = true;
        }
        self.unacked.push((sequence, value));
    }

    /// Takes in the acknowledgements so far. Call it before the questions below.
    pub fn settle(&mut self, receipts: &Receipts) {
        if let Some(newest) = self.unacked.iter().rposition(|(sent, _)| receipts.was_applied(*sent))
        {
            self.acked = self.unacked.drain(..=newest).next_back().map(|(_, value)| value);
            self.lost_track = false;
        }
    }

    /// Starts again, for a client that holds nothing.
    pub fn forget(&mut self) {
        self.unacked.clear();
        (self.acked, self.lost_track) = (None, false);
    }

    pub fn acked(&self) -> Option<&T> {
        self.acked.as_ref()
    }

    pub fn was_sent(&self) -> bool {
        self.acked.is_some() || !self.unacked.is_empty()
    }

    /// Every value that the client may hold, if it surely holds one of them.
    pub fn candidates(&self) -> Option<impl Iterator<Item = &T>> {
        let acked = self.acked.as_ref().filter(|_| !self.lost_track)?;
        Some(self.unacked.iter().map(|(_, value)| value).chain([acked]))
    }

    pub fn surely_holds(&self, fits: impl Fn(&T) -> bool) -> bool {
        self.candidates().is_some_and(|mut candidates| candidates.all(fits))
    }

    /// What the client will hold unless something still in flight is lost.
    pub fn expected(&self, receipts: &Receipts) -> Option<&T> {
        let in_flight = self.unacked.last().filter(|(sent, _)| receipts.is_in_flight(*sent));
        in_flight.map(|(_, value)| value).or(self.acked.as_ref())
    }
}
