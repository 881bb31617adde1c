use hitstop_clock::ClockReport;

/// A smaller correction is rounding.
const MIN_CORRECTION: f32 = 0.5;

/// How the link and the prediction are doing. The counts run from the start of the game.
#[derive(Clone, Copy, Debug)]
pub struct Readings {
    pub snapshots: u64,
    /// Lost, or overtaken by a newer one.
    pub snapshots_missed: u64,
    /// Snapshots of a tick for which the server did not yet have this player's input.
    pub late_inputs: u64,
    /// How often a snapshot has moved the player's ship, and how far the last time, in units.
    pub corrections: u64,
    pub last_correction: f32,
    /// How often the prediction has been started again, and the ticks that it has run in all.
    pub rewinds: u64,
    pub ticks_predicted: u64,
    /// Full snapshots received after the first.
    pub resyncs: u64,
    /// Whether this machine has lately been unable to simulate the room in time.
    pub is_too_slow: bool,
    /// From the newest snapshot.
    pub server_clock: ClockReport,
}

impl Readings {
    pub(super) fn new(server_clock: ClockReport) -> Readings {
        Readings {
            snapshots: 0,
            snapshots_missed: 0,
            late_inputs: 0,
            corrections: 0,
            last_correction: 0.0,
            rewinds: 0,
            ticks_predicted: 0,
            resyncs: 0,
            is_too_slow: false,
            server_clock,
        }
    }

    pub(super) fn note_correction(&mut self, distance: f32) {
        if distance >= MIN_CORRECTION {
            (self.corrections, self.last_correction) = (self.corrections + 1, distance);
        }
    }
}
