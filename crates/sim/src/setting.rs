//! What every system may read: the tick, and all that is fixed for a room's life.

use std::ops::Deref;
use std::sync::Arc;

use bevy_ecs::prelude::*;
use hitstop_clock::Tick;
use hitstop_protocol::state::{ArenaPlan, LevelProgress, Run};
use hitstop_protocol::{RoomRules, TICK_SECONDS};
use serde::{Deserialize, Serialize};

use crate::content::Admissible;
use crate::{Content, Dice, HARSHNESS_PER_DANGER, Terrain};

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
        let subject = u32::from(run.lap) << 16 | u32::from(run.progress().index) << 8 | draw as u32;
        Dice::new(run.plan.seed.rotate_left(17), subject, Tick(turn))
    }

    /// What multiplies the damage of an event or a sector now.
    pub fn hazard_strength(&self, run: &Run, now: Tick) -> f32 {
        1.0 + self.enemy_rules.damage_growth * f32::from(self.present_tier(run, now))
    }

    /// The tier of the enemies that arrive now.
    pub fn present_tier(&self, run: &Run, now: Tick) -> u8 {
        run.level.map_or(0, |level| {
            let seconds = now.since(level.began) as f32 * TICK_SECONDS;
            self.tier(run, seconds, run.seats.count())
        })
    }

    /// So far into the run's level. It goes on rising after the level's `seconds`, so that a boss cannot be
    /// outwaited. A squad can revive its own, so it faces higher tiers than a lone ship.
    pub fn tier(&self, run: &Run, seconds: f32, squad_size: u8) -> u8 {
        let level = &self[run.progress()];
        let alone = level.tiers[0] + (level.tiers[1] - level.tiers[0]) * seconds / level.seconds;
        let company =
            1.0 + self.director.squad_tiers * (1.0 - f32::from(squad_size.max(1)).recip());
        let laps = f32::from(run.lap) * self.tiers_per_lap();
        ((alone + laps) * company * self.harshness(run)) as u8
    }

    /// What multiplies tiers and bosses' health.
    pub fn harshness(&self, run: &Run) -> f32 {
        self.director.harshness(run.plan.difficulty)
            + HARSHNESS_PER_DANGER * f32::from(run.plan.danger)
    }

    /// Where each later lap of an endless run begins. The first third of a run is too quiet to repeat.
    pub fn first_level_of_lap(&self) -> u8 {
        (self.levels.len() / 3) as u8
    }

    /// So that a lap begins where the last one ended.
    fn tiers_per_lap(&self) -> f32 {
        let first = &self.levels[usize::from(self.first_level_of_lap())];
        self.levels.last().map_or(0.0, |last| last.tiers[1] - first.tiers[0]).max(1.0)
    }
}

impl Deref for Setting {
    type Target = Content;

    fn deref(&self) -> &Content {
        &self.content
    }
}
