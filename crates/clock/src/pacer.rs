use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::wall::{Nanos, nanos};
use crate::{Rates, Speed, Tick, WallStamp};

const MAX_SLICE: Duration = Duration::from_millis(33);
pub(crate) const MAX_FRAME: Duration = Duration::from_millis(250);

/// One tick in the accumulator, which counts nanoseconds × rate × ticks a second without remainder.
const WHOLE_TICK: i128 = 1_000_000_000 * Rates::UNIT;
const PROGRESS_STEPS: i128 = 64;
/// An hour. A peer can name any tick, and sums of such distances must not overflow.
const MAX_SPAN: i128 = 3_600_000_000_000;

/// Turns wall time into ticks, and makes a freeze cost exactly its length.
///
/// ```
/// # use std::time::Duration;
/// # use hitstop_clock::{Pacer, Rates, Tick};
/// let mut pacer = Pacer::new(60, Tick(0), Rates::NORMAL);
/// for _frame in 0..100 {
///     pacer.begin_frame(Duration::from_millis(10));
///     while let Some(tick) = pacer.next_tick() {
///         if tick == Tick(10) {
///             pacer.freeze(Duration::from_millis(100));
///         }
///     }
/// }
/// assert_eq!(pacer.tick(), Tick(54));
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Pacer {
    pub rates: Rates,
    /// Stops ticks, but not the draining of a freeze.
    pub paused: bool,
    ticks_per_second: u32,
    tick: Tick,
    accumulator: i128,
    frame_left: Duration,
    /// Whether the slice last taken may still run ticks.
    slice_open: bool,
    hit_freeze_timer: Duration,
    frozen_total: Duration,
}

/// A server's clock, as each snapshot tells it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClockReport {
    /// The last tick run.
    pub tick: Tick,
    /// Time gathered toward further ticks, in 64ths of a tick.
    pub progress: u8,
    /// Wall seconds left of the present freeze.
    #[serde(rename = "_hitFreezeTimer")]
    pub hit_freeze_timer: f32,
    /// Zero during a freeze, and otherwise the test speed.
    #[serde(rename = "timeDilation")]
    pub time_dilation: Speed,
    /// The lengths of all freezes up to `tick`, the present one whole.
    pub frozen_total: WallStamp,
    /// Left out at normal speed.
    pub rates: Option<Rates>,
    pub paused: bool,
}

impl ClockReport {
    pub fn rates(&self) -> Rates {
        self.rates.unwrap_or(Rates::NORMAL)
    }

    /// The frozen time that had really passed when the report was made.
    pub(crate) fn drained(&self) -> WallStamp {
        self.frozen_total.plus(-((self.hit_freeze_timer.clamp(0.0, 1.0) * 1e9) as Nanos))
    }
}

impl Pacer {
    /// `tick` counts as already run.
    pub fn new(ticks_per_second: u32, tick: Tick, rates: Rates) -> Self {
        assert!(ticks_per_second > 0, "a clock needs a tick rate");
        Self {
            ticks_per_second,
            rates,
            paused: false,
            tick,
            accumulator: 0,
            frame_left: Duration::ZERO,
            slice_open: false,
            hit_freeze_timer: Duration::ZERO,
            frozen_total: Duration::ZERO,
        }
    }

    /// Hands over a frame's wall time, of which anything past 0.25 s is dropped. Then call
    /// [`Pacer::next_tick`] until it returns `None`.
    pub fn begin_frame(&mut self, elapsed: Duration) {
        self.frame_left = (self.frame_left + elapsed).min(MAX_FRAME);
    }

    pub fn next_tick(&mut self) -> Option<Tick> {
        loop {
            if self.slice_open && !self.paused && self.accumulator >= WHOLE_TICK {
                self.accumulator -= WHOLE_TICK;
                self.tick = self.tick + 1;
                return Some(self.tick);
            }
            if self.frame_left.is_zero() {
                return None;
            }
            self.take_slice();
        }
    }

    fn take_slice(&mut self) {
        let slice = self.frame_left.min(MAX_SLICE);
        self.frame_left -= slice;
        self.slice_open = !self.is_frozen();
        let drained = slice.min(self.hit_freeze_timer);
        self.hit_freeze_timer -= drained;
        if !self.paused {
            self.shift(nanos(slice - drained));
        }
    }

    /// Stops ticks for `length` of wall time, on top of any freeze still draining.
    pub fn freeze(&mut self, length: Duration) {
        self.hit_freeze_timer += length;
        self.frozen_total += length;
        self.slice_open &= length.is_zero();
    }

    /// The last tick run.
    pub fn tick(&self) -> Tick {
        self.tick
    }

