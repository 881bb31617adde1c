//! When a named room's run starts.

use std::time::{Duration, Instant};

/// How long the ready wait for the rest, when they are at least half of the room and when they are fewer.
const SHORT_WAIT: Duration = Duration::from_secs(15);
const LONG_WAIT: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(super) struct Countdown {
    ends: Option<Instant>,
    seconds_left: Option<u8>,
}

/// `None` while nobody is ready.
fn longest_wait(ready: usize, present: usize) -> Option<Duration> {
    match ready {
        0 => None,
        _ if ready == present => Some(Duration::ZERO),
        _ if 2 * ready >= present => Some(SHORT_WAIT),
        _ => Some(LONG_WAIT),
    }
}

impl Countdown {
    /// `None` unless it is running.
    pub fn seconds_left(&self) -> Option<u8> {
        self.seconds_left
    }

    /// Returns whether the run starts now.
    pub fn advance(&mut self, now: Instant, ready: usize, present: usize) -> bool {
        // It never grows, or newcomers could hold it off for ever.
        let latest = longest_wait(ready, present).map(|wait| now + wait);
        self.ends = latest.map(|latest| self.ends.map_or(latest, |ends| ends.min(latest)));
        let is_over = self.ends.take_if(|ends| now >= *ends).is_some();
        self.seconds_left = self.ends.map(|ends| (ends - now).as_secs_f32().ceil() as u8);
        is_over
    }
}
