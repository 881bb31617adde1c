//! The real game: levels that a director fills, events, bosses, a route, loot, and a victory or a defeat.

mod bosses;
mod director;
mod ending;
mod events;
mod hazards;
mod levels;
mod props;
mod route;
mod squad_size;

use bevy_ecs::prelude::*;

pub(crate) use self::director::Director;
pub use self::ending::COUNTDOWN_SECONDS;
pub(crate) use self::ending::end;
pub(crate) use self::levels::{pace, usual_level_ups};
use super::Mode;
use crate::loot;
use crate::setting::ModeRules;

pub(super) fn mode() -> Mode {
    Mode {
        rules: ModeRules { has_levels: true, ..ModeRules::default() },
        prepare: squad_size::follow_squad_size.into_configs(),
        drop_loot: (events::judge_event, loot::drop_loot).chain(),
        spawn: (bosses::summon_boss, director::direct, events::send_enemies).chain(),
        advance: (
            props::place_landmarks,
            props::scatter_props,
            hazards::lay_hazards,
            events::begin_event,
            levels::advance_level,
        )
            .chain(),
        judge: ending::judge_run.into_configs(),
    }
}
