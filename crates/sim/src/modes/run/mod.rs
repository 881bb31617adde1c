//! The real game: levels that a director fills, bosses, loot, and a victory or a defeat.

mod bosses;
mod director;
mod ending;
mod levels;
mod props;
mod squad_size;

use bevy_ecs::prelude::*;

pub(crate) use self::director::Director;
pub use self::ending::COUNTDOWN_SECONDS;
pub(crate) use self::levels::{pace, usual_level_ups};
use super::Mode;
use crate::loot;
use crate::setting::ModeRules;

pub(super) fn mode() -> Mode {
    Mode {
        rules: ModeRules { has_levels: true, ..ModeRules::default() },
        prepare: squad_size::follow_squad_size.into_configs(),
        drop_loot: loot::drop_loot.into_configs(),
        spawn: (bosses::summon_boss, director::direct).chain(),
        advance: (props::scatter_props, levels::advance_level).chain(),
        judge: ending::judge_run.into_configs(),
    }
}
