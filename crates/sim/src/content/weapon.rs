use hitstop_protocol::DamageTag;
use hitstop_protocol::state::{Bonus, Bonuses};
use serde::Deserialize;

use super::WeaponMode;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WeaponRules {
    pub damage_multiplier: f32,
    pub top_level: u8,
    pub damage_growth: f32,
    pub rate_growth: f32,
    pub shred: Shred,
    pub chain_explosion_radius: f32,
    /// Whether weapons aim at a boss or an elite in range before the nearest enemy.
    #[serde(default)]
    pub prefers_elites: bool,
    /// The level that two weapons need to fuse. Without it, the top level.
    fusion_level: Option<u8>,
}

impl WeaponRules {
    pub fn fusion_level(&self) -> u8 {
        self.fusion_level.unwrap_or(u8::MAX).min(self.top_level)
    }

    /// Of one hit, with the ship's bonus and the global multiplier.
    pub fn damage(&self, weapon: &WeaponSpec, level: u8, bonuses: &Bonuses) -> f32 {
        weapon.damage
            * (1.0 + self.damage_growth * f32::from(level.saturating_sub(1)))
            * bonuses.factor(Bonus::Damage)
            * self.damage_multiplier
    }

    /// The seconds between two volleys.
    pub fn cooldown(&self, weapon: &WeaponSpec, level: u8, bonuses: &Bonuses) -> f32 {
        let growth = 1.0 + self.rate_growth * f32::from(level.saturating_sub(1));
        weapon.cooldown / (growth * bonuses.factor(Bonus::FireRate))
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shred {
    pub per_stack: f32,
    pub most_stacks: u8,
    pub seconds: f32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WeaponSpec {
    pub name: String,
    pub blurb: String,
    /// The built-in weapons that it looks and sounds like.
    pub look: Option<String>,
    pub sound: Option<String>,
    /// Makes it a fusion: it is offered only in exchange for two weapons with these tags.
    pub fuses: Option<[DamageTag; 2]>,
    /// Kills report this tag. A hit reports both.
    pub tag: DamageTag,
    pub secondary_tag: Option<DamageTag>,
    pub damage: f32,
    pub cooldown: f32,
    /// How far away it acquires a target.
    pub range: f32,
    pub shots: Option<u8>,
    /// The levels at which it gains a shot.
    #[serde(default)]
    pub more_at: Vec<u8>,
    /// The angle between one shot and the next.
    #[serde(default)]
    pub spread: f32,
    /// Others this near a hit take part of its damage.
    pub blast_radius: Option<f32>,
    #[serde(default)]
    pub shreds: bool,
    pub echo: Option<Echo>,
    #[serde(default)]
    pub aim: Aim,
    pub splits: Option<Splits>,
    pub forks: Option<Forks>,
    /// The speed at which a hit draws its enemy toward the shot.
    #[serde(default)]
    pub pull: f32,
    /// How far a hit shakes its player's camera.
    hit_shake: Option<f32>,
    pub mode: WeaponMode,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aim {
    #[default]
    Target,
    Nose,
    /// Round and round, whatever is there.
    Spin,
}

/// The fragments that a shot's first hit sends all around.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Splits {
    pub count: u8,
    /// Of the weapon's damage.
    pub share: f32,
    pub travel: f32,
}

/// The lightning that leaps from each hit to the nearest other enemy.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Forks {
    pub share: f32,
    pub range: f32,
}

/// The flame zone that a shot's first hit leaves.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Echo {
    /// Of the weapon's damage, each second.
    pub share: f32,
    pub radius: f32,
    pub seconds: f32,
}

impl WeaponSpec {
    pub fn hit_shake(&self) -> f32 {
        self.hit_shake.unwrap_or(match self.tag {
            DamageTag::Bomb => 2.6,
            DamageTag::True | DamageTag::Ram => 1.8,
            DamageTag::Energy | DamageTag::Fire => 1.1,
            DamageTag::Bullet => 0.7,
        })
    }

    /// The tag by which it fuses. One that only says how it hits gives way to the secondary.
    pub fn family(&self) -> DamageTag {
        match (self.tag, self.secondary_tag) {
            (DamageTag::True | DamageTag::Ram, Some(secondary)) => secondary,
            (tag, _) => tag,
        }
    }

    pub fn shots_at(&self, level: u8) -> u8 {
        self.shots.unwrap_or(1) + self.more_at.iter().filter(|&&at| level >= at).count() as u8
    }
}
