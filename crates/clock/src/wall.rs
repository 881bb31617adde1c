use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

/// A signed span of wall time, in nanoseconds.
pub(crate) type Nanos = i64;

pub(crate) const fn nanos(span: Duration) -> Nanos {
    span.as_nanos() as Nanos
}

pub(crate) const fn millis(count: i64) -> Nanos {
    count * 1_000_000
}

/// A running sum of wall time, in microseconds. It wraps, so only differences have meaning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct WallStamp(pub u32);

impl WallStamp {
    pub(crate) fn plus(self, span: Nanos) -> WallStamp {
        WallStamp(self.0.wrapping_add((span / 1000) as u32))
    }

    pub(crate) fn since(self, other: WallStamp) -> Nanos {
        Nanos::from(self.0.wrapping_sub(other.0) as i32) * 1000
    }

    pub fn earlier(self, other: WallStamp) -> WallStamp {
        if self.since(other) < 0 { self } else { other }
    }
}

/// Beats at a steady wall rate, whatever the rate at which it is asked.
#[derive(Clone, Debug)]
pub struct Metronome {
    interval: Duration,
    next: Instant,
}

impl Metronome {
    /// The first beat is due at `now`.
    pub fn per_second(beats: u32, now: Instant) -> Self {
        Self { interval: Duration::from_secs(1) / beats, next: now }
    }

    /// Takes the beat that is due, if any. Beats missed in a stall are not made up.
    pub fn beat(&mut self, now: Instant) -> bool {
        let due = now >= self.next;
        if due {
            self.next = (self.next + self.interval).max(now + Duration::from_nanos(1));
        }
        due
    }

    pub fn next_beat(&self) -> Instant {
        self.next
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stamps_subtract_across_the_wrap() {
        let start = WallStamp(u32::MAX - 100);
        assert_eq!(start.plus(millis(3)).since(start), millis(3));
        assert_eq!(start.plus(millis(-3)).since(start), millis(-3));
    }

    #[test]
    fn a_metronome_keeps_its_rate_when_asked_off_the_beat() {
        let start = Instant::now();
        let mut metronome = Metronome::per_second(30, start);
        let beats = (0..1000).filter(|&n| metronome.beat(start + Duration::from_millis(7 * n)));
        assert_eq!(beats.count(), 210);
    }
}
