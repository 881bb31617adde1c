use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec2;
use hitstop_clock::ticks;
use hitstop_protocol::state::{Life, Ship};
use hitstop_sim::content::ShipSpec;
use hitstop_sim::{REVIVAL_RANGE, REVIVAL_TICKS};

use super::ships::mount;
use crate::paint::{Painter, Pen, Stroke, Tint, palette};
use crate::room::Room;

const DEFIANCE_RADIUS: f32 = 56.0;

pub fn draw(painter: &mut Painter, room: &Room) {
    let has_rescuer = room.scene.ships.iter().any(|ship| ship.vitals.is_flying());
    for ship in &room.scene.ships {
        let (pen, spec) = (&mut painter.pen, &room.content[ship.build.class]);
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
        draw_broken_hull(pen, ship, spec);
    }
}

fn draw_defiance_ring(pen: &mut Pen, ship: &Ship, share_left: f32) {
    let (centre, stroke) = (ship.flight.position, Stroke::glowing(palette::DEFIANCE, 4.0));
    pen.disc(centre, DEFIANCE_RADIUS, palette::PANEL);
    pen.arc(centre, DEFIANCE_RADIUS, -FRAC_PI_2, TAU * share_left, stroke);
}

/// The hull in wedges, which have drifted apart unevenly.
fn draw_broken_hull(pen: &mut Pen, ship: &Ship, spec: &ShipSpec) {
    let edge = Stroke::plain(palette::seat(ship.id).faded(0.6), 1.6);
    let sides = spec.hull.iter().zip(spec.hull.iter().cycle().skip(1));
    for ((&from, &to), drift) in sides.zip([0.3, 0.15, 0.22].into_iter().cycle()) {
        let wedge = [Vec2::ZERO, from, to].map(|corner| corner + (from + to) * drift);
        let wedge = wedge.map(mount(ship, spec));
        pen.fill(&wedge, palette::ROCK);
        pen.outline(&wedge, edge);
    }
}

fn draw_revival_ring(pen: &mut Pen, ship: &Ship, progress: f32) {
    let (centre, color) = (ship.flight.position, palette::seat(ship.id));
    pen.dashed_circle(centre, REVIVAL_RANGE, 0.0, Stroke::plain(color.faded(0.7), 2.0));
    if progress > 0.0 {
        pen.arc(centre, REVIVAL_RANGE, -FRAC_PI_2, TAU * progress, Stroke::glowing(color, 5.0));
    }
}
