//! What every system may read: the tick, and all that is fixed for a room's life.

use std::ops::Deref;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use hitstop_clock::Tick;
use hitstop_protocol::state::{ArenaPlan, LevelProgress, Run, RunPhase};
use hitstop_protocol::{RoomRules, TICK_SECONDS};
use serde::{Deserialize, Serialize};

use crate::content::Admissible;
use crate::{Content, Dice, Terrain};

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
    /// A launched body launches no others. In a dense crowd of frail enemies, one ram would clear the view.
    pub stops_relaunches: bool,
    /// How many enemies there usually are, when no level says.
    pub usual_enemies: usize,
}

/// What a run decides by lot. Each has dice of its own, so that no draw changes another.
#[derive(Clone, Copy)]
pub(crate) enum Draw {
    Arena,
    Boss,
    Sectors,
    Event,
    Hazard,
    Landmarks,
}

/// All that is fixed for a room's life, and the terrain that the run's plan gives.
#[derive(Resource, Clone)]
pub(crate) struct Setting {
    pub content: Arc<Content>,
    pub rules: RoomRules,
    pub mode: ModeRules,
    pub terrain: Arc<Terrain>,
    /// What `terrain` was made from.
    pub arena: Option<ArenaPlan>,
}

impl Setting {
    /// A fresh run for the seats of `last`, with `from` as its first tick.
    pub fn new_run(&self, last: &Run, from: Tick) -> Run {
        let is_first = last.phase == RunPhase::Gathering;
        let number = last.number.wrapping_add((!is_first).into());
        let mut run =
            Run { phase: RunPhase::Fighting { from }, seats: last.seats, number, ..Run::default() };
        run.level = self.mode.has_levels.then(|| self.new_level(&run, 0, from));
        run.arena = self.new_arena(&run, Terrain::USUAL).filter(|_| !is_first);
        run
    }

    /// `None` in a room without walls.
    pub fn new_arena(&self, run: &Run, plan: ArenaPlan) -> Option<ArenaPlan> {
        let seed = (self.dice(run, Draw::Arena, 0).fraction() * 1e7) as u32;
        self.rules.arena.then_some(ArenaPlan { seed, ..plan })
    }

    pub fn new_level(&self, run: &Run, index: u8, began: Tick) -> LevelProgress {
        let level = &self.levels[usize::from(index)];
        let pool = level.boss.iter().chain(&level.other_bosses).map(|name| (name, 1.0));
        let drawn = self.dice(run, Draw::Boss, index.into()).pick(pool);
        let boss = drawn.and_then(|name| self.boss_named(name));
        LevelProgress { index, began, boss, cinematic_until: None }
    }

    /// `turn` tells apart the draws of one kind in a level.
    pub fn dice(&self, run: &Run, draw: Draw, turn: u32) -> Dice {
        let subject =
            u32::from(run.number) << 16 | u32::from(run.progress().index) << 8 | draw as u32;
        Dice::new(self.rules.seed.rotate_left(17), subject, Tick(turn))
    }

    /// What multiplies the damage of an event or a sector now.
    pub fn hazard_strength(&self, run: &Run, now: Tick) -> f32 {
        1.0 + self.enemy_rules.damage_growth * f32::from(self.present_tier(run, now))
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
