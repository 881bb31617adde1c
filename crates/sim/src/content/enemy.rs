use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EnemySpec {
    pub name: String,
    pub hp: f32,
    pub radius: f32,
    pub speed: f32,
    /// It closes to this distance from its prey, and then circles.
    pub keep_distance: f32,
    pub attack: Attack,
    pub effect: AttackEffect,
}

/// The timing of a telegraphed attack, in seconds.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub range: f32,
    pub wind_up: f32,
    pub strike: f32,
    pub strike_speed: f32,
    pub recover: f32,
    pub cooldown: f32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum AttackEffect {
    /// Hurts every ship nearby when the strike ends.
    Blast { damage: f32, radius: f32 },
    /// Fires when the strike ends.
    Volley(Volley),
    /// Hits the first ship that the strike touches, and is immune until the strike ends.
    Slam { damage: f32, push: f32 },
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Volley {
    pub damage: f32,
    pub bullets: u8,
    /// The angle from the first bullet to the last.
    pub spread: f32,
    pub speed: f32,
    pub travel: f32,
    pub radius: f32,
    /// Bullets are harmless until they have flown this far.
    pub arming_distance: f32,
}

impl EnemySpec {
    pub fn volley(&self) -> Option<&Volley> {
        match &self.effect {
            AttackEffect::Volley(volley) => Some(volley),
            AttackEffect::Blast { .. } | AttackEffect::Slam { .. } => None,
        }
    }
}
