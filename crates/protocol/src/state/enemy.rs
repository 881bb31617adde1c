//! An enemy's timers are deadlines, so that its state holds still between events and needs no resending.

use bevy_ecs::bundle::Bundle;
use bevy_ecs::component::Component;
use glam::Vec2;
use hitstop_clock::Tick;
use serde::Serialize;

use crate::{Angle, EnemyId, EnemyKind, ShipId};

#[derive(Bundle, Clone, Debug, Default, PartialEq, Serialize)]
pub struct Enemy {
    pub id: EnemyId,
    pub species: Species,
    pub body: Body,
    pub health: Health,
    pub brain: Brain,
    pub contacts: ShipContacts,
}

/// Fixed at spawn.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Species {
    pub kind: EnemyKind,
    /// How many steps of growth its damage has had.
    pub tier: u8,
    pub radius: f32,
    pub hp_max: f32,
}

/// Steering has no inertia, so a position is nearly all that a client needs to move an enemy.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Body {
    pub position: Vec2,
    /// The velocity left from knockback.
    pub push: Vec2,
    /// Steering and push together in the last tick. Worked out afresh each tick, so never sent.
    pub velocity: Vec2,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Health {
    pub hp: f32,
    pub mortality: Mortality,
    /// When spawn protection ends, or for the dead, when they are removed.
    pub until: Tick,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Mortality {
    #[default]
    Living,
    Dead,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Brain {
    pub phase: Phase,
    /// When the phase ends. While approaching, when the next attack may begin.
    pub until: Tick,
    /// Locked at the end of the wind-up.
    pub aim: Angle,
}

/// The cycle of a telegraphed attack.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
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
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize)]
pub struct ShipContacts(pub Vec<(ShipId, Tick)>);