    /// How far time has moved toward the next tick, from 0 to 1, for drawing between ticks.
    pub fn progress(&self) -> f32 {
        (self.accumulator as f32 / WHOLE_TICK as f32).clamp(0.0, 1.0)
    }

    pub fn is_frozen(&self) -> bool {
        !self.hit_freeze_timer.is_zero()
    }

    pub fn hit_freeze_timer(&self) -> Duration {
        self.hit_freeze_timer
    }

    /// Derived from the timer, so that it cannot be left stuck at zero.
    pub fn time_dilation(&self) -> Speed {
        if self.is_frozen() { Speed::STOPPED } else { self.rates.test_speed }
    }

    /// The wall time spent frozen so far.
    pub fn drained(&self) -> Duration {
        self.frozen_total - self.hit_freeze_timer
    }

    /// How long a caller can sleep before there is a tick to run or a freeze to end.
    pub fn idle_time(&self) -> Duration {
        if self.is_frozen() {
            self.hit_freeze_timer
        } else if self.paused {
            MAX_SLICE
        } else {
            Duration::from_nanos(self.time_until(self.tick + 1, 0).max(0) as u64 + 1)
        }
    }

    /// The time until the last of the ticks that are due within `span`, if any is and no more freezes come.
    pub fn last_tick_within(&self, span: Duration) -> Option<Duration> {
        let unfrozen = span.checked_sub(self.hit_freeze_timer).filter(|_| !self.paused)?;
        let gathered = self.accumulator + i128::from(nanos(unfrozen)) * self.gain_per_nano();
        let ticks = i32::try_from(gathered / WHOLE_TICK).ok().filter(|&ticks| ticks > 0)?;
        let wait = Duration::from_nanos(self.time_until(self.tick + ticks, 0).max(0) as u64 + 1);
        Some(self.hit_freeze_timer + wait)
    }

    pub fn report(&self) -> ClockReport {
        ClockReport {
            tick: self.tick,
            progress: (self.accumulator * PROGRESS_STEPS / WHOLE_TICK).clamp(0, 255) as u8,
            hit_freeze_timer: self.hit_freeze_timer.as_secs_f32(),
            time_dilation: self.time_dilation(),
            frozen_total: WallStamp::default().plus(nanos(self.frozen_total)),
            rates: Some(self.rates).filter(|&rates| rates != Rates::NORMAL),
            paused: self.paused,
        }
    }

    /// How early an input for `tick` is, net of frozen time, as a [`Follower`](crate::Follower)
    /// wants to hear it. `stamp` came with the input, which arrived `since_frame` after the last frame.
    pub fn earliness(&self, tick: Tick, stamp: WallStamp, since_frame: Duration) -> WallStamp {
        stamp.plus(self.time_until(tick, 0) - nanos(since_frame) - nanos(self.drained()))
    }

    /// Unfrozen wall time until `progress` 64ths past `tick`; negative if that has gone by.
    pub(crate) fn time_until(&self, tick: Tick, progress: u8) -> Nanos {
        let distance = i128::from(tick.since(self.tick)) * WHOLE_TICK + gathered(progress);
        ((distance - self.accumulator) / self.gain_per_nano()).clamp(-MAX_SPAN, MAX_SPAN) as Nanos
    }

    /// How much wall time this clock is ahead of `other`, which has the same rates.
    pub(crate) fn ahead_of(&self, other: &Pacer) -> Nanos {
        other.time_until(self.tick, 0) - self.time_until(self.tick, 0)
    }

    /// Moves the clock as if `wall` more, or less, time had passed.
    pub(crate) fn shift(&mut self, wall: Nanos) {
        self.accumulator += i128::from(wall) * self.gain_per_nano();
    }

    /// Like [`Pacer::shift`], but the ticks passed over are not run and ticks can go back.
    pub(crate) fn jump(&mut self, wall: Nanos) {
        self.shift(wall);
        self.tick = self.tick + self.accumulator.div_euclid(WHOLE_TICK) as i32;
        self.accumulator = self.accumulator.rem_euclid(WHOLE_TICK);
    }

    /// Takes the reported rates, and stands `ahead` of the reported moment.
    pub(crate) fn place(&mut self, report: &ClockReport, ahead: Nanos) {
        self.rates = report.rates();
        self.tick = report.tick;
        self.accumulator = gathered(report.progress);
        self.jump(ahead);
    }

    fn gain_per_nano(&self) -> i128 {
        self.rates.product() * i128::from(self.ticks_per_second)
    }
}

fn gathered(progress: u8) -> i128 {
    i128::from(progress) * WHOLE_TICK / PROGRESS_STEPS
}
