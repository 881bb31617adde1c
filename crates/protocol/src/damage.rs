use serde::{Deserialize, Serialize};

use crate::{Angle, EnemyKind, ShipId};

/// The nature of a ship's damage. It selects reactions and never changes the number.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DamageTag {
    #[default]
    Bullet,
    Energy,
    Bomb,
    Fire,
    Ram,
}

/// A ship's hit on an enemy, as it enters the enemy damage chain.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct EnemyHit {
    pub ship: ShipId,
    pub amount: f32,
    pub tag: DamageTag,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DamageSource {
    Bullet(EnemyKind),
    Blast(EnemyKind),
    Slam(EnemyKind),
    Script,
}

/// A hit on a ship, as it enters the player damage chain.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayerHit {
    pub amount: f32,
    /// From the ship toward the hit.
    pub angle: Angle,
    pub source: DamageSource,
}

/// Where the player damage chain ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DamageOutcome {
    Invulnerable,
    /// The ship was a wreck already.
    AlreadyDown,
    /// Reduced to nothing, though the ship was still pushed.
    Nullified,
    Shield,
    ShieldBreak,
    Hull,
    Destroyed,
}

/// The trace of one call to the player damage chain. Stages that were not reached hold their
/// neutral values, so the record shows which stage zeroed a hit.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct DamageRecord {
    pub ship: ShipId,
    pub hit: PlayerHit,
    pub armor_factor: f32,
    pub threshold_factor: f32,
    pub final_damage: f32,
    pub knockback: f32,
    pub outcome: DamageOutcome,
    pub shield_after: f32,
    pub hp_after: f32,
}
