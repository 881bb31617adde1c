use serde::Deserialize;

use super::Brood;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BossRules {
    pub shared_cap: SharedCap,
    pub champion_cap: ChampionCap,
    pub squad_growth: f32,
    pub cinematic: Cinematic,
    /// For so long after it arrives, a boss neither acts nor can be hurt.
    #[serde(default)]
    pub entrance_seconds: f32,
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
    /// For each body but the last.
    #[serde(default = "usual_body_death")]
    pub on_body_death: DeathHook,
    #[serde(default = "usual_death")]
    pub on_death: DeathHook,
    /// In place of the one for all bosses.
    pub cinematic: Option<Cinematic>,
}

/// What the death of a boss's body looks and feels like.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DeathHook {
    pub effect: DeathEffect,
    pub shake: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum DeathEffect {
    Shockwave,
    Lightning,
    Firestorm,
    Swarm,
    Implosion,
}

impl DeathHook {
    pub const USUAL_FOR_BODY: DeathHook = DeathHook { effect: DeathEffect::Shockwave, shake: 10.0 };
    pub const USUAL: DeathHook = DeathHook { effect: DeathEffect::Shockwave, shake: 24.0 };
}

fn usual_body_death() -> DeathHook {
    DeathHook::USUAL_FOR_BODY
}

fn usual_death() -> DeathHook {
    DeathHook::USUAL
}
