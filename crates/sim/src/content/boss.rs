use serde::Deserialize;

use super::Brood;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BossRules {
    pub shared_cap: SharedCap,
    pub champion_cap: ChampionCap,
    pub squad_growth: f32,
    pub cinematic: Cinematic,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SharedCap {
    pub flat: f32,
    pub share: f32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ChampionCap {
    pub share: f32,
    pub part_cooldown: f32,
    pub global_cooldown: f32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cinematic {
    pub slow_motion: f32,
    /// Of sim time.
    pub seconds: f32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BossSpec {
    pub name: String,
    pub title: String,
    pub bodies: Vec<Brood>,
}
