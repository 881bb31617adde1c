use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec2;
use hitstop_protocol::state::{Life, Ship};
use hitstop_protocol::ticks;
use hitstop_sim::{REVIVAL_RANGE, REVIVAL_TICKS};

use super::bodies;
use super::ships::pose_of;
use crate::paint::{Design, Painter, Pen, Stroke, Tint, palette};
use crate::view::room::RoomScene;

const DEFIANCE_RADIUS: f32 = 56.0;

pub fn draw(painter: &mut Painter, room: &RoomScene) {
    let has_rescuer = room.scene.ships.iter().any(|ship| ship.vitals.is_flying());
    for ship in &room.scene.ships {
        let pen = &mut painter.pen;
        match ship.vitals.life {
            Life::Flying => continue,
            Life::Defying { left } => {
                let window = ticks(room.content.abilities.defiance.window).max(1);
                draw_defiance_ring(pen, ship, f32::from(left) / f32::from(window));
            }
            Life::Wrecked { tended_for } if has_rescuer => {
                draw_revival_ring(pen, ship, f32::from(tended_for) / f32::from(REVIVAL_TICKS));
            }
            Life::Wrecked { .. } => {}
        }
        draw_broken_hull(pen, ship, room);
    }
}

fn draw_defiance_ring(pen: &mut Pen, ship: &Ship, share_left: f32) {
    let (centre, stroke) = (ship.flight.position, Stroke::glowing(palette::DEFIANCE, 4.0));
    pen.disc(centre, DEFIANCE_RADIUS, palette::PANEL);
    pen.arc(centre, DEFIANCE_RADIUS, -FRAC_PI_2, TAU * share_left, stroke);
}

/// Its plates, dark and drifted apart, around a beacon.
fn draw_broken_hull(pen: &mut Pen, ship: &Ship, room: &RoomScene) {
    let pose = pose_of(ship, room);
    let beat = Vec2::from_angle(4.0 * room.animation_seconds());
    pen.disc(pose.position, 1.4 * pose.size.x, palette::SPACE.faded(0.7));
    let design = Design::of_ship(&room.content[ship.build.class]);
    for (plate, twist) in design.plates.iter().zip([0.5, -0.3, -0.6, 0.4].into_iter().cycle()) {
        bodies::draw_plate(pen, plate, &pose.loosened(plate, 0.9, twist * (1.0 + 0.1 * beat.y)));
    }
    pen.glow(pose.position, (0.7 + 0.25 * beat.x) * pose.size.x, pose.color);
}

fn draw_revival_ring(pen: &mut Pen, ship: &Ship, progress: f32) {
    let (centre, color) = (ship.flight.position, palette::seat(ship.id));
    pen.dashed_circle(centre, REVIVAL_RANGE, 0.0, Stroke::plain(color.faded(0.7), 2.0));
    if progress > 0.0 {
        pen.arc(centre, REVIVAL_RANGE, -FRAC_PI_2, TAU * progress, Stroke::glowing(color, 5.0));
    }
}
