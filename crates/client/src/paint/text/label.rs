use std::ops::Range;
use std::sync::Arc;

use cosmic_text::{Buffer, CacheKey, LayoutRun};
use ggez::graphics::Color;
use glam::{IVec2, Vec2};
use unicode_segmentation::UnicodeSegmentation;

use super::display_face;
use super::fonts::{self, SHAPED_HEIGHT, TextBounds};
use crate::paint::{Painter, palette};

/// From the middle of a line down to its baseline, as a share of its height.
const BASELINE: f32 = 0.33;
/// More than any line has room for.
const MAX_CUT_LENGTH: usize = 160;

/// A glyph in its place on screen.
pub(crate) struct Letter {
    pub glyph: CacheKey,
    /// On its baseline, in pixels.
    pub origin: IVec2,
    pub color: [u8; 4],
}

/// Text, centred on its place unless told otherwise. That place is halfway up its first line.
#[derive(Clone)]
pub struct Label {
    text: String,
    height: f32,
    color: Color,
    /// So many bytes at its start have a colour of their own.
    lead: (usize, Color),
    /// The share of a line's width that lies to the left of its place.
    align: f32,
    bounds: Option<TextBounds>,
    /// From one line to the next.
    pitch: f32,
    is_display: bool,
}

impl Label {
    pub fn new(text: impl Into<String>, height: f32, color: Color) -> Label {
        let mut text = text.into();
        let ends_paragraph = |it: char| it.is_control() || it == '\u{2029}';
        if text.contains(ends_paragraph) {
            text = text.replace(ends_paragraph, " ");
        }
        let (lead, bounds) = ((0, color), None);
        Label { text, height, color, lead, align: 0.5, bounds, pitch: height, is_display: false }
    }

    /// In the display face, on one line, if that face has every character: it has no lower case.
    pub fn display(self) -> Label {
        Label { is_display: true, ..self }
    }

    pub fn flush_left(self) -> Label {
        Label { align: 0.0, ..self }
    }

    pub fn flush_right(self) -> Label {
        Label { align: 1.0, ..self }
    }

    /// Puts `text` before it, in another colour.
    pub fn led_by(self, text: &str, color: Color) -> Label {
        Label { text: [text, &self.text].concat(), lead: (text.len(), color), ..self }
    }

    /// Ends it with "…" if it is wider.
    pub fn cut_to(self, width: f32) -> Label {
        if self.width() <= width {
            return self;
        }
        let ends = self.text.grapheme_indices(true).map(|(start, _)| start);
        let ends: Vec<usize> = ends.take(MAX_CUT_LENGTH).collect();
        let cut = |end: usize| Label { text: format!("{}…", &self.text[..end]), ..self };
        let fitting = ends.partition_point(|&end| cut(end).width() <= width);
        cut(ends[..fitting].last().copied().unwrap_or(0))
    }

