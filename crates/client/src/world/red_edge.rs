use glam::Vec2;

use crate::effects::Fade;
use crate::paint::{Painter, Tint, palette};

const DEPTH: f32 = 110.0;
/// One gradient, being linear in light, would look like a solid frame with a hard inner edge.
const BANDS: u8 = 5;

/// Hull damage reddens the edges of the screen, and leaves the fight in the middle clear.
pub fn draw(painter: &mut Painter, flash: Fade) {
    if !flash.is_running() {
        return;
    }
    let (centre, half) = (painter.camera.centre(), painter.camera.size() / 2.0);
    let at = |corner: Vec2, band: u8| {
        let inward = f32::from(band) / f32::from(BANDS);
        let opacity = 0.65 * flash.strength() * (1.0 - inward) * (1.0 - inward);
        (centre + corner * (half - DEPTH * inward), palette::DANGER.faded(opacity))
    };
    for from in [Vec2::ONE, Vec2::ONE.perp(), Vec2::NEG_ONE, Vec2::NEG_ONE.perp()] {
        let to = from.perp();
        for band in 0..BANDS {
            painter.pen.shade(&[
                at(from, band),
                at(to, band),
                at(to, band + 1),
                at(from, band + 1),
            ]);
        }
    }
}
