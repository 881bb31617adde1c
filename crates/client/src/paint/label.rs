use ggez::graphics::Color;
use glam::Vec2;

use super::{Painter, display_face, palette, wording};

/// The width of every character of the built-in font, as a share of its height.
pub(crate) const ADVANCE: f32 = 0.53;

/// A character of the built-in font, in its place on screen.
pub(crate) struct Letter {
    pub character: char,
    /// In pixels.
    pub height: u16,
    pub top_left: Vec2,
    pub color: [u8; 4],
}

/// Text, centred on its place unless told otherwise.
pub struct Label {
    text: String,
    height: f32,
    color: Color,
    /// The share of its width that lies to the left of its place.
    align: f32,

    is_display: bool,
}

impl Label {
    pub fn new(text: impl Into<String>, height: f32, color: Color) -> Label {
        Label { text: text.into(), height, color, align: 0.5, is_display: false }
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

    pub fn cut_to(self, width: f32) -> Label {
        let cut = |columns| Label { text: wording::cut(&self.text, columns), ..self };
        // No character of either face is narrower than a third of the built-in font's.
        let most = self.columns_in(3.0 * width).min(self.text.chars().count());
        (1..=most).rev().map(cut).find(|label| label.width() <= width).unwrap_or_else(|| cut(0))
    }

    pub fn lines(self, width: f32, most: usize) -> impl Iterator<Item = Label> {
        let lines = wording::wrap(&self.text, self.columns_in(width), most);
        lines.into_iter().map(move |text| Label { text, ..self })
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    fn columns_in(&self, width: f32) -> usize {
        (width / (self.height * ADVANCE)) as usize
    }

    /// On one line.
    pub fn width(&self) -> f32 {
        if self.is_stroked() {
            return display_face::width(&self.text, self.height);
        }
        self.text.chars().count() as f32 * self.height * ADVANCE
    }

    pub(super) fn is_stroked(&self) -> bool {
        self.is_display && display_face::covers(&self.text)
    }

    pub(super) fn stroke(&self, painter: &mut Painter, at: Vec2) {
        let left = at - Vec2::X * self.align * self.width();
        display_face::draw(painter, &self.text, left, self.height, self.color);
    }

    /// Glyphs are set at their size on screen and on whole pixels, to be sharp at any density.
    pub(super) fn set(&self, letters: &mut Vec<Letter>, pixel: Vec2, pixels_per_unit: f32) {
        let lines = wording::fold(&self.text, usize::MAX);
        let cell = Vec2::new(ADVANCE, 1.0) * self.height * pixels_per_unit;
        let shadow = Color { a: self.color.a, ..palette::SPACE };
        for (drop, color) in [((1.5 * pixels_per_unit).round(), shadow), (0.0, self.color)] {
            let (height, color) = (cell.y.round() as u16, palette::bytes(color));
            for (row, line) in lines.iter().enumerate() {
                let before = self.align * line.chars().count() as f32;
                let start = Vec2::new(-before, row as f32 - lines.len() as f32 / 2.0);
                let start = (pixel + start * cell).round() + drop;
                let inked = line.chars().enumerate().filter(|(_, it)| !it.is_whitespace());
                letters.extend(inked.map(|(column, character)| {
                    let top_left = start + Vec2::X * (column as f32 * cell.x).round();
                    Letter { character, height, top_left, color }
                }));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_label_cut_to_a_width_fits_it_in_either_face() {
        for text in ["WWWWWWWWWWWW", "I.I.I.I.I.I.I.I.I.I.", "Lower case text"] {
            let label = || Label::new(text, 20.0, Color::WHITE).display();
            let cut = label().cut_to(80.0);
            assert!(cut.width() <= 80.0 && cut.text().ends_with('…'), "{text}");
            assert_eq!(label().cut_to(label().width()).text(), text);
        }
    }

    #[test]
    fn text_that_the_display_face_lacks_is_set_in_the_built_in_font() {
        assert!(Label::new("T-BONE ×2", 20.0, Color::WHITE).display().is_stroked());
        assert!(!Label::new("GRÖSSE", 20.0, Color::WHITE).display().is_stroked());
    }
}
