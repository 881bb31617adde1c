use ggez::graphics::Rect;
use glam::Vec2;

use super::shapes::{middle_left, middle_right};
use super::{Align, Words};
use crate::paint::{Label, Painter, palette};

/// From one line to the next, as a share of their height.
const PITCH: f32 = 1.25;

pub fn draw_heading(painter: &mut Painter, area: Rect, words: &Words) {
    let label = Label::new(&words.text, area.h, words.color).display().cut_to(area.w);
    write_in(painter, area, words.align, label);
}

pub fn draw_text(painter: &mut Painter, area: Rect, words: &Words, height: f32) {
    let pitch = height * PITCH;
    let rows = ((area.h / pitch) as usize).max(1);
    let text = if rows > 1 {
        break_long_words(&words.text, columns_in(area.w, height))
    } else {
        words.text.clone()
    };
    let mut line = Rect { h: if rows > 1 { pitch } else { area.h }, ..area };
    let labels: Vec<Label> = Label::new(text, height, words.color).lines(area.w, rows).collect();
    if matches!(words.align, Align::Centre) {
        line.y += (area.h - line.h * labels.len() as f32) / 2.0;
    }
    for label in labels {
        write_in(painter, line, words.align, label);
        line.y += pitch;
    }
}

pub fn columns_in(width: f32, height: f32) -> usize {
    ((width / Label::new("m", height, palette::TEXT).width()) as usize).max(1)
}

fn write_in(painter: &mut Painter, area: Rect, align: Align, label: Label) {
    match align {
        Align::Left => painter.write(middle_left(area), label.flush_left()),
        Align::Centre => painter.write(Vec2::from(area.center()), label),
        Align::Right => painter.write(middle_right(area), label.flush_right()),
    }
}

/// An invite or a path is one word, and every character of it matters.
fn break_long_words(text: &str, columns: usize) -> String {
    let words = text.split_whitespace().map(|word| word.chars().collect::<Vec<_>>());
    let pieces = |word: Vec<char>| word.chunks(columns).map(String::from_iter).collect::<Vec<_>>();
    words.flat_map(pieces).collect::<Vec<_>>().join(" ")
}
