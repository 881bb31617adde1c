//! What is drawn over the world, in units of 1280 × 720 that neither scroll nor shake.

mod banners;
mod freeze_marks;
mod gauges;
mod hints;
mod red_edge;
mod score;
mod teammates;

use crate::camera::Camera;
use crate::paint::Painter;
use crate::play::Play;

/// Between the window's edge and what stands in its corners.
const MARGIN: f32 = 24.0;

pub fn draw(painter: &mut Painter, play: &Play, world: &Camera) {
    red_edge::draw(painter, play.effects.red_edge);
    if let Some(room) = &play.room {
        teammates::draw(painter, play, room, world);
        freeze_marks::draw(painter, play, room, world);
        if let Some(ship) = room.own_ship() {
            gauges::draw(painter, ship, &room.content[ship.build.class]);
            score::draw(painter, &room.scene.run, &ship.tally);
        }
    }
    banners::draw(painter, play);
    hints::draw(painter, play);
}
