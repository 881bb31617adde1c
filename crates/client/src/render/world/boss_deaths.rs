//! A fallen boss: light breaks out through its seams, and then its plates fly apart.

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_sim::Dice;

use super::bodies::{self, DRAWN_SIZE, Pose};
use crate::paint::{Pen, Tint, palette};
use crate::view::effects::{BossDeath, Effects};

const RAYS: u8 = 14;

pub fn draw(pen: &mut Pen, effects: &Effects) {
    for hulk in &effects.boss_deaths {
        let pose =
            Pose::new(hulk.position, hulk.facing, hulk.radius * DRAWN_SIZE, hulk.design.color);
        // Seeded by its place, so that each ray and plate keeps its course.
        let dice = &mut Dice::new(hulk.position.x.to_bits().into(), 0, Tick(0));
        if hulk.burning.is_running() {
            draw_burning(pen, hulk, pose, dice);
        } else {
            draw_flying(pen, hulk, pose, dice);
        }
    }
}

fn draw_burning(pen: &mut Pen, hulk: &BossDeath, pose: Pose, dice: &mut Dice) {
    let progress = hulk.burning.progress();
    for ray in 0..RAYS {
        let (way, length, width) =
            (dice.direction(), dice.between(4.0, 9.0), dice.between(0.03, 0.09));
        let grown = (4.0 * (progress - 0.8 * f32::from(ray) / f32::from(RAYS))).clamp(0.0, 1.0);
        let tip =
            |side: f32| pose.position + (way + way.perp() * side) * length * grown * hulk.radius;
        let (hot, gone) = (palette::FLAME.faded(0.8), pose.color.faded(0.0));
        pen.light(&[(pose.position, hot), (tip(width), gone), (tip(-width), gone)]);
    }
    let tremor = Vec2::from_angle(90.0 * progress) * 3.0 * progress;
    let pose = Pose { position: pose.position + tremor, flash: 0.8 * progress * progress, ..pose };
    bodies::draw(pen, hulk.design, &pose);
    pen.glow(pose.position, (1.0 + 2.0 * progress) * hulk.radius, Color::WHITE.faded(progress));
}

fn draw_flying(pen: &mut Pen, hulk: &BossDeath, pose: Pose, dice: &mut Dice) {
    let heat = hulk.flying.strength();
    let flown = 1.0 - heat * heat * heat;
    let pose =
        Pose { color: pose.color.faded(hulk.flying.opacity()), flash: 0.5 * (1.0 - flown), ..pose };
    for plate in &hulk.design.plates {
        let (drift, spin) = (dice.between(3.0, 8.0), dice.between(-5.0, 5.0));
        bodies::draw_plate(pen, plate, &pose.loosened(plate, drift * flown, spin * flown));
    }
}
