use hitstop_clock::Tick;

pub const TICKS_PER_SECOND: u32 = 60;
pub const TICK_SECONDS: f32 = 1.0 / TICKS_PER_SECOND as f32;

/// The whole number of ticks nearest to a span of sim time.
pub const fn ticks(seconds: f32) -> u16 {
    (seconds * TICKS_PER_SECOND as f32 + 0.5) as u16
}

/// Adds sim time to a tick.
pub trait AfterSeconds {
    /// The deadline `seconds` of sim time after this tick.
    fn after_seconds(self, seconds: f32) -> Tick;
}

impl AfterSeconds for Tick {
    fn after_seconds(self, seconds: f32) -> Tick {
        self + i32::from(ticks(seconds))
    }
}
