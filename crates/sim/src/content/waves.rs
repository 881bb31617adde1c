use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Waves {
    pub seconds_per_wave: f32,
    pub burst: f32,
    pub trickle_per_second: f32,
    pub count_growth: f32,
    pub hp_growth: f32,
    pub damage_growth: f32,
    pub squad_growth: f32,
    pub most_enemies: usize,
    pub mix: Vec<Mix>,
}

/// One kind's share of the spawns.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mix {
    pub enemy: String,
    pub weight: f32,
    pub from_wave: u16,
}

impl Waves {
    pub fn hp_factor(&self, tier: u8) -> f32 {
        1.0 + self.hp_growth * f32::from(tier)
    }

    pub fn damage_factor(&self, tier: u8) -> f32 {
        1.0 + self.damage_growth * f32::from(tier)
    }
}
