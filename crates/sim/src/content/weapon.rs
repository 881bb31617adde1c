use hitstop_protocol::DamageTag;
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
    /// How far a hit shakes its player's camera.
    hit_shake: Option<f32>,
    pub mode: WeaponMode,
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
    pub fn shots_at(&self, level: u8) -> u8 {
        self.shots.unwrap_or(1) + self.more_at.iter().filter(|&&at| level >= at).count() as u8
    }
}
