//! The shapes that the widgets share.

use ggez::graphics::{Color, Rect};
use glam::{Vec2, vec2};

use crate::paint::{Pen, Stroke, Tint, palette};

/// A rectangle with two corners cut, as the display face has them.
pub fn plate(area: Rect) -> [Vec2; 6] {
    let cut = (area.h * 0.28).min(16.0);
    let (left, top, right, bottom) = (area.left(), area.top(), area.right(), area.bottom());
    [
        vec2(left + cut, top),
        vec2(right, top),
        vec2(right, bottom - cut),
        vec2(right - cut, bottom),
        vec2(left, bottom),
        vec2(left, top + cut),
    ]
}

/// A plate that glows with `light`, from 0 at rest to 1 in focus.
pub fn draw_lit_plate(pen: &mut Pen, area: Rect, color: Color, light: f32) {
    let corners = plate(area);
    let ground = |corner: Vec2| {
        let nearness = 1.0 - (corner.x - area.x) / area.w;
        (corner, palette::SOLID_PANEL.toward(color, 0.05 + light * (0.08 + 0.2 * nearness)))
    };
    pen.shade(&corners.map(ground));
    let rim = palette::SPACE.toward(color, 0.38 + 0.62 * light);
    pen.outline(&corners, Stroke::haloed(rim, 1.3 + 1.1 * light, 12.0 * light));
}

/// `way` is 1 to point right and -1 to point left.
pub fn draw_chevron(pen: &mut Pen, centre: Vec2, way: f32, color: Color) {
    let points = [vec2(-3.5, -7.0), vec2(3.5, 0.0), vec2(-3.5, 7.0)];
    pen.path(&points.map(|point| centre + point * way), Stroke::plain(color, 2.4));
}

pub fn middle_left(area: Rect) -> Vec2 {
    vec2(area.left(), area.center().y)
}

pub fn middle_right(area: Rect) -> Vec2 {
    vec2(area.right(), area.center().y)
}

/// Between 0 and 1, `rate` times a second.
pub fn pulse(seconds: f32, rate: f32) -> f32 {
    0.5 + 0.5 * libm::cosf(seconds * rate * std::f32::consts::TAU)
}
