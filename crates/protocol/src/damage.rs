use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantNames};

use crate::{Angle, ArtifactKind, EnemyId, EnemyKind, ShipId, WeaponKind};

/// The nature of a ship's damage. It selects reactions and never changes the number.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum DamageTag {
    #[default]
    Bullet,
    Energy,
    Bomb,
    Fire,
    Ram,
    /// Passes through enemy shields.
    True,
}

/// A ship's hit on an enemy, as it enters the enemy damage chain.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct EnemyHit {
    pub ship: ShipId,
    pub amount: f32,
    pub tag: DamageTag,
    pub kind: HitKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum HitKind {
    /// A weapon's direct hit: the only kind that pushes and stuns.
    Weapon(WeaponKind),
    /// What a weapon's hit sets off around it.
    Splash(WeaponKind),
    /// A ram, or a body that a ram launched.
    Ram,
    Warp,
    Artifact(ArtifactKind),
    /// The ship's own doing in any other way: an ability, a passive or a flame zone.
    Ship,
    /// Not the ship's own doing, though it is credited with the kill. Boss bodies ignore it.
    Environment,
}

/// The trace of one weapon's hit, direct or splash.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct WeaponHitRecord {
    pub ship: ShipId,
    pub weapon: WeaponKind,
    pub enemy: EnemyId,
    pub amount: f32,
    /// The shield and health that the enemy lost: none if it was immune, and no overkill.
    pub dealt: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DamageSource {
    Bullet(EnemyKind),
    Blast(EnemyKind),
    Slam(EnemyKind),
    Zone(EnemyKind),
    Affix(EnemyKind),
    /// An event's or a sector's.
    Hazard,
    Script,
}

/// A hit on a ship, as it enters the player damage chain.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PlayerHit {
    pub amount: f32,
    /// Multiplies the damage if it lands on the hull.
    pub hull_multiplier: f32,
    /// From the ship toward the hit.
    pub angle: Angle,
    pub source: DamageSource,
}

impl PlayerHit {
    pub fn new(amount: f32, angle: Angle, source: DamageSource) -> PlayerHit {
        PlayerHit { amount, hull_multiplier: 1.0, angle, source }
    }
}

/// Where the player damage chain ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DamageOutcome {
    Invulnerable,
    /// The ship was down already.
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
