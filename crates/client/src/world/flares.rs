use ggez::graphics::Color;
use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_sim::Dice;

use crate::effects::{Flares, Shape};
use crate::paint::{Pen, Stroke, Tint};

const KINK_SPACING: f32 = 22.0;
const MOST_KINKS: f32 = 16.0;
const KINK_DEPTH: f32 = 10.0;

pub fn draw(pen: &mut Pen, flares: &Flares) {
    for flare in flares.lit() {
        let (strength, color) = (flare.life.strength(), flare.color);
        let hot = color.toward(Color::WHITE, 0.6 * strength).faded(flare.life.opacity());
        match flare.shape {
            Shape::Beam { from, to, width } => {
                pen.path(&[from, to], Stroke::plain(color.faded(0.3 * strength), width));
                pen.path(&[from, to], Stroke::glowing(hot, 1.0 + 0.12 * width * strength));
            }
            Shape::Lightning { from, to } => {
                // Seeded by its place, so that it keeps its shape as it fades.
                let mut dice = Dice::new(from.x.to_bits().into(), to.y.to_bits(), Tick(0));
                pen.path(&zigzag(from, to, &mut dice), Stroke::glowing(hot, 1.0 + 1.6 * strength));
            }
            Shape::Ring { centre, radius } => {
                let radius = radius * (1.0 - 0.6 * strength * strength);
                pen.disc(centre, radius, color.faded(0.22 * strength));
                let rim = color.toward(Color::WHITE, 0.3 * strength).faded(strength.sqrt());
                pen.circle(
                    centre,
                    radius,
                    Stroke::plain(rim, 1.0 + (2.0 + radius / 40.0) * strength),
                );
            }
        }
    }
}

pub fn zigzag(from: Vec2, to: Vec2, dice: &mut Dice) -> Vec<Vec2> {
    let steps = (from.distance(to) / KINK_SPACING).clamp(2.0, MOST_KINKS) as u8;
    let across = (to - from).normalize_or_zero().perp() * KINK_DEPTH;
    let kinks = (1..steps).map(|step| {
        from.lerp(to, f32::from(step) / f32::from(steps)) + across * dice.between(-1.0, 1.0)
    });
    [from].into_iter().chain(kinks).chain([to]).collect()
}
