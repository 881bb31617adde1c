use glam::Vec2;
use hitstop_protocol::state::{Run, Tally};

use super::MARGIN;
use crate::paint::{Label, Painter, palette};

const PANEL_SIZE: Vec2 = Vec2::new(172.0, 78.0);

pub fn draw(painter: &mut Painter, run: &Run, tally: &Tally) {
    let right = painter.camera.size().x - MARGIN;
    let top_left = Vec2::new(right + MARGIN / 2.0 - PANEL_SIZE.x, MARGIN / 2.0);
    painter.pen.rectangle(top_left, PANEL_SIZE, palette::PANEL);

    let level = (u32::from(run.level_ups) + 1).to_string();
    let streak_color = if tally.streak > 1 { palette::BOOST } else { palette::TEXT };
    let rows = [
        ("SQUAD LEVEL", level, palette::TEXT),
        ("KILLS", tally.kills.to_string(), palette::TEXT),
        ("STREAK", tally.streak.to_string(), streak_color),
    ];
    for (row, (title, value, color)) in rows.into_iter().enumerate() {
        let middle = MARGIN + 6.0 + row as f32 * 22.0;
        let title = Label::new(title, 16.0, palette::QUIET_TEXT).flush_left();
        painter.write(Vec2::new(top_left.x + MARGIN / 2.0, middle), title);
        painter.write(Vec2::new(right, middle), Label::new(value, 20.0, color).flush_right());
    }
}
