//! Shows who froze the room and how, so that a teammate's freeze never reads as lag.

use glam::Vec2;
use hitstop_clock::FreezeSource;

use super::marker::Marker;
use crate::camera::Camera;
use crate::paint::{Label, Painter, Stroke, Tint, palette};
use crate::play::Play;
use crate::room::Room;

/// The tether starts and ends this far from the ships, so that it hides neither.
const TETHER_GAP: f32 = 46.0;

pub fn draw(painter: &mut Painter, play: &Play, room: &Room, world: &Camera) {
    for (id, source, fade) in play.effects.freeze_marks.iter() {
        let Some(ship) = room.scene.ship(id) else { continue };
        let (marker, color) =
            (Marker::of(ship.flight.position, room, world, &painter.camera), palette::seat(id));
        // Brightest during the freeze itself; only the words linger.
        let flash = color.faded(fade.strength() * fade.strength());

        let radius = 36.0 + 40.0 * fade.progress();
        painter.pen.circle(marker.position, radius, Stroke::glowing(flash, 3.0));
        draw_tether(painter, marker.position, Stroke::glowing(flash.faded(0.7), 1.5));
        let words = Label::new(words_for(source), 18.0, color.faded(fade.opacity()));
        marker.caption(painter, -marker.name_drop() + 4.0, words);
    }
}

/// Leads the eye, which is on the player's own ship, to the cause.
fn draw_tether(painter: &mut Painter, to: Vec2, stroke: Stroke) {
    let from = painter.camera.centre();
    if from.distance(to) > 2.0 * TETHER_GAP {
        let gap = (to - from).normalize() * TETHER_GAP;
        painter.pen.path(&[from + gap, to - gap], stroke);
    }
}

fn words_for(source: FreezeSource) -> &'static str {
    match source {
        FreezeSource::ShieldHit => "SHIELD HIT",
        FreezeSource::HullHit => "HULL HIT",
        FreezeSource::ShieldBreak => "SHIELD BROKEN",
        FreezeSource::ComboKill => "COMBO",
        FreezeSource::ChargerSlam => "SLAMMED",
    }
}
