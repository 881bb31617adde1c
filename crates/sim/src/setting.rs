//! What every system may read: the tick, and all that is fixed for a room's life.

use std::ops::Deref;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use hitstop_clock::Tick;
use hitstop_protocol::state::{LevelProgress, Run, RunPhase};
use hitstop_protocol::{RoomRules, TICK_SECONDS};
use serde::{Deserialize, Serialize};

use crate::content::Admissible;
use crate::{Content, Terrain};

/// The tick being run, or between ticks, the last one run.
#[derive(Resource, Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Now(pub Tick);

impl Admissible for Now {
    fn is_admissible(&self, _: &Content) -> bool {
        true
    }
}

/// Where the rules that all game modes share depend on the mode.
#[derive(Clone, Copy, Debug, Default)]
pub struct ModeRules {
    /// A run has levels, and is lost when every ship is a wreck.
    pub has_levels: bool,
    /// A ship that runs out of hull is repaired at once.
    pub repairs_ships: bool,
    /// Enemies can appear in a player's view.
    pub spawns_in_view: bool,
    /// How many enemies there usually are, when no level says.
    pub usual_enemies: usize,
}

/// All that is fixed for a room's life.
#[derive(Resource, Clone)]
pub(crate) struct Setting {
    pub content: Arc<Content>,
    pub rules: RoomRules,
    pub mode: ModeRules,
    pub terrain: Arc<Terrain>,
}

impl Setting {
    /// A fresh run for the seats of `last`, with `from` as its first tick.
    pub fn new_run(&self, last: &Run, from: Tick) -> Run {
        let level =
            self.mode.has_levels.then_some(LevelProgress { began: from, ..Default::default() });
        Run { phase: RunPhase::Fighting { from }, seats: last.seats, level, ..Run::default() }
    }

    /// The tier of the enemies that arrive now.
    pub fn present_tier(&self, run: &Run, now: Tick) -> u8 {
        run.level.map_or(0, |level| {
            let seconds = now.since(level.began) as f32 * TICK_SECONDS;
            self.director.tier(&self[level], seconds, run.seats.count(), self.rules.difficulty)
        })
    }
}

impl Deref for Setting {
    type Target = Content;

    fn deref(&self) -> &Content {
        &self.content
    }
}
