//! The sparks that fly from a ship at its great moments.

use glam::Vec2;

use super::Effects;
use super::debris::Spray;
use crate::paint::{Tint, palette};

#[derive(Clone, Copy)]
pub(super) enum Juice {
    LargeKill,
    EliteKill,
    BossHit,
    BossKill,
    HullHit,
    ShieldBreak,
    Invulnerable,
    Revive,
}

impl Effects {
    pub(super) fn juice(&mut self, juice: Juice, ship: Vec2) {
        let (sparks, color) = match juice {
            Juice::LargeKill => (3, palette::FLAME),
            Juice::EliteKill => (10, palette::ELITE),
            Juice::BossHit => (5, palette::FLAME.faded(0.6)),
            Juice::BossKill => (30, palette::ELITE),
            Juice::HullHit => (8, palette::DANGER),
            Juice::ShieldBreak => (20, palette::SHIELD),
            Juice::Invulnerable => (15, palette::STAR_POWER),
            Juice::Revive => (25, palette::DEFIANCE),
        };
        self.debris.spray(&Spray::SPARKS, sparks, ship, color, &mut self.dice);
    }
}
