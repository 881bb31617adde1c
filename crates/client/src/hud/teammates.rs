//! A name over each teammate in view, and a pointer at the edge for each who is not.

use glam::Vec2;
use hitstop_protocol::state::Ship;

use crate::camera::Camera;
use crate::paint::{Label, Painter, Stroke, palette};
use crate::play::{Play, Room};

/// Keeps the pointers clear of the gauges above and the hints below.
const INSET: Vec2 = Vec2::new(40.0, 112.0);
/// Keeps text off the hints.
const CAPTION_CLEARANCE: f32 = 40.0;
/// Beside a ring, since a bare arrowhead would pass for an enemy.
const POINTER: [[f32; 2]; 3] = [[13.0, -9.0], [22.0, 0.0], [13.0, 9.0]];

/// Where a teammate is shown on the HUD.
pub struct Marker {
    pub position: Vec2,
    /// The way to a teammate who is out of view.
    bearing: Option<Vec2>,
}

impl Marker {
    pub fn of(ship: &Ship, world: &Camera, hud: &Camera) -> Marker {
        let position = hud.point_at(world.pixel_of(ship.flight.position));
        if hud.sees(position, 0.0) {
            return Marker { position, bearing: None };
        }
        let bearing = (position - hud.centre()).try_normalize();
        Marker { position: hud.pull_into_view(position, INSET), bearing }
    }

    /// Writes above or below the marker, and slides the text inward to keep it whole.
    pub fn caption(&self, painter: &mut Painter, drop: f32, label: Label) {
        let clearance = Vec2::new(label.width() / 2.0 + 8.0, CAPTION_CLEARANCE);
        let place = self.position + Vec2::Y * drop;
        painter.write(place.clamp(clearance, painter.camera.size() - clearance), label);
    }

    pub fn name_drop(&self) -> f32 {
        if self.bearing.is_some() { -32.0 } else { -44.0 }
    }
}

pub fn draw(painter: &mut Painter, play: &Play, room: &Room, world: &Camera) {
    for ship in room.teammates() {
        let (marker, color) = (Marker::of(ship, world, &painter.camera), palette::seat(ship.id));
        if let Some(bearing) = marker.bearing {
            let pointer = POINTER.map(|corner| marker.position + bearing.rotate(corner.into()));
            painter.pen.path(&pointer, Stroke::glowing(color, 3.0));
            painter.pen.circle(marker.position, 7.0, Stroke::glowing(color, 3.0));
        }
        let name = play.name_of(ship.id);
        let tag = if ship.vitals.is_flying() { name.to_owned() } else { format!("REVIVE {name}") };
        marker.caption(painter, marker.name_drop(), Label::new(tag, 15.0, color));
    }
}
