//! The built-in font. ggez draws each character once, at its size on screen, into a sheet of fixed
//! size; text is then instanced quads like everything else.

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};
use ggez::GameResult;
use ggez::graphics::{Canvas, Color, DrawParam, GraphicsContext, Image, Text};
use glam::Vec2;

use crate::paint::{ADVANCE, Letter};

const SIDE: f32 = 2048.0;
/// A taller letter is enlarged from this height.
const MAX_HEIGHT: u16 = 128;
/// Around each glyph, for what overhangs its cell.
const PADDING: f32 = 2.0;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Quad {
    /// The top left corner and the size, in pixels and as shares of the sheet.
    on_screen: [[f32; 2]; 2],
    on_sheet: [[f32; 2]; 2],
    color: [u8; 4],
}

/// A character and its height in texels.
type Glyph = (char, u16);

/// Hands out places on the sheet, row by row.
#[derive(Default)]
struct AtlasPacker {
    places: HashMap<Glyph, Vec2>,
    next: Vec2,
    bottom: f32,
}

pub struct Glyphs {
    sheet: Image,
    shelves: AtlasPacker,
    quads: Vec<Quad>,
}

impl Glyphs {
    pub fn new(gfx: &GraphicsContext) -> Glyphs {
        let sheet = Image::new_canvas_image(gfx, SIDE as u32, SIDE as u32, 1);
        Glyphs { sheet, shelves: AtlasPacker::default(), quads: Vec::new() }
    }

    pub fn view(&self) -> &wgpu::TextureView {
        self.sheet.wgpu()
    }

    /// One for each of the letters last set.
    pub fn quads(&self) -> &[Quad] {
        &self.quads
    }

    pub fn set(&mut self, gfx: &mut GraphicsContext, letters: &[Letter]) -> GameResult {
        let (newcomers, is_wiped) = self.shelves.admit(letters);
        self.quads.clear();
        self.quads.extend(letters.iter().map(|letter| self.shelves.quad(letter)));
        if newcomers.is_empty() {
            return Ok(());
        }
        let ground = is_wiped.then_some(Color::new(0.0, 0.0, 0.0, 0.0));
        let mut canvas = Canvas::from_image(gfx, self.sheet.clone(), ground);
        for ((character, height), place) in newcomers {
            let mut text = Text::new(character);
            canvas.draw(text.set_scale(f32::from(height)), DrawParam::new().dest(place + PADDING));
        }
        canvas.finish(gfx)
    }
}

impl AtlasPacker {
    /// Returns the glyphs that are new, and whether all others were thrown out to make room.
    fn admit(&mut self, letters: &[Letter]) -> (Vec<(Glyph, Vec2)>, bool) {
        let newcomers = self.shelve(letters);
        if self.bottom <= SIDE {
            return (newcomers, false);
        }
        *self = AtlasPacker::default();
        (self.shelve(letters), true)
    }

    fn shelve(&mut self, letters: &[Letter]) -> Vec<(Glyph, Vec2)> {
        let mut newcomers = Vec::new();
        for glyph in letters.iter().map(glyph_of) {
            self.places.entry(glyph).or_insert_with(|| {
                let size = cell_size(glyph);
                let fits = self.next.x + size.x <= SIDE;
                let place = if fits { self.next } else { Vec2::new(0.0, self.bottom) };
                self.next = place + Vec2::X * size.x;
                self.bottom = self.bottom.max(place.y + size.y);
                newcomers.push((glyph, place));
                place
            });
        }
        newcomers
    }

    fn quad(&self, letter: &Letter) -> Quad {
        let glyph = glyph_of(letter);
        let (place, size) = (self.places[&glyph], cell_size(glyph));
        let enlargement = f32::from(letter.height) / f32::from(glyph.1);
        Quad {
            on_screen: [letter.top_left - PADDING * enlargement, size * enlargement]
                .map(Into::into),
            on_sheet: [place / SIDE, size / SIDE].map(Into::into),
            color: letter.color,
        }
    }
}

fn glyph_of(letter: &Letter) -> Glyph {
    (letter.character, letter.height.clamp(1, MAX_HEIGHT))
}

fn cell_size((_, height): Glyph) -> Vec2 {
    (Vec2::new(ADVANCE, 1.0) * f32::from(height)).ceil() + 2.0 * PADDING
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_of_ever_changing_size_stays_on_the_sheet_and_steady_text_is_drawn_once() {
        let (mut shelves, mut wipes) = (AtlasPacker::default(), 0);
        for height in 1..300 {
            let letter =
                |character| Letter { character, height, top_left: Vec2::ZERO, color: [0; 4] };
            let letters: Vec<Letter> = ('!'..='~').map(letter).collect();
            wipes += u32::from(shelves.admit(&letters).1);
            assert!(shelves.bottom <= SIDE);
            assert!(shelves.admit(&letters).0.is_empty());
        }
        assert!(wipes > 0);
    }
}
