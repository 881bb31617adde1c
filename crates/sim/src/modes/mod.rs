//! The game modes. Each says what it adds to the tick that they share.

mod empty;
mod horde;
pub(crate) mod run;

use bevy_ecs::schedule::ScheduleConfigs;
use bevy_ecs::system::ScheduleSystem;
use hitstop_protocol::GameMode;

use crate::setting::ModeRules;

pub(crate) type Systems = ScheduleConfigs<ScheduleSystem>;

/// `tick.rs` shows where each of these systems runs.
pub(crate) struct Mode {
    pub rules: ModeRules,
    pub prepare: Systems,
    pub drop_loot: Systems,
    pub spawn: Systems,
    pub advance: Systems,
    /// Runs in every tick, fighting or not.
    pub judge: Systems,
}

impl Mode {
    pub fn new(mode: GameMode) -> Mode {
        match mode {
            GameMode::Empty => empty::mode(),
            GameMode::Run => run::mode(),
            GameMode::Horde(size) => horde::mode(size),
        }
    }
}
