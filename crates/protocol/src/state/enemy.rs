//! An enemy's timers are deadlines, so that a tick need not count them down.

use bevy_ecs::bundle::Bundle;
use bevy_ecs::component::Component;
use glam::Vec2;
use hitstop_clock::Tick;
use serde::{Deserialize, Serialize};

use crate::{Angle, EnemyId, EnemyKind, ShipId, TICK_SECONDS};

#[derive(Bundle, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Enemy {
    pub id: EnemyId,
    pub species: Species,
    pub body: Body,
    pub health: Health,
    pub brain: Brain,
    pub status: Status,
    pub contacts: ShipContacts,
}

impl Enemy {
    /// From where it is after `tick` to where it is drawn, when `progress` of the next has passed.
    pub fn drawing_offset(&self, tick: Tick, progress: f32) -> Vec2 {
        let Body { push, velocity, jostle, .. } = self.body;
        let is_striking = matches!(self.brain.phase, Phase::Strike | Phase::FollowThrough);
        // At its lunge's speed it would be drawn past the end, and then spring back.
        let ends_lunge = is_striking && (tick + 1).has_reached(self.brain.until);
        // In a tight crowd the jostle changes direction each tick. Drawn ahead, that would shimmer.
        (if ends_lunge { push } else { velocity }) * progress * TICK_SECONDS
            - jostle * (1.0 - progress)
    }
}

/// Fixed at spawn.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Species {
    pub kind: EnemyKind,
    /// How many steps of growth it has had.
    pub tier: u8,
    pub rank: Rank,
    pub affixes: Affixes,
    pub radius: f32,
    pub hp_max: f32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rank {
    #[default]
    Common,
    Elite,
    /// An elite that arrives with a pack. Weapons neither push nor stun it.
    PackLeader,
}

/// A set of indices into the content's affixes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Affixes(pub u16);

impl Affixes {
    pub const CAPACITY: usize = u16::BITS as usize;

    pub fn contains(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }

    pub fn with(self, index: usize) -> Affixes {
        Affixes(self.0 | 1 << index)
    }
}

/// Steering has no inertia, so a wrong guess at a ship's place leaves an enemy little off course.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Body {
    pub position: Vec2,
    /// The velocity left from knockback.
    pub push: Vec2,
    /// Steering and push together in the last tick. Each tick works it out afresh, so it is not saved.
    #[serde(skip)]
    pub velocity: Vec2,
    /// How far its neighbours moved it in the last tick. It is not saved either.
    #[serde(skip)]
    pub jostle: Vec2,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Health {
    pub hp: f32,
    pub shield: f32,
    pub mortality: Mortality,
    /// When spawn protection ends, or for the dead, when they are removed.
    pub until: Tick,
}

impl Health {
    /// Whether it has finished dying.
    pub fn is_gone(&self, now: Tick) -> bool {
        self.mortality == Mortality::Dead && now.has_reached(self.until)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mortality {
    #[default]
    Living,
    Dead,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Brain {
    pub phase: Phase,
    /// When the phase ends. While approaching, when the next attack may begin.
    pub until: Tick,
    /// Locked at the end of the wind-up.
    pub aim: Angle,
    /// Which of its kind's attacks is under way, or comes next.
    pub attack: u8,
}

/// Passing states. Each holds until its tick.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Status {
    pub stunned_until: Tick,
    /// A boss's immunity window.
    pub immune_until: Tick,
    pub shredded_until: Tick,
    pub shred_stacks: u8,
    /// Its shell stops nothing until then.
    pub cracked_until: Tick,
    /// Whether it has called for help, which it does once.
    pub has_summoned: bool,
}

impl Status {
    pub fn clear(now: Tick) -> Status {
        Status {
            stunned_until: now,
            immune_until: now,
            shredded_until: now,
            cracked_until: now,
            ..Status::default()
        }
    }
}

/// The cycle of a telegraphed attack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Phase {
    #[default]
    Approach,
    WindUp,
    Strike,
    /// The rest of a lunge that has had its one hit.
    FollowThrough,
    Recover,
    /// Neither moves nor attacks, ever.
    Inert,
}

/// The ship contact cooldowns: until when each ship that touched this enemy passes through it.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ShipContacts(pub Vec<(ShipId, Tick)>);
