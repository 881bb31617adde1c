use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::WallStamp;
use crate::wall::{Nanos, millis};

/// About four seconds of reports.
const WINDOW: usize = 120;
/// How many of the latest arrivals in the window are ignored, so that one spike does not add lag.
const OUTLIERS: usize = 1;
const SAFETY: Nanos = millis(4);
/// Stands in for the loss and jitter that a short window has not seen yet.
const EARLY_SAFETY: Nanos = millis(25);
/// Errors past this are corrected at once, and smaller ones by a change of rate.
const JUMP_ERROR: Nanos = millis(200);
const SETTLING_TIME: Nanos = millis(250);
const MAX_TRIM_PERCENT: Nanos = 20;

/// Decides how far to move a client's clock, so that its inputs arrive just in time.
///
/// Inputs are stamped net of the trim, and the server's reports inherit that. A report therefore
/// stays true after later corrections, and the delay in hearing it cannot make the clock oscillate.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Lead {
    trim: Nanos,
    reports: VecDeque<WallStamp>,
    /// How much further ahead the clock should be.
    error: Nanos,
}

impl Lead {
    /// The sum of all corrections so far.
    pub fn trim(&self) -> Nanos {
        self.trim
    }

    pub fn forget(&mut self) {
        self.reports.clear();
        self.error = 0;
    }

    /// Takes a report of how early an input was. Returns a jump, if the clock is far out.
    pub fn hear(&mut self, report: WallStamp) -> Option<Nanos> {
        if self.margin(report) > 2 * JUMP_ERROR {
            // The server lost time, so what it said before no longer holds.
            self.reports.clear();
        }
        if self.reports.len() == WINDOW {
            self.reports.pop_front();
        }
        self.reports.push_back(report);

        let mut margins: Vec<Nanos> = self.reports.iter().map(|&r| self.margin(r)).collect();
        let unseen = (WINDOW - margins.len()) as Nanos;
        let rank = OUTLIERS.min(margins.len() - 1);
        let tightest = *margins.select_nth_unstable(rank).1;
        self.error = SAFETY + EARLY_SAFETY * unseen / WINDOW as Nanos - tightest;
        (self.error.abs() > JUMP_ERROR).then(|| self.correct(self.error))
    }

    /// The correction to make in a frame of this length.
    pub fn steer(&mut self, elapsed: Nanos) -> Nanos {
        let elapsed = elapsed.min(SETTLING_TIME);
        let limit = elapsed * MAX_TRIM_PERCENT / 100;
        self.correct((self.error * elapsed / SETTLING_TIME).clamp(-limit, limit))
    }

    fn correct(&mut self, by: Nanos) -> Nanos {
        self.trim = self.trim.wrapping_add(by);
        self.error -= by;
        by
    }

    /// How early that input would have been, had the present trim been in force.
    fn margin(&self, report: WallStamp) -> Nanos {
        report.plus(self.trim).since(WallStamp::default())
    }
}
