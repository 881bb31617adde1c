use ggez::graphics::Rect;
use glam::Vec2;

use super::shapes::{middle_left, middle_right};
use super::{Align, Words};
use crate::paint::{Label, Painter};

/// From one line to the next, as a share of their height.
pub const LINE_PITCH: f32 = 1.25;
/// In lines.
const PARAGRAPH_GAP: f32 = 0.3;

pub fn draw_heading(painter: &mut Painter, area: Rect, words: &Words) {
    let label = Label::new(&words.text, area.h, words.color).display().cut_to(area.w);
    write_in(painter, area, words.align, label);
}

/// Those that do not fit are left out.
pub fn draw_paragraphs(painter: &mut Painter, area: Rect, paragraphs: &[Words], height: f32) {
    let (pitch, mut y) = (height * LINE_PITCH, area.y);
    for words in paragraphs {
        let rows @ 1.. = ((area.bottom() - y) / pitch) as usize else { return };
        let label = Label::new(&words.text, height, words.color).wrapped(area.w, rows, pitch);
        let lines = label.line_count() as f32;
        write_in(painter, Rect { y, h: pitch, ..area }, words.align, label);
        y += pitch * (lines + PARAGRAPH_GAP);
    }
}

pub fn draw_text(painter: &mut Painter, area: Rect, words: &Words, height: f32) {
    let pitch = height * LINE_PITCH;
    let rows = ((area.h / pitch) as usize).max(1);
    let label = Label::new(&words.text, height, words.color).wrapped(area.w, rows, pitch);
    let mut first_line = Rect { h: if rows > 1 { pitch } else { area.h }, ..area };
    if matches!(words.align, Align::Centre) {
        first_line.y += (area.h - first_line.h * label.line_count() as f32) / 2.0;
    }
    write_in(painter, first_line, words.align, label);
}

fn write_in(painter: &mut Painter, area: Rect, align: Align, label: Label) {
    match align {
        Align::Left => painter.write(middle_left(area), label.flush_left()),
        Align::Centre => painter.write(Vec2::from(area.center()), label),
        Align::Right => painter.write(middle_right(area), label.flush_right()),
    }
}
