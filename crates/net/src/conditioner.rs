//! A bad network on demand: delay, jitter, loss and duplication, repeatable from a seed.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::Datagram;

/// The default is a perfect link.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LinkConditions {
    /// Each direction adds half of it.
    pub round_trip: Duration,
    /// Each delay differs by up to this much, either way, so datagrams can overtake each other.
    pub jitter: Duration,
    /// The chance, from 0 to 1, that a datagram is dropped.
    pub loss: f64,
    /// The chance, from 0 to 1, that a datagram which is not dropped arrives twice.
    pub duplicate: f64,
}

/// One direction of a link.
#[derive(Clone, Debug)]
pub struct Conditioner {
    conditions: LinkConditions,
    rng: Pcg64Mcg,
    /// By time of arrival, then in the order pushed.
    in_transit: VecDeque<(Instant, Datagram)>,
}

impl Conditioner {
    pub fn new(conditions: LinkConditions, seed: u64) -> Self {
        Self { conditions, rng: Pcg64Mcg::seed_from_u64(seed), in_transit: VecDeque::new() }
    }

    /// Applies to datagrams pushed from now on.
    pub fn set_conditions(&mut self, conditions: LinkConditions) {
        self.conditions = conditions;
    }

    pub fn push(&mut self, now: Instant, datagram: Datagram) {
        if self.rng.random::<f64>() < self.conditions.loss {
            return;
        }
        if self.rng.random::<f64>() < self.conditions.duplicate {
            self.schedule(now, datagram.clone());
        }
        self.schedule(now, datagram);
    }

    /// The next datagram that has arrived by `now`.
    pub fn pop(&mut self, now: Instant) -> Option<Datagram> {
        self.in_transit.pop_front_if(|(due, _)| *due <= now).map(|(_, datagram)| datagram)
    }

    pub fn next_due(&self) -> Option<Instant> {
        self.in_transit.front().map(|&(due, _)| due)
    }

    fn schedule(&mut self, now: Instant, datagram: Datagram) {
        let LinkConditions { round_trip, jitter, .. } = self.conditions;
        let spread = self.rng.random_range(Duration::ZERO..=jitter.saturating_mul(2));
        let delay = (round_trip / 2).saturating_add(spread).saturating_sub(jitter);
        // A delay beyond the end of the clock is a loss.
        let Some(due) = now.checked_add(delay) else { return };
        let place = self.in_transit.partition_point(|&(other, _)| other <= due);
        self.in_transit.insert(place, (due, datagram));
    }
}
