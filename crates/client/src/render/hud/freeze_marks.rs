//! Shows who froze the room and how, so that a teammate's freeze never reads as lag.

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_protocol::{FreezeSource, ShipId};

use super::space::Spot;
use crate::paint::{Pen, Stroke, Tint};
use crate::view::effects::{Effects, Fade};

const ARM: f32 = 7.0;

/// Only one is marked in the fight, or a large squad would fill it with marks.
pub fn latest(effects: &Effects) -> Option<(ShipId, FreezeSource, Fade)> {
    effects.freeze_marks.iter().max_by(|(.., a), (.., b)| a.strength().total_cmp(&b.strength()))
}

/// Four corners that snap shut on the ship, or on the pointer to it.
pub fn draw(pen: &mut Pen, spot: Spot, color: Color, fade: Fade) {
    let snap = fade.strength() * fade.strength();
    // At their widest they stop short of the caption.
    let reach = match spot {
        Spot::InView(_) => 23.0 + 8.0 * snap * snap,
        Spot::AtEdge { .. } => 12.0 + 2.0 * snap * snap,
    };
    let stroke = Stroke::glowing(color.toward(Color::WHITE, 0.6 * snap).faded(fade.opacity()), 2.2);
    for way in [Vec2::ONE, Vec2::ONE.perp(), Vec2::NEG_ONE, Vec2::NEG_ONE.perp()] {
        let corner = spot.position() + way * reach;
        pen.path(&[corner - way.with_y(0.0) * ARM, corner, corner - way.with_x(0.0) * ARM], stroke);
    }
}

pub fn words_for(source: FreezeSource) -> &'static str {
    match source {
        FreezeSource::ShieldHit => "SHIELD HIT",
        FreezeSource::HullHit => "HULL HIT",
        FreezeSource::ShieldBreak => "SHIELD BROKEN",
        FreezeSource::ComboKill => "COMBO",
        FreezeSource::ChargerSlam => "SLAMMED",
    }
}
