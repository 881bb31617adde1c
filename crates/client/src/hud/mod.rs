//! What is drawn over the world, in units of 1280 × 720 that neither scroll nor shake.

mod banners;
mod cards;
mod chat;
mod freeze_marks;
mod gauges;
mod headlines;
mod loadout;
mod marker;
mod player;
mod progress;
mod results;
mod score;
mod teammates;
mod waypoints;

use glam::Vec2;
use hitstop_protocol::state::RunPhase;

pub use self::cards::card_at;
pub use self::chat::draw_chat;
pub use self::player::{Player, Prompts};
use crate::camera::Camera;
use crate::paint::{Label, Painter, palette};
use crate::play::Play;
use crate::room::Room;

/// Between the window's edge and what stands in its corners.
const MARGIN: f32 = 24.0;

pub fn draw(painter: &mut Painter, play: &Play, world: &Camera, player: &Player) {
    let Some(room) = play.room.as_ref().filter(|room| room.scene.run.phase != RunPhase::Gathering)
    else {
        return;
    };
    draw_panels(painter, play, room);
    if !room.has_ended() {
        waypoints::draw(painter, room, world);
        teammates::draw(painter, room, world);
        freeze_marks::draw(painter, play, room, world);
    }
    if let Some(offer) = &room.offer {
        cards::draw(painter, offer, player.cursor);
    }
    if player.wants_pause && !room.is_paused {
        headlines::draw_pause_request(painter);
    }
    results::draw(painter, play, room);
    banners::draw(painter, play, room, player.wants_pause);
    draw_chat(painter, &play.chat, player.chat_draft);
    if let Some(notice) = player.notice {
        let at = Vec2::new(painter.camera.centre().x, 104.0);
        painter.write_on_panel(at, Label::new(notice, 15.0, palette::TEXT));
    }
}

fn draw_panels(painter: &mut Painter, play: &Play, room: &Room) {
    progress::draw(painter, room, &play.effects);
    let Some(ship) = room.own_ship() else { return };
    gauges::draw(painter, ship, &room.content);
    loadout::draw(painter, &ship.build, &room.content, &play.effects);
    score::draw(painter, &room.scene.run, &ship.tally);
}
