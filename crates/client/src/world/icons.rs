//! Ships and weapons as menus and the HUD show them.

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_sim::content::{ShipSpec, WeaponSpec};

use crate::paint::{Pen, Stroke, Tint, palette, star};

/// `facing` is a unit vector.
pub fn draw_ship_portrait(
    pen: &mut Pen,
    spec: &ShipSpec,
    centre: Vec2,
    radius: f32,
    facing: Vec2,
    color: Color,
) {
    let hull: Vec<Vec2> = spec.hull.iter().map(|&at| centre + facing.rotate(at) * radius).collect();
    pen.fill(&hull, palette::SPACE.toward(color, 0.22));
    pen.outline(&hull, Stroke::glowing(color, 2.0));
}

pub fn draw_weapon_icon(pen: &mut Pen, spec: &WeaponSpec, centre: Vec2, radius: f32, color: Color) {
    let sign = star(3 + spec.tag as u8, 0.5);
    let corners: Vec<Vec2> = sign.iter().map(|&at| centre + at * radius).collect();
    pen.outline(&corners, Stroke::plain(color, 1.6));
}
