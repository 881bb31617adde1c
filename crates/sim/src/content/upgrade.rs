use std::collections::BTreeMap;

use hitstop_protocol::state::{Bonus, Bonuses, Picks, Run};
use serde::Deserialize;

#[derive(Debug, Default, Deserialize)]
pub struct BonusList(BTreeMap<Bonus, f32>);

impl BonusList {
    pub fn add_to(&self, bonuses: &mut Bonuses) {
        self.0.iter().for_each(|(&bonus, amount)| bonuses[bonus] += amount);
    }

    pub fn take_from(&self, bonuses: &mut Bonuses) {
        self.0.iter().for_each(|(&bonus, amount)| bonuses[bonus] -= amount);
    }

    pub fn amounts(&self) -> impl Iterator<Item = (Bonus, f32)> {
        self.0.iter().map(|(&bonus, &amount)| (bonus, amount))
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
    /// For each ship, in a run.
    #[serde(default)]
    pub rerolls: u8,
    #[serde(default)]
    pub banishes: u8,
    /// The share of its hull that a ship regains for passing over an offer.
    #[serde(default)]
    pub skip_share: f32,
    /// A ship starts with two weapon slots, and opens another after each so many level-ups.
    pub levels_per_slot: Option<u8>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct XpCost {
    pub base: f32,
    pub linear: f32,
    pub square: f32,
}

impl LevellingRules {
    pub fn rerolls_left(&self, picks: &Picks) -> u8 {
        self.rerolls.saturating_sub(picks.rerolls_used)
    }

    pub fn banishes_left(&self, picks: &Picks) -> u8 {
        self.banishes.saturating_sub(picks.banished.len() as u8)
    }

    /// The XP that a lone ship needs for the next level-up after so many.
    pub fn cost(&self, level_ups: u16) -> u32 {
        let (XpCost { base, linear, square }, n) = (&self.xp_cost, f32::from(level_ups));
        (base + linear * n + square * n * n) as u32
    }

    /// How many of a class's weapon slots a ship has opened.
    pub fn open_slots(&self, slots: u8, levels_offered: u16) -> usize {
        let opened = self.levels_per_slot.map(|each| 2 + levels_offered / u16::from(each));
        opened.unwrap_or(u16::MAX).min(slots.into()).into()
    }

    /// How many times as much XP a squad needs.
    pub fn squad_factor(&self, squad_size: u8) -> f32 {
        squad_factor(self.squad_growth, squad_size)
    }

    /// Adds XP that was won by a squad of this size.
    pub(crate) fn earn(&self, run: &mut Run, xp: u32, squad_size: u8) {
        let earned = f64::from(xp) * 1000.0 / f64::from(self.squad_factor(squad_size));
        let thousandths = earned.round() as u64 + u64::from(run.xp_thousandths);
        run.xp = run.xp.saturating_add((thousandths / 1000) as u32);
        run.xp_thousandths = (thousandths % 1000) as u16;
    }

    /// Turns as much of `xp` as it can into level-ups.
    pub(crate) fn spend(&self, xp: &mut u32, level_ups: &mut u16) {
        while *level_ups < u16::MAX
            && let Some(left) = xp.checked_sub(self.cost(*level_ups))
        {
            (*xp, *level_ups) = (left, *level_ups + 1);
        }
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
