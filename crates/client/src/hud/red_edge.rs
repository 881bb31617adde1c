use glam::Vec2;

use crate::effects::Fade;
use crate::paint::{Painter, Tint, palette};

const DEPTH: f32 = 90.0;

/// Hull damage reddens the edges of the screen, and leaves the fight in the middle clear.
pub fn draw(painter: &mut Painter, flash: Fade) {
    if !flash.is_running() {
        return;
    }
    let (centre, half) = (painter.camera.centre(), painter.camera.size() / 2.0);
    let (red, clear) = (palette::DANGER.faded(0.6 * flash.strength()), palette::DANGER.faded(0.0));
    let outer = |corner: Vec2| (centre + corner * half, red);
    let inner = |corner: Vec2| (centre + corner * (half - DEPTH), clear);
    for from in [Vec2::ONE, Vec2::ONE.perp(), Vec2::NEG_ONE, Vec2::NEG_ONE.perp()] {
        let to = from.perp();
        painter.pen.shade(&[outer(from), outer(to), inner(to), inner(from)]);
    }
}
