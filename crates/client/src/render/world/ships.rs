use std::f32::consts::{FRAC_PI_2, PI};

use glam::Vec2;
use hitstop_protocol::state::Ship;
use hitstop_protocol::ticks;

use super::bodies::{self, Pose};
use super::{engines, shields};
use crate::paint::{Design, Label, Painter, Pen, Stroke, Tint, palette, star};
use crate::view::effects::Effects;
use crate::view::facing::{is_under_way, ship_facing};
use crate::view::room::RoomScene;

/// An invulnerable ship pulses twice a second.
const PULSE_RADIANS_PER_SECOND: f32 = 12.5;
const STAR_WANING_TICKS: u16 = ticks(2.0);
const BRACKET_SHARE: f32 = 0.24;
/// In the ship's own frame.
const POINTER: [[f32; 2]; 3] = [[1.68, -0.24], [1.92, 0.0], [1.68, 0.24]];

pub fn draw(painter: &mut Painter, room: &RoomScene, effects: &Effects) {
    let wears_numbers = room.scene.ships.iter().any(|ship| palette::is_mixed_seat(ship.id));
    let is_shown = |ship: &&Ship| ship.vitals.is_flying();
    // The player's own comes last, so that no teammate hides it.
    for ship in room.teammates().chain(room.own_ship()).filter(is_shown) {
        let pose = pose_of(ship, room);
        if !painter.camera.sees(pose.position, 6.0 * pose.size.x) {
            continue;
        }
        draw_ship(&mut painter.pen, ship, pose, room, effects);
        if ship.id == room.own_id {
            draw_reticle(&mut painter.pen, &pose);
        } else if wears_numbers {
            let number = Label::new((ship.id.0 + 1).to_string(), 20.0, pose.color).display();
            painter.write(pose.position + Vec2::Y * 1.85 * pose.size.x, number);
        }
    }
}

pub fn pose_of(ship: &Ship, room: &RoomScene) -> Pose {
    let scale = room.content[ship.build.class].scale;
    Pose::new(ship.flight.position, ship_facing(ship, room), scale, palette::seat(ship.id))
}

/// Only the player's own ship has white brackets at its sides, and a pointer at its nose.
fn draw_reticle(pen: &mut Pen, pose: &Pose) {
    let pointer = POINTER.map(|corner| pose.mount(corner.into()));
    let turn = pose.facing.to_angle() + FRAC_PI_2 - PI * BRACKET_SHARE / 2.0;
    for stroke in [Stroke::plain(palette::SPACE.faded(0.7), 5.5), Stroke::plain(palette::TEXT, 2.0)]
    {
        pen.path(&pointer, stroke);
        pen.broken_circle(pose.position, 1.7 * pose.size.x, turn, (2, BRACKET_SHARE), stroke);
    }
}

fn draw_ship(pen: &mut Pen, ship: &Ship, pose: Pose, room: &RoomScene, effects: &Effects) {
    let design = Design::of_ship(&room.content[ship.build.class]);
    // A dark ground, on which the ship can be found in any crowd.
    for (radius, opacity) in [(1.85, 0.3), (1.6, 0.4), (shields::RADIUS, 0.6)] {
        pen.disc(pose.position, radius * pose.size.x, palette::SPACE.faded(opacity));
    }
    pen.glow(pose.position, 2.1 * pose.size.x, pose.color.faded(0.5));
    if let Some(((), fade)) = effects.hull_hits.get(ship.id) {
        let radius = shields::RADIUS * pose.size.x * (1.0 + 0.4 * fade.progress());
        pen.halo(pose.position, radius, 0.0, palette::DANGER.faded(0.8 * fade.strength()));
    }
    if ship.vitals.star_power_left > 0 {
        draw_star_power(pen, ship, &pose, room.animation_seconds());
    }
    shields::draw(pen, ship, &pose, effects);
    if is_under_way(ship, room) {
        engines::draw_flames(pen, ship, &design, &pose, room.animation_seconds());
    }
    bodies::draw(pen, &design, &hurt(ship, pose, room, effects));
    if let Some((tag, fade)) = effects.muzzles.get(ship.id) {
        pen.glow(pose.mount(Vec2::X), 0.7 * pose.size.x, palette::tag(tag).faded(fade.strength()));
    }
}

/// A hit flashes white. The ship keeps its colour, by which the player finds it when it matters most.
fn hurt(ship: &Ship, pose: Pose, room: &RoomScene, effects: &Effects) -> Pose {
    let (hull, shield) =
        (effects.hull_hits.strength(ship.id), effects.shield_hits.strength(ship.id));
    let pulse = Vec2::from_angle(PULSE_RADIANS_PER_SECOND * room.animation_seconds()).x;
    let opacity = if ship.vitals.invulnerable_left > 0 { 0.75 + 0.25 * pulse } else { 1.0 };
    let (flash, size) =
        (0.7 * hull.max(shield) * hull.max(shield), pose.size * (1.0 + 0.14 * hull));
    Pose { color: pose.color.faded(opacity), flash, size, ..pose }
}

/// It shrinks onto the ship as it runs out.
fn draw_star_power(pen: &mut Pen, ship: &Ship, pose: &Pose, seconds: f32) {
    let strength = (f32::from(ship.vitals.star_power_left) / f32::from(STAR_WANING_TICKS)).min(1.0);
    let (centre, radius) = (pose.position, pose.size.x * (shields::RADIUS + 1.3 * strength));
    let turn = Vec2::from_angle(3.0 * seconds) * radius;
    let rays: Vec<Vec2> = star(5, 0.6).iter().map(|&corner| centre + turn.rotate(corner)).collect();
    pen.glow(centre, 1.4 * radius, palette::STAR_POWER.faded(0.6));
    pen.outline(&rays, Stroke::glowing(palette::STAR_POWER, 2.6));
}
