//! A name over each teammate in view, and a pointer at the edge for each who is not.

use hitstop_protocol::state::Life;

use super::marker::Marker;
use crate::camera::Camera;
use crate::paint::{Label, Painter, Stroke, palette};
use crate::room::Room;

pub fn draw(painter: &mut Painter, room: &Room, world: &Camera) {
    for ship in room.teammates() {
        let marker = Marker::of(ship.flight.position, room, world, &painter.camera);
        let (name, color) = (room.name_of(ship.id), palette::seat(ship.id));
        if marker.is_at_edge() {
            marker.point(&mut painter.pen, color);
            painter.pen.circle(marker.position, 7.0, Stroke::glowing(color, 3.0));
        }
        let tag = match ship.vitals.life {
            Life::Flying => name.to_owned(),
            Life::Defying { .. } => format!("{name} defies death"),
            Life::Wrecked { .. } => format!("REVIVE {name}"),
        };
        marker.caption(painter, marker.name_drop(), Label::new(tag, 15.0, color));
    }
}
