//! When to send inputs: at once when the controls change, and otherwise seldom.

use std::time::{Duration, Instant};

use hitstop_clock::{Metronome, Rates, Tick};
use hitstop_protocol::{TICKS_PER_SECOND, ticks};

/// The longest time between two messages, which also acknowledge snapshots.
const INTERVAL: Duration = Duration::from_millis(60);
/// How far ahead a message holds the controls: enough for the next two to be lost.
const HELD_SECONDS: f32 = 0.2;
/// A change is sent in so many frames in a row, so that one loss delays it by only a frame.
const SENDINGS: u8 = 2;

pub(crate) struct InputPacing {
    /// A display with more frames than ticks sends no more often for it.
    beat: Metronome,
    last_sent: Instant,
    sendings_left: u8,
    /// The input tick at the last beat.
    tick: Option<Tick>,
}

impl InputPacing {
    pub fn new(now: Instant) -> InputPacing {
        let beat = Metronome::per_second(TICKS_PER_SECOND, now);
        InputPacing { beat, last_sent: now, sendings_left: SENDINGS, tick: None }
    }

    pub fn ticks_ahead(rates: Rates) -> i32 {
        i32::from(ticks(HELD_SECONDS * rates.factor().min(4.0))).max(1)
    }

    /// There is something that the server should hear at once.
    pub fn hurry(&mut self) {
        self.sendings_left = SENDINGS;
    }

    /// If a message is due, how many ticks the input clock has moved on since the last frame.
    pub fn poll(&mut self, now: Instant, tick: Tick) -> Option<u8> {
        if !self.beat.beat(now) {
            return None;
        }
        let moved = self.tick.replace(tick).map_or(1, |before| tick.since(before));
        if self.sendings_left == 0 && now - self.last_sent < INTERVAL {
            return None;
        }
        (self.last_sent, self.sendings_left) = (now, self.sendings_left.saturating_sub(1));
        Some(moved.clamp(0, u8::MAX.into()) as u8)
    }
}
