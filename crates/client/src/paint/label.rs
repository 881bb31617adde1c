use ggez::graphics::{Canvas, Color, DrawParam, Text, TextAlign, TextLayout};
use glam::Vec2;

use super::{Pen, display_face, palette, wording};

/// The width of every character of the built-in font, as a share of its height.
const ADVANCE: f32 = 0.53;

/// Text, centred on its place unless told otherwise.
pub struct Label {
    text: String,
    height: f32,
    color: Color,
    align: TextAlign,
    wrap_width: f32,
    is_display: bool,
}

impl Label {
    pub fn new(text: impl Into<String>, height: f32, color: Color) -> Label {
        let (align, wrap_width) = (TextAlign::Middle, f32::INFINITY);
        Label { text: text.into(), height, color, align, wrap_width, is_display: false }
    }

    /// In the display face, on one line, if that face has every character: it has no lower case.
    pub fn display(self) -> Label {
        Label { is_display: true, ..self }
    }

    pub fn flush_left(self) -> Label {
        Label { align: TextAlign::Begin, ..self }
    }

    pub fn flush_right(self) -> Label {
        Label { align: TextAlign::End, ..self }
    }

    pub fn wrapped_at(self, wrap_width: f32) -> Label {
        Label { wrap_width, ..self }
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

    pub(super) fn stroke(&self, pen: &mut Pen, at: Vec2) {
        let behind = match self.align {
            TextAlign::Begin => 0.0,
            TextAlign::Middle => self.width() / 2.0,
            TextAlign::End => self.width(),
        };
        display_face::draw(pen, &self.text, at - Vec2::X * behind, self.height, self.color);
    }

    /// Glyphs are set at their size on screen and on whole pixels, to be sharp at any density.
    pub(super) fn draw(self, canvas: &mut Canvas, pixel: Vec2, pixels_per_unit: f32) {
        let mut text = Text::new(self.text);
        text.set_scale(self.height * pixels_per_unit)
            .set_bounds(Vec2::new(self.wrap_width * pixels_per_unit, f32::INFINITY))
            .set_layout(TextLayout { h_align: self.align, v_align: TextAlign::Middle });
        let shadow = Color { a: self.color.a, ..palette::SPACE };
        let drop = (1.5 * pixels_per_unit).round();
        canvas.draw(&text, DrawParam::new().dest(pixel.round() + drop).color(shadow));
        canvas.draw(&text, DrawParam::new().dest(pixel.round()).color(self.color));
    }
}
