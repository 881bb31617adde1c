//! The strip along the bottom: the controls, and how well the game is running.

use glam::Vec2;

use super::MARGIN;
use crate::controls::HINTS;
use crate::paint::{Label, Painter, palette};
use crate::play::Play;

const HEIGHT: f32 = 28.0;
const TEXT_HEIGHT: f32 = 15.0;

pub fn draw(painter: &mut Painter, play: &Play) {
    let size = painter.camera.size();
    painter.pen.rectangle(Vec2::new(0.0, size.y - HEIGHT), size.with_y(HEIGHT), palette::PANEL);

    let mut cursor = Vec2::new(MARGIN, size.y - HEIGHT / 2.0);
    for (buttons, action) in HINTS {
        for (text, color, gap) in
            [(buttons, palette::TEXT, 8.0), (action, palette::QUIET_TEXT, 26.0)]
        {
            let label = Label::new(text, TEXT_HEIGHT, color).flush_left();
            let width = label.width();
            painter.write(cursor, label);
            cursor.x += width + gap;
        }
    }

    if let Some(notice) = play.captures.notice() {
        let at = Vec2::new(size.x / 2.0, size.y - 1.5 * HEIGHT);
        painter.write_on_panel(at, Label::new(notice, TEXT_HEIGHT, palette::TEXT));
    }

    if let (Some(round_trip), Some(frame), None) =
        (play.round_trip_seconds, play.frame_seconds, &play.ending)
    {
        let text = format!("ping {:.0} ms {:3.0} fps", round_trip * 1000.0, frame.recip());
        let label = Label::new(text, TEXT_HEIGHT, palette::QUIET_TEXT).flush_right();
        painter.write(cursor.with_x(size.x - MARGIN), label);
    }
}
