//! Whether a thread keeps up with its rooms, and what to give up when it does not.

use std::time::{Duration, Instant};

const WINDOW: Duration = Duration::from_secs(1);
/// A window is bad when more than this share of its ticks overran.
const OVERRUN_SHARE: f32 = 0.05;
/// It is easy when it is not bad and the thread worked for less than this share of it. The rest is
/// room for the snapshots that come back.
const EASY_LOAD: f32 = 0.65;
const BAD_WINDOWS: u8 = 2;
const EASY_WINDOWS: u8 = 4;
/// The lowest rate is one snapshot in this many: ten a second.
const MAX_STRIDE: u32 = 3;

/// One room's update, as the thread that ran it measured it.
#[derive(Clone, Copy, Debug)]
pub struct Work {
    pub ticks: u32,
    /// Those that ended more than a tick's length after they were due.
    pub overruns: u32,
    pub took: Duration,
}

pub(crate) struct OverloadMonitor {
    began: Instant,
    sum: Work,
    /// Each counts windows in a row.
    bad_windows: u8,
    easy_windows: u8,
    stride: u32,
}

const NO_WORK: Work = Work { ticks: 0, overruns: 0, took: Duration::ZERO };

impl OverloadMonitor {
    pub fn new(now: Instant) -> OverloadMonitor {
        OverloadMonitor { began: now, sum: NO_WORK, bad_windows: 0, easy_windows: 0, stride: 1 }
    }

    pub fn note(&mut self, work: Work) {
        self.sum.ticks += work.ticks;
        self.sum.overruns += work.overruns;
        self.sum.took += work.took;
    }

    /// Judges the window, if it is over. Returns whether that changed the stride.
    pub fn update(&mut self, now: Instant) -> bool {
        let (length, Work { ticks, overruns, took }) = (now - self.began, self.sum);
        if length < WINDOW {
            return false;
        }
        (self.began, self.sum) = (now, NO_WORK);
        let is_bad = overruns as f32 > OVERRUN_SHARE * ticks as f32;
        let is_easy = !is_bad && took < length.mul_f32(EASY_LOAD);
        self.bad_windows = if is_bad { self.bad_windows + 1 } else { 0 };
        self.easy_windows = if is_easy { self.easy_windows + 1 } else { 0 };

        let before = self.stride;
        if self.bad_windows == BAD_WINDOWS {
            (self.stride, self.bad_windows) = (MAX_STRIDE.min(before + 1), 0);
        } else if self.easy_windows == EASY_WINDOWS {
            (self.stride, self.easy_windows) = (1.max(before - 1), 0);
        }
        self.stride != before
    }

    /// One snapshot in so many is built.
    pub fn stride(&self) -> u32 {
        self.stride
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn strides(windows: &[(u32, u64)]) -> Vec<u32> {
        let mut now = Instant::now();
        let mut overload = OverloadMonitor::new(now);
        let judge = |&(overruns, millis): &(u32, u64)| {
            overload.note(Work { ticks: 100, overruns, took: Duration::from_millis(millis) });
            now += WINDOW;
            overload.update(now);
            overload.stride()
        };
        windows.iter().map(judge).collect()
    }

    #[test]
    fn a_hiccup_costs_nothing() {
        assert_eq!(strides(&[(90, 900), (0, 900), (90, 900), (5, 900)]), [1; 4]);
    }

    #[test]
    fn sustained_overruns_thin_the_snapshots_until_there_is_room_for_them_again() {
        let windows = [[(50, 990); 6].as_slice(), &[(0, 800); 5], &[(0, 300); 8]].concat();
        assert_eq!(strides(&windows), [1, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 3, 2, 2, 2, 2, 1]);
    }
}
