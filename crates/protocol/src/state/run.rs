use bevy_ecs::resource::Resource;
use hitstop_clock::Tick;
use serde::{Deserialize, Serialize};

use crate::ShipSet;

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub phase: RunPhase,
    pub seats: ShipSet,
    /// `None` in a mode without levels.
    pub level: Option<LevelProgress>,
    /// The level-ups that the squad has earned.
    pub level_ups: u16,
    /// Toward the next level-up, as a lone ship would count it, so that its share of the bar does not
    /// depend on how many ships there are now.
    pub xp: u32,
    pub xp_thousandths: u16,
    /// How many bosses have fallen. Each leaves a repair and an artifact box for every ship.
    pub bosses_fallen: u8,
    /// A ship that is not wrecked is out of the fight and expected back, so the run cannot be lost.
    pub awaits_ship: bool,
    pub boss: BossPool,
    /// Ticks until any champion can be hurt again.
    pub champion_guard: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum RunPhase {
    /// Nothing moves until the run is started.
    #[default]
    Gathering,
    /// `from` is announced ahead, so that clients predict the first ticks too.
    Fighting { from: Tick },
    /// A new run follows.
    Ended { victory: bool, until: Tick },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LevelProgress {
    /// Into the content's levels.
    pub index: u8,
    pub began: Tick,
    /// Once its boss has fallen, the level runs on in slow motion until this tick.
    pub cinematic_until: Option<Tick>,
}

/// The living bodies that share a boss's health bar, and the anchors that guard them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct BossPool {
    pub hp: u32,
    pub hp_max: u32,
    pub sharers: u8,
    pub anchors: u8,
}

impl Run {
    /// For the rules of a mode that has levels.
    pub fn progress(&self) -> LevelProgress {
        self.level.unwrap_or_default()
    }

    pub fn is_fighting(&self, now: Tick) -> bool {
        matches!(self.phase, RunPhase::Fighting { from } if now.has_reached(from))
    }
}
