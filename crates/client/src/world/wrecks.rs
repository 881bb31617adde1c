use std::f32::consts::{FRAC_PI_2, TAU};

use glam::Vec2;
use hitstop_protocol::state::{Life, Ship};
use hitstop_sim::content::ShipSpec;
use hitstop_sim::{REVIVAL_RANGE, REVIVAL_TICKS};

use super::ships::mount;
use crate::paint::{Painter, Pen, Stroke, Tint, palette};
use crate::play::Room;

const DASHES: u8 = 24;

pub fn draw(painter: &mut Painter, room: &Room) {
    let has_rescuer = room.scene.ships.iter().any(|ship| ship.vitals.is_flying());
    for ship in &room.scene.ships {
        let Life::Wrecked { tended_for } = ship.vitals.life else { continue };
        draw_broken_hull(&mut painter.pen, ship, &room.content[ship.build.class]);
        if has_rescuer {
            let progress = f32::from(tended_for) / f32::from(REVIVAL_TICKS);
            draw_revival_ring(&mut painter.pen, ship, progress);
        }
    }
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
    let (pitch, dash) = (TAU / f32::from(DASHES), Stroke::plain(color.faded(0.7), 2.0));
    for index in 0..DASHES {
        pen.arc(centre, REVIVAL_RANGE, f32::from(index) * pitch, pitch / 2.0, dash);
    }
    if progress > 0.0 {
        pen.arc(centre, REVIVAL_RANGE, -FRAC_PI_2, TAU * progress, Stroke::glowing(color, 5.0));
    }
}
