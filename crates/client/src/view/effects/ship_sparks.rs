//! The sparks that fly from a ship at its great moments.

use glam::Vec2;

use super::Effects;
use super::debris::Spray;
use crate::paint::{Tint, palette};

#[derive(Clone, Copy)]
pub(super) enum ShipSparks {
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
    pub(super) fn ship_sparks(&mut self, ship_sparks: ShipSparks, ship: Vec2) {
        let (sparks, color) = match ship_sparks {
            ShipSparks::LargeKill => (3, palette::FLAME),
            ShipSparks::EliteKill => (10, palette::ELITE),
            ShipSparks::BossHit => (5, palette::FLAME.faded(0.6)),
            ShipSparks::BossKill => (30, palette::ELITE),
            ShipSparks::HullHit => (8, palette::DANGER),
            ShipSparks::ShieldBreak => (20, palette::SHIELD),
            ShipSparks::Invulnerable => (15, palette::STAR_POWER),
            ShipSparks::Revive => (25, palette::DEFIANCE),
        };
        self.debris.spray(&Spray::SPARKS, sparks, ship, color, &mut self.dice);
    }
}
