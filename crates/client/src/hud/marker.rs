//! Where something in the world is shown on the HUD: over it, or at the edge that it lies beyond.

use ggez::graphics::Color;
use glam::Vec2;

use super::loadout;
use crate::camera::Camera;
use crate::paint::{Label, Painter, Pen, Stroke};
use crate::room::Room;

/// Keeps the pointers clear of the panels above and the hints below.
const INSET: Vec2 = Vec2::new(40.0, 150.0);
const INSET_ABOVE_CARDS: Vec2 = Vec2::new(40.0, 205.0);
/// What lies behind the panels is as good as out of view.
const TOP_PANELS_HEIGHT: f32 = 80.0;
/// Keeps text off the hints, the loadout and the player's own ship.
const CAPTION_CLEARANCE: f32 = 40.0;
/// Beside a sign, since a bare arrowhead would pass for an enemy.
const POINTER: [[f32; 2]; 3] = [[13.0, -9.0], [22.0, 0.0], [13.0, 9.0]];

pub struct Marker {
    pub position: Vec2,
    /// The way to what is out of view.
    bearing: Option<Vec2>,
}

impl Marker {
    pub fn of(point: Vec2, room: &Room, world: &Camera, hud: &Camera) -> Marker {
        let position = hud.point_at(world.pixel_of(point));
        if hud.sees(position, 0.0) && position.y > TOP_PANELS_HEIGHT {
            return Marker { position, bearing: None };
        }
        let bearing = (position - hud.centre()).try_normalize();
        let is_behind_cards = room.offer.is_some() && position.y > hud.centre().y;
        let inset = if is_behind_cards { INSET_ABOVE_CARDS } else { INSET };
        let mut position = hud.pull_into_view(position, inset);
        if let Some(ship) = room.own_ship() {
            let corner = loadout::bottom_right(&ship.build) + CAPTION_CLEARANCE;
            if position.cmplt(corner).all() {
                position.x = corner.x;
            }
        }
        Marker { position, bearing }
    }

    pub fn is_at_edge(&self) -> bool {
        self.bearing.is_some()
    }

    pub fn point(&self, pen: &mut Pen, color: Color) {
        if let Some(bearing) = self.bearing {
            let pointer = POINTER.map(|corner| self.position + bearing.rotate(corner.into()));
            pen.path(&pointer, Stroke::glowing(color, 3.0));
        }
    }

    /// Writes above or below the marker, and slides the text inward to keep it whole.
    pub fn caption(&self, painter: &mut Painter, drop: f32, label: Label) {
        let clearance = Vec2::new(label.width() / 2.0 + 8.0, CAPTION_CLEARANCE);
        let place = self.position + Vec2::Y * drop;
        if place.distance(painter.camera.centre()) > CAPTION_CLEARANCE {
            painter.write(place.clamp(clearance, painter.camera.size() - clearance), label);
        }
    }

    pub fn name_drop(&self) -> f32 {
        if self.is_at_edge() { -32.0 } else { -44.0 }
    }
}
