//! A ship's timers count ticks down or up, which keeps most of them to a byte on the wire.

use bevy_ecs::bundle::Bundle;
use bevy_ecs::component::Component;
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::Build;
use crate::{Angle, Controls, EnemyId, FreezeBucket, Presses, ShipId};

#[derive(Bundle, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ship {
    pub id: ShipId,
    pub build: Build,
    pub controls: Controls,
    pub flight: Flight,
    pub vitals: Vitals,
    pub guns: Guns,
    pub tally: Tally,
    pub record: Record,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Flight {
    pub position: Vec2,
    pub velocity: Vec2,
    pub heading: Angle,
    pub boost_left: u16,
    pub boost_cooldown: u16,
    /// Of the ship's ability, which is a warp unless its class has another.
    pub warp_cooldown: u16,
    /// The presses that have had their effect.
    pub acted_on: Presses,
    /// An asteroid or a wall pushed on it in the last tick. Only a new contact bounces.
    pub is_touching: bool,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Vitals {
    pub hp: f32,
    pub shield: f32,
    pub life: Life,
    pub invulnerable_left: u16,
    /// How long the present invulnerability has lasted without a break.
    pub invulnerable_for: u16,
    /// Ticks since the last damage, while the shield is not full.
    pub undamaged_for: u16,
    pub star_power_left: u16,
    pub defiance_tokens: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Life {
    #[default]
    Flying,
    /// Down, with a Death Defiance token spent: it returns on a press, or when `left` runs out.
    Defying { left: u16 },
    /// `tended_for` counts the ticks that a teammate has stayed beside it.
    Wrecked { tended_for: u16 },
}

impl Vitals {
    pub fn is_flying(&self) -> bool {
        self.life == Life::Flying
    }
}

#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Guns {
    /// Ticks until each of the build's weapons can fire.
    pub cooldowns: Vec<u16>,
    /// Ticks until each of the build's artifacts can trigger.
    pub artifact_cooldowns: Vec<u16>,
    pub passive_cooldown: u16,
}

/// A ship's kills, and its claim on hit-stop.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub kills: u32,
    pub streak: u32,
    pub streak_left: u8,
    /// Kills in each tick of the combo window, this tick first.
    pub recent_kills: [u8; 6],
    pub combo_cooldown: u8,
    pub freeze_bucket: FreezeBucket,
    /// The last enemy that outlived its ram, and the ticks in which a teammate's ram makes a pincer.
    pub last_ram: Option<(EnemyId, u8)>,
}

impl Default for Tally {
    fn default() -> Self {
        Tally {
            kills: 0,
            streak: 0,
            streak_left: 0,
            recent_kills: [0; 6],
            combo_cooldown: 0,
            freeze_bucket: FreezeBucket::FULL,
            last_ram: None,
        }
    }
}

/// A player's statistics for one run.
#[derive(Component, Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub kills: u32,
    pub elite_kills: u32,
    pub damage_dealt: f64,
    pub damage_taken: f64,
    pub best_streak: u32,
    /// As a share of the full hull.
    pub lowest_hull: f32,
    pub defiances_used: u32,
}

impl Default for Record {
    fn default() -> Self {
        Record {
            kills: 0,
            elite_kills: 0,
            damage_dealt: 0.0,
            damage_taken: 0.0,
            best_streak: 0,
            lowest_hull: 1.0,
            defiances_used: 0,
        }
    }
}
