//! Text that is being typed, with its caret and selection.

use std::ops::Range;

use cosmic_text::Cursor;
use ggez::graphics::Color;
use glam::{Vec2, vec2};

use super::fonts::SHAPED_HEIGHT;
use super::label::{Label, left_end};
use crate::paint::{Painter, Tint, palette};

const CARET_WIDTH: f32 = 1.6;

/// What a field shows. Places are byte offsets into `text`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Typing {
    pub text: String,
    pub caret: usize,
    pub selection: Range<usize>,
    /// What an input method has not yet committed.
    pub composing: Range<usize>,
}

/// A [`Typing`] laid out in some width. One line scrolls to keep its caret in view, and more wrap.
pub struct TextBox<'a> {
    typing: &'a Typing,
    label: Label,
    width: f32,
    pitch: f32,
}

impl<'a> TextBox<'a> {
    pub fn one_line(typing: &'a Typing, height: f32, width: f32) -> TextBox<'a> {
        let label = Label::new(&typing.text, height, palette::TEXT).flush_left();
        TextBox { typing, label, width, pitch: 1.2 * height }
    }

    pub fn wrapped(self, lines: usize, pitch: f32) -> TextBox<'a> {
        TextBox { label: self.label.wrapped(self.width, lines, pitch), pitch, ..self }
    }

    pub fn line_count(&self) -> usize {
        self.label.line_count()
    }

    /// The place in one line of text that is nearest to `x`, from the box's left edge.
    pub fn place_at(&self, x: f32) -> usize {
        let shaped = self.label.shaped();
        let left = shaped.layout_runs().next().map_or(0.0, |line| left_end(&line));
        let x = left + (x + self.scroll()) / self.label.scale();
        shaped.hit(x, SHAPED_HEIGHT / 2.0).map_or(0, |cursor| cursor.index)
    }

    /// `at` is halfway up the left edge of its first line. It has a caret only if that has a colour.
    pub fn draw(&self, painter: &mut Painter, at: Vec2, caret: Option<Color>) {
        let (scroll, half) = (self.scroll(), self.pitch / 2.0);
        let start = at - Vec2::X * scroll;
        let selection = caret.map_or(0..0, |_| self.typing.selection.clone());
        let marks = [
            (selection, -half..half, palette::SHIELD.faded(0.45)),
            (self.typing.composing.clone(), half - 1.5..half, palette::TEXT),
        ];
        for (part, rise, color) in marks {
            for (row, span) in self.spans(part) {
                let [from, to] =
                    [span.start, span.end].map(|x| (x - scroll).clamp(0.0, self.width));
                let corner = at + vec2(from, row as f32 * self.pitch + rise.start);
                painter.pen.rectangle(corner, vec2(to - from, rise.end - rise.start), color);
            }
        }
        self.label.draw_part(painter, start, scroll - 0.5..scroll + self.width + 0.5);
        if let Some(color) = caret {
            let top = start + self.caret() - vec2(CARET_WIDTH / 2.0, half);
            painter.pen.rectangle(top, vec2(CARET_WIDTH, self.pitch), color);
            painter.caret =
                Some([top, top + Vec2::Y * self.pitch].map(|it| painter.camera.pixel_of(it)));
        }
    }

    fn scroll(&self) -> f32 {
        let overflow = (self.label.width() - self.width).max(0.0);
        (self.caret().x - 0.75 * self.width).clamp(0.0, overflow)
    }

    /// From the text's own origin.
    fn caret(&self) -> Vec2 {
        let (shaped, cursor) = (self.label.shaped(), Cursor::new(0, self.typing.caret));
        let mut caret = Vec2::ZERO;
        for (row, line) in shaped.layout_runs().enumerate() {
            // The space at which a line breaks has no glyph.
            let is_passed = line.glyphs.iter().all(|glyph| glyph.end <= cursor.index);
            let end = is_passed.then_some(if line.rtl { 0.0 } else { line.line_w });
            if let Some(x) = line.cursor_position(&cursor).map(|x| x - left_end(&line)).or(end) {
                caret = vec2(x * self.label.scale(), row as f32 * self.pitch);
            }
        }
        caret
    }

    /// What `part` covers of each row. In text of mixed directions that may be several stretches.
    fn spans(&self, part: Range<usize>) -> Vec<(usize, Range<f32>)> {
        let (shaped, scale, mut spans) = (self.label.shaped(), self.label.scale(), Vec::new());
        for (row, line) in shaped.layout_runs().enumerate().filter(|_| !part.is_empty()) {
            for (x, width) in line.highlight(Cursor::new(0, part.start), Cursor::new(0, part.end)) {
                let from = (x - left_end(&line)) * scale;
                spans.push((row, from..from + width * scale));
            }
        }
        spans
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_caret_stays_in_view_and_a_click_on_it_finds_its_place() {
        for text in ["Wide and narrow: Will illicit zoë ".repeat(3), "אבג דה ".repeat(9)] {
            for caret in text.char_indices().map(|(place, _)| place).chain([text.len()]) {
                let typing = Typing { text: text.clone(), caret, ..Typing::default() };
                let text_box = TextBox::one_line(&typing, 19.0, 200.0);
                let x = text_box.caret().x - text_box.scroll();
                assert!((-0.1..200.1).contains(&x), "{x} at {caret} of {text}");
                assert_eq!(text_box.place_at(x), caret, "{text}");
            }
        }
    }
}
