//! The flashes that cover the screen. They lie under the HUD, and never tint it.

use ggez::graphics::Color;
use glam::Vec2;

use crate::paint::{Painter, Tint, palette};
use crate::view::effects::Effects;

const DEPTH: f32 = 130.0;
/// One gradient would look like a solid frame with a hard inner edge.
const BANDS: u8 = 4;

pub fn draw(painter: &mut Painter, effects: &Effects) {
    if effects.whiteout.is_running() {
        let strength = effects.whiteout.strength();
        let color = Color::WHITE.faded(0.85 * strength * strength * strength);
        painter.pen.rectangle(Vec2::ZERO, painter.camera.size(), color);
    }
    if effects.red_edge.is_running() {
        draw_red_edge(painter, effects.red_edge.strength());
    }
}

/// Hull damage reddens the edges of the screen, and leaves the fight in the middle clear.
fn draw_red_edge(painter: &mut Painter, strength: f32) {
    let (centre, half) = (painter.camera.centre(), painter.camera.size() / 2.0);
    let at = |corner: Vec2, band: u8| {
        let inward = f32::from(band) / f32::from(BANDS);
        let opacity = 0.55 * strength * (1.0 - inward) * (1.0 - inward);
        (centre + corner * (half - DEPTH * inward), palette::DANGER.faded(opacity))
    };
    for from in [Vec2::ONE, Vec2::ONE.perp(), Vec2::NEG_ONE, Vec2::NEG_ONE.perp()] {
        let to = from.perp();
        for band in 0..BANDS {
            let corners = [at(from, band), at(to, band), at(to, band + 1), at(from, band + 1)];
            painter.pen.shade(&corners);
        }
    }
}
