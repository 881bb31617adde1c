use std::collections::BTreeMap;

use hitstop_protocol::state::{Bonus, Bonuses};
use serde::Deserialize;

#[derive(Debug, Default, Deserialize)]
pub struct BonusList(BTreeMap<Bonus, f32>);

impl BonusList {
    pub fn add_to(&self, bonuses: &mut Bonuses) {
        self.0.iter().for_each(|(&bonus, amount)| bonuses[bonus] += amount);
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LevellingRules {
    pub xp_cost: XpCost,
    pub squad_growth: f32,
    /// Given with every level-up.
    #[serde(default)]
    pub bonuses: BonusList,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct XpCost {
    pub base: f32,
    pub linear: f32,
    pub square: f32,
}

impl LevellingRules {
    /// The XP for the next level-up after so many.
    pub fn cost(&self, level_ups: u16, squad_size: u8) -> u32 {
        let (XpCost { base, linear, square }, n) = (&self.xp_cost, f32::from(level_ups));
        ((base + linear * n + square * n * n) * squad_factor(self.squad_growth, squad_size)) as u32
    }
}

/// 1 for a lone ship, and `growth` more for each further one.
pub(crate) fn squad_factor(growth: f32, squad_size: u8) -> f32 {
    1.0 + growth * f32::from(squad_size.saturating_sub(1))
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UpgradeSpec {
    pub name: String,
    pub blurb: String,
    pub top_level: u8,
    #[serde(default)]
    pub hull: f32,
    #[serde(default)]
    pub shield: f32,
    #[serde(default)]
    pub armor: f32,
    #[serde(default)]
    pub bonuses: BonusList,
}
