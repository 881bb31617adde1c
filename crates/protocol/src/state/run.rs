use bevy_ecs::resource::Resource;
use glam::Vec2;
use hitstop_clock::Tick;
use serde::{Deserialize, Serialize};

use crate::{BossKind, Difficulty, EventKind, SectorKind, ShipSet};

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub plan: RunPlan,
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
    /// How many times an endless run has passed its last level.
    pub lap: u8,
    /// `None` for the arena that a room opens with, which follows from its seed.
    pub arena: Option<ArenaPlan>,
    /// `None` until the first vote.
    pub sector: Option<SectorKind>,
    pub vote: Option<Vote>,
    pub event: Option<EventProgress>,
}

/// What stays fixed for one run.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunPlan {
    pub seed: u64,
    pub difficulty: Difficulty,
    pub danger: u8,
    pub is_endless: bool,
}

/// How far a run has come at the start of a level. The default is its beginning.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunPoint {
    /// Into the content's levels.
    pub level: u8,
    pub lap: u8,
    /// `None` draws one, if the level has any.
    pub boss: Option<BossKind>,
    pub sector: Option<SectorKind>,
    /// `None` takes it from the run's seed.
    pub arena_seed: Option<u32>,
    pub level_ups: u16,
    pub xp: u32,
    pub bosses_fallen: u8,
    /// One bit for each kind that is not drawn again until all have been.
    pub events_seen: u32,
    pub sectors_seen: u32,
}

/// All that an arena's walls and asteroids follow from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ArenaPlan {
    pub seed: u32,
    /// From the centre to each wall.
    pub half_size: u16,
    /// The percentage of its plots that hold an asteroid.
    pub rocks: u8,
    /// The least and the greatest radius of one.
    pub radii: [u8; 2],
}

/// The squad is choosing its next sector.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Vote {
    /// The first wins a tie.
    pub options: [SectorKind; 2],
    pub until: Tick,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct EventProgress {
    pub kind: EventKind,
    pub began: Tick,
    /// Of a ring or a beacon.
    pub centre: Vec2,
    /// The ticks for which a beacon has been held.
    pub held: u16,
    /// When it ended, and whether the squad won it. It is kept for a moment, to be shown.
    pub result: Option<(Tick, bool)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum RunPhase {
    /// Nothing moves until the run is started.
    #[default]
    Gathering,
    /// `from` is announced ahead, so that clients predict the first ticks too.
    Fighting { from: Tick },
    /// A public room starts its next run at `until`. An endless run is a victory once it has had a lap.
    Ended { victory: bool, until: Tick },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LevelProgress {
    /// Into the content's levels.
    pub index: u8,
    pub began: Tick,
    /// Drawn from the level's pool.
    pub boss: Option<BossKind>,
    /// Once its boss has fallen, the level runs on in slow motion until this tick, and then through any vote.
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

    /// `None` once it has a result.
    pub fn running_event(&self) -> Option<EventProgress> {
        self.event.filter(|event| event.result.is_none())
    }

    pub fn is_fighting(&self, now: Tick) -> bool {
        matches!(self.phase, RunPhase::Fighting { from } if now.has_reached(from))
    }
}
