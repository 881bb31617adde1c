//! What is drawn over the world, in units of 1280 × 720 that neither scroll nor shake.

mod banners;
mod cards;
mod freeze_marks;
mod gauges;
mod headlines;
mod hints;
mod loadout;
mod marker;
mod progress;
mod red_edge;
mod results;
mod score;
mod teammates;
mod waypoints;

use glam::Vec2;

pub use self::cards::card_at;
use crate::camera::Camera;
use crate::paint::Painter;
use crate::play::Play;
use crate::room::Room;

/// Between the window's edge and what stands in its corners.
const MARGIN: f32 = 24.0;

/// `cursor` is in pixels.
pub fn draw(painter: &mut Painter, play: &Play, world: &Camera, cursor: Option<Vec2>) {
    red_edge::draw(painter, play.effects.red_edge);
    if let Some(room) = &play.room {
        draw_panels(painter, play, room);
        if !room.has_ended() {
            waypoints::draw(painter, room, world);
            teammates::draw(painter, play, room, world);
            freeze_marks::draw(painter, play, room, world);
        }
        if let Some(offer) = &room.offer {
            cards::draw(painter, offer, cursor);
        }
        if play.wants_pause && !room.is_paused {
            headlines::draw_pause_request(painter);
        }
        results::draw(painter, play, room);
    }
    banners::draw(painter, play);
    hints::draw(painter, play);
}

fn draw_panels(painter: &mut Painter, play: &Play, room: &Room) {
    progress::draw(painter, room, &play.effects);
    let Some(ship) = room.own_ship() else { return };
    gauges::draw(painter, ship, &room.content);
    loadout::draw(painter, &ship.build, &room.content, &play.effects);
    score::draw(painter, &room.scene.run, &ship.tally);
}
