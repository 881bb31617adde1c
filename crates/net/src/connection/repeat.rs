//! The timer behind everything that is simply said again: handshake, welcome and goodbye.

use std::time::{Duration, Instant};

const INTERVAL: Duration = Duration::from_millis(100);

pub(crate) struct Repeat {
    next: Instant,
}

impl Repeat {
    /// The timer for something that was first sent `now`.
    pub fn after(now: Instant) -> Self {
        Self { next: now + INTERVAL }
    }

    /// Whether to send again. If so, the timer restarts.
    pub fn fire(&mut self, now: Instant) -> bool {
        let is_due = now >= self.next;
        if is_due {
            *self = Self::after(now);
        }
        is_due
    }
}
