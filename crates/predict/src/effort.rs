use std::time::Duration;

use hitstop_sim::Sim;

/// The limit on a frame's simulation: about fifty ticks of 10,000 enemies, or a tenth of a second.
const MAX_IN_A_FRAME: usize = 100_000_000;
/// A frame this long, with this much simulation in it, is slow because of the simulation.
const SLOW_FRAME: Duration = Duration::from_millis(100);
const HEAVY_FRAME: usize = MAX_IN_A_FRAME / 10;
/// How long such frames must outweigh the others before the player is told.
const WARN_AFTER: Duration = Duration::from_secs(2);

/// The simulation done in one frame. A server chooses both what a tick costs and how many are due, so
/// without a limit it could hold a client in one frame for hours.
#[derive(Default)]
pub(crate) struct Effort {
    spent: usize,
    strained_for: Duration,
}

impl Effort {
    /// Judges the frame that has just ended, which took `elapsed`.
    pub fn begin_frame(&mut self, elapsed: Duration) {
        let was_strained = self.is_spent() || self.spent >= HEAVY_FRAME && elapsed >= SLOW_FRAME;
        self.strained_for = match was_strained {
            true => (self.strained_for + elapsed.min(WARN_AFTER / 4)).min(2 * WARN_AFTER),
            false => self.strained_for.saturating_sub(elapsed),
        };
        self.spent = 0;
    }

    pub fn is_spent(&self) -> bool {
        self.spent >= MAX_IN_A_FRAME
    }

    /// Counts a tick of `sim`, or anything else that walks its whole world.
    pub fn count(&mut self, sim: &Sim) {
        self.spent += sim.effort();
    }

    pub fn is_too_slow(&self) -> bool {
        self.strained_for >= WARN_AFTER
    }
}
