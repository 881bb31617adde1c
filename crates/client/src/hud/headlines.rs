//! News that passes. It has no band, since the fight goes on behind it.

use ggez::graphics::Color;
use glam::Vec2;

use crate::effects::Effects;
use crate::paint::{Label, Painter, Tint, heading, palette};
use crate::room::Room;

const LEVEL_SECONDS: f32 = 3.5;
const TITLE_Y: f32 = 170.0;
const WIDEST: f32 = 880.0;

pub fn draw(painter: &mut Painter, room: &Room, effects: &Effects) {
    let (kills, fade) = effects.milestone;
    if !draw_level_news(painter, room) && fade.is_running() {
        let color = palette::BOOST.toward(Color::WHITE, fade.strength()).faded(fade.opacity());
        let at = Vec2::new(painter.camera.centre().x, TITLE_Y - 14.0 * fade.progress());
        painter.write(at, Label::new(format!("{kills} KILL STREAK"), 42.0, color));
    }
}

/// Returns whether there is any.
fn draw_level_news(painter: &mut Painter, room: &Room) -> bool {
    let Some((progress, level)) = room.level() else { return false };
    let opacity = (LEVEL_SECONDS + room.seconds_to(progress.began)).min(1.0);
    let (title, detail, color) = match room.boss() {
        Some(boss) if progress.cinematic_until.is_some() => {
            (&boss.title, "DESTROYED".to_owned(), palette::BOOST)
        }
        _ if opacity <= 0.0 => return false,
        Some(boss) => {
            (&level.name, format!("Destroy {}", boss.title), palette::DANGER.faded(opacity))
        }
        None => (
            &level.name,
            "Survive until the clock runs out".to_owned(),
            palette::TEXT.faded(opacity),
        ),
    };
    let at = Vec2::new(painter.camera.centre().x, TITLE_Y);
    painter.write(at, Label::new(heading(title), 54.0, color).cut_to(WIDEST));
    let detail = Label::new(detail, 22.0, Color { a: color.a, ..palette::TEXT });
    painter.write(at + Vec2::Y * 44.0, detail.cut_to(WIDEST));
    true
}

/// Says why a room runs on although the player has asked for a pause.
pub fn draw_pause_request(painter: &mut Painter) {
    let text = "Pause requested: a private room stops once every player asks. P withdraws.";
    let at = Vec2::new(painter.camera.centre().x, 132.0);
    painter.write_on_panel(at, Label::new(text, 16.0, palette::BOOST));
}
