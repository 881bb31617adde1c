//! A ship's flames, and the trails that they leave.

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_protocol::Drive;
use hitstop_protocol::state::Ship;

use super::bodies::Pose;
use crate::paint::{Design, Pen, Stroke, Tint, palette};
use crate::view::effects::Effects;
use crate::view::room::RoomScene;

const FLICKER_RADIANS_PER_SECOND: f32 = 70.0;

pub fn draw_trails(pen: &mut Pen, room: &RoomScene, effects: &Effects) {
    let mut ribbon = Vec::new();
    for (id, trail) in effects.ship_trails.iter() {
        let Some(ship) = room.scene.ship(id) else { continue };
        let spec = &room.content[ship.build.class];
        let engines = &Design::of_ship(spec).engines;
        let share = (engines.len() as f32).sqrt().recip();
        // A wide haze in the ship's colour, and a thin hot thread within it.
        for (width, heat) in [(0.5, 0.0), (0.13, 0.6)] {
            let color = palette::seat(id).toward(Color::WHITE, heat);
            for &engine in engines {
                ribbon.clear();
                ribbon.extend(trail.iter().map(|point| {
                    let strength = point.freshness * point.power;
                    let reach = spec.scale * width * share * (0.35 + 0.65 * strength);
                    let position = point.position + point.facing.rotate(engine * spec.scale);
                    (position, reach, color.faded((0.7 * strength).min(1.0)))
                }));
                pen.wake(&ribbon);
            }
        }
    }
}

pub fn draw_flames(pen: &mut Pen, ship: &Ship, design: &Design, pose: &Pose, seconds: f32) {
    let (length, width) = match ship.controls.drive {
        _ if ship.flight.boost_left > 0 => (2.6, 0.27),
        Drive::Fly(_) => (1.05, 0.2),
        Drive::Face(_) | Drive::Coast => return,
    };
    let length = length * (1.0 + 0.12 * Vec2::from_angle(FLICKER_RADIANS_PER_SECOND * seconds).x);
    let width = width / (design.engines.len() as f32).sqrt();
    for &engine in &design.engines {
        let at = |behind: f32, aside: f32| {
            pose.mount(engine + Vec2::new(-behind * length, aside * width))
        };
        pen.glow(at(0.25, 0.0), 5.0 * width * pose.size.x, pose.color.faded(0.7));
        let core = [at(0.0, -0.8), at(0.22, -1.0), at(1.0, 0.0), at(0.22, 1.0), at(0.0, 0.8)];
        pen.fill(&core, palette::FLAME);
        pen.outline(&core, Stroke::plain(palette::FLAME, 1.0));
    }
    if ship.flight.boost_left > 0 {
        draw_bow_wave(pen, pose);
    }
}

/// A boosting ship rams, and looks it.
fn draw_bow_wave(pen: &mut Pen, pose: &Pose) {
    let wave = [-1.0, -0.7, -0.4, -0.15, 0.15, 0.4, 0.7, 1.0].map(|aside: f32| {
        let (edge, color) = (aside * aside, pose.color.toward(Color::WHITE, 0.5));
        let point = pose.mount(Vec2::new(1.55 - 2.4 * edge, 1.7 * aside));
        (point, 0.3 * pose.size.x, color.faded(1.0 - edge))
    });
    pen.wake(&wave);
}
