use ggez::graphics::Color;
use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_sim::Dice;

use crate::paint::{Pen, Stroke, Tint};
use crate::view::effects::{Flares, Shape};

const KINK_SPACING: f32 = 20.0;
const MAX_KINKS: f32 = 16.0;
const KINK_DEPTH: f32 = 11.0;
/// Only this much of a shock wave is lit, so that even a vast one is no flash of the whole screen.
const MAX_WAVE_DEPTH: f32 = 70.0;

pub fn draw(pen: &mut Pen, flares: &Flares) {
    for flare in flares.lit() {
        let (strength, color) = (flare.life.strength(), flare.color);
        match flare.shape {
            Shape::Beam { from, to, width } => draw_beam(pen, [from, to], width, color, strength),
            Shape::Lightning { from, to } => {
                // Seeded by its place, so that it keeps its shape as it fades.
                let mut dice = Dice::new(from.x.to_bits().into(), to.y.to_bits(), Tick(0));
                let color = color.faded(flare.life.opacity());
                draw_bolt(pen, [from, to], color, 0.8 + 1.6 * strength, &mut dice);
                pen.glow(to, 26.0, color.faded(strength));
            }
            Shape::Ring { centre, radius } => {
                let radius = radius * (1.0 - 0.7 * strength * strength * strength);
                let depth = (0.6 * radius).min(MAX_WAVE_DEPTH);
                pen.halo(centre, radius, radius - depth, color.faded(0.55 * strength));
                let rim = color.toward(Color::WHITE, 0.5 * strength).faded(strength.sqrt());
                pen.circle(
                    centre,
                    radius,
                    Stroke::plain(rim, 0.8 + (1.5 + radius / 90.0) * strength),
                );
            }
        }
    }
}

/// A hot core in a haze as wide as what it hits, which parts into threads as it fades.
fn draw_beam(pen: &mut Pen, [from, to]: [Vec2; 2], width: f32, color: Color, strength: f32) {
    let mut thread = |aside: Vec2, reach: f32, color: Color| {
        let at = |share: f32| from.lerp(to, share) + aside;
        let gone = color.faded(0.0);
        pen.wake(&[
            (at(0.0), 0.3 * reach, color),
            (at(0.12), reach, color),
            (at(0.85), reach, color),
            (at(1.0), 0.5 * reach, gone),
        ]);
    };
    thread(Vec2::ZERO, 0.8 * width, color.faded(0.8 * strength));
    let hot = color.toward(Color::WHITE, 0.85 * strength).faded(strength.sqrt());
    thread(Vec2::ZERO, 2.0 + 0.22 * width * strength, hot);
    let aside = (to - from).normalize_or_zero().perp() * width * (0.5 - 0.3 * strength);
    for side in [aside, -aside] {
        thread(side, 2.5, hot.faded(0.7));
    }
}

/// A white-hot zigzag, and a fainter one that strays from it.
pub fn draw_bolt(pen: &mut Pen, [from, to]: [Vec2; 2], color: Color, width: f32, dice: &mut Dice) {
    pen.path(&zigzag(from, to, dice), Stroke::haloed(color.faded(0.7), 0.5 * width, 6.0));
    pen.path(&zigzag(from, to, dice), Stroke::haloed(color.toward(Color::WHITE, 0.6), width, 7.0));
}

fn zigzag(from: Vec2, to: Vec2, dice: &mut Dice) -> Vec<Vec2> {
    let steps = (from.distance(to) / KINK_SPACING).clamp(2.0, MAX_KINKS) as u8;
    let across = (to - from).normalize_or_zero().perp() * KINK_DEPTH;
    let kinks = (1..steps).map(|step| {
        from.lerp(to, f32::from(step) / f32::from(steps)) + across * dice.between(-1.0, 1.0)
    });
    [from].into_iter().chain(kinks).chain([to]).collect()
}
