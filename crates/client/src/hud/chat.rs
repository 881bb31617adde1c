//! The chat, in the bottom left corner.

use glam::Vec2;

use super::MARGIN;
use crate::chat::Chat;
use crate::paint::{Label, Painter, palette};

/// Keeps within 300 units of the left edge and 260 of the bottom.
pub fn draw_chat(painter: &mut Painter, chat: &Chat, draft: Option<&str>) {
    let fresh = chat.newest_first().filter(|entry| entry.freshness.is_running());
    let lines = draft.into_iter().chain(fresh.map(|entry| entry.text.as_str()));
    for (row, line) in lines.take(8).enumerate() {
        let at = Vec2::new(MARGIN, painter.camera.size().y - MARGIN - 17.0 * row as f32);
        painter.write(at, Label::new(line, 15.0, palette::TEXT).cut_to(276.0).flush_left());
    }
}