    /// In at most so many lines, `pitch` apart. It breaks inside a word only if that is too long.
    pub fn wrapped(self, width: f32, lines: usize, pitch: f32) -> Label {
        if lines <= 1 {
            return self.cut_to(width);
        }
        Label {
            bounds: Some(TextBounds { width: (width / self.scale()) as u32, lines }),
            pitch,
            ..self
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Of its widest line.
    pub fn width(&self) -> f32 {
        if self.is_stroked() {
            return display_face::width(&self.text, self.height);
        }
        self.shaped().layout_runs().map(|line| line.line_w).fold(0.0, f32::max) * self.scale()
    }

    pub fn line_count(&self) -> usize {
        self.shaped().layout_runs().count().max(1)
    }

    pub(super) fn shaped(&self) -> Arc<Buffer> {
        fonts::shape(&self.text, self.bounds)
    }

    /// From the size at which it is shaped to its own.
    pub(super) fn scale(&self) -> f32 {
        self.height / SHAPED_HEIGHT
    }

    fn is_stroked(&self) -> bool {
        self.is_display && display_face::covers(&self.text)
    }

    pub(in crate::paint) fn draw(&self, painter: &mut Painter, at: Vec2) {
        if self.is_stroked() {
            let left = at - Vec2::X * self.align * self.width();
            return display_face::draw(painter, &self.text, left, self.height, self.color);
        }
        self.draw_part(painter, at, f32::NEG_INFINITY..f32::INFINITY);
    }

    /// Sets the glyphs that lie within `shown` of each line's left end. They are set at their size on
    /// screen, to be sharp at any density.
    pub(super) fn draw_part(&self, painter: &mut Painter, at: Vec2, shown: Range<f32>) {
        let (shaped, camera) = (self.shaped(), painter.camera);
        let (pixels_per_unit, scale) = (camera.pixels_per_unit(), self.scale());
        let mut letters = Vec::new();
        for (row, line) in shaped.layout_runs().enumerate() {
            let offset = Vec2::new(
                -self.align * line.line_w * scale,
                row as f32 * self.pitch + BASELINE * self.height,
            );
            let (start, left) = (camera.pixel_of(at + offset).round(), left_end(&line));
            let origin = (start.x - left * scale * pixels_per_unit, start.y);
            for glyph in line.glyphs {
                let x = (glyph.x - left) * scale;
                let is_shown = shown.start <= x && x + glyph.w * scale <= shown.end;
                // A pile of combining marks would climb into other lines.
                if is_shown && glyph.y_offset.abs() < 1.0 {
                    let placed = glyph.physical(origin, scale * pixels_per_unit);
                    let color = if glyph.start < self.lead.0 { self.lead.1 } else { self.color };
                    letters.push((placed.cache_key, IVec2::new(placed.x, placed.y), color));
                }
            }
        }
        let drop = (1.2 * pixels_per_unit).round() as i32;
        let shadows = letters.iter().map(|&(glyph, origin, color)| {
            (glyph, origin + drop, Color { a: color.a, ..palette::SPACE })
        });
        painter.add_letters(
            (shadows.chain(letters.iter().copied())).map(|(glyph, origin, color)| Letter {
                glyph,
                origin,
                color: palette::bytes(color),
            }),
        );
    }
}

pub(super) fn left_end(line: &LayoutRun) -> f32 {
    line.glyphs.iter().map(|glyph| glyph.x).reduce(f32::min).unwrap_or(0.0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::paint::isolated;

    fn label(text: &str) -> Label {
        Label::new(text, 20.0, Color::WHITE)
    }

    /// The characters of its first line, from left to right.
    fn as_seen(label: &Label) -> String {
        let shaped = label.shaped();
        let line = shaped.layout_runs().next().unwrap();
        let mut glyphs: Vec<_> = line.glyphs.iter().filter(|glyph| glyph.w > 0.0).collect();
        glyphs.sort_by(|a, b| a.x.total_cmp(&b.x));
        glyphs.iter().filter_map(|glyph| line.text[glyph.start..].chars().next()).collect()
    }

    #[test]
    fn a_label_cut_to_a_width_fits_it_in_either_face() {
        for text in ["WWWWWWWWWWWW", "I.I.I.I.I.I.I.I.I.I.I.I.", "Lower case text"] {
            let whole = label(text).display();
            let cut = whole.clone().cut_to(80.0);
            assert!((55.0..=80.0).contains(&cut.width()) && cut.text().ends_with('…'), "{text}");
            assert_eq!(whole.clone().cut_to(whole.width()).text(), text);
        }
    }

    #[test]
    fn a_cut_never_parts_a_letter_from_its_accent() {
        let cut = label(&"e\u{301}".repeat(30)).cut_to(100.0);
        assert!(cut.text().ends_with("\u{301}…"), "{}", cut.text());
    }

    #[test]
    fn wrapped_text_stays_within_its_width_and_lines() {
        for text in ["one two three ".repeat(20), "W".repeat(200), "אבג דה ".repeat(30)] {
            let wrapped = label(&text).wrapped(150.0, 3, 24.0);
            assert!((100.0..=150.0).contains(&wrapped.width()), "{text}: {}", wrapped.width());
            assert_eq!(wrapped.line_count(), 3, "{text}");
        }
        assert_eq!(label("one\ntwo").wrapped(150.0, 3, 24.0).line_count(), 1);
    }

    #[test]
    fn a_name_that_is_written_leftward_does_not_turn_the_line_around() {
        assert_eq!(as_seen(&label("אב!")), "!בא");
        let chat = label(&isolated("12 go")).led_by(&(isolated("אב!") + ": "), Color::RED);
        assert_eq!(as_seen(&chat), "!בא: 12 go");
    }

    #[test]
    fn text_that_the_display_face_lacks_is_set_in_a_font() {
        assert!(label("T-BONE ×2").display().is_stroked());
        assert!(!label("GRÖSSE").display().is_stroked());
    }
}
