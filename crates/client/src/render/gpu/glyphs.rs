//! Each glyph is rasterised once, at its size on screen, into a sheet of fixed size. Text is then
//! instanced quads like everything else.

use std::collections::HashMap;

use bytemuck::{Pod, Zeroable};
use cosmic_text::{CacheKey, SwashContent, SwashImage};
use ggez::graphics::WgpuContext;
use glam::{IVec2, UVec2};

use super::textures::new_target;
use crate::paint::{Letter, rasterise};

const SIDE: u32 = 2048;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub struct Quad {
    /// The top left corner and the size, in pixels and as shares of the sheet.
    on_screen: [[f32; 2]; 2],
    on_sheet: [[f32; 2]; 2],
    color: [u8; 4],
}

/// Where a glyph is on the sheet.
#[derive(Clone, Copy, Default)]
struct GlyphCell {
    corner: UVec2,
    size: UVec2,
    /// From the glyph's origin to the top left of its ink.
    bearing: IVec2,
    /// An emoji has colours of its own.
    is_colored: bool,
}

/// Hands out places on the sheet, row by row.
#[derive(Default)]
struct AtlasPacker {
    next: UVec2,
    bottom: u32,
}

pub struct Glyphs {
    sheet: wgpu::TextureView,
    packer: AtlasPacker,
    cells: HashMap<CacheKey, GlyphCell>,
    quads: Vec<Quad>,
}

impl Glyphs {
    pub fn new(wgpu: &WgpuContext) -> Glyphs {
        let (packer, cells, quads) = Default::default();
        Glyphs { sheet: new_target(&wgpu.device, UVec2::splat(SIDE)), packer, cells, quads }
    }

    pub fn view(&self) -> &wgpu::TextureView {
        &self.sheet
    }

    /// One for each of the letters last set.
    pub fn quads(&self) -> &[Quad] {
        &self.quads
    }

    pub fn set(&mut self, wgpu: &WgpuContext, letters: &[Letter]) {
        if !letters.iter().all(|letter| self.admit(wgpu, letter.glyph)) {
            // The sheet is full of earlier frames' glyphs. What does not fit an empty one is left out.
            (self.packer, self.cells) = Default::default();
            letters.iter().for_each(|letter| _ = self.admit(wgpu, letter.glyph));
        }
        self.quads.clear();
        self.quads.extend(
            letters.iter().map(|letter| {
                self.cells.get(&letter.glyph).copied().unwrap_or_default().quad(letter)
            }),
        );
    }

    /// False if there is no room for it.
    fn admit(&mut self, wgpu: &WgpuContext, glyph: CacheKey) -> bool {
        if self.cells.contains_key(&glyph) {
            return true;
        }
        let image = rasterise(glyph).unwrap_or_default();
        let size = UVec2::new(image.placement.width, image.placement.height);
        let Some(corner) = self.packer.place(size) else { return false };
        if size.min_element() > 0 {
            let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 };
            wgpu.queue.write_texture(
                wgpu::TexelCopyTextureInfo { origin, ..self.sheet.texture().as_image_copy() },
                &texels(&image),
                wgpu::TexelCopyBufferLayout {
                    bytes_per_row: Some(4 * size.x),
                    ..Default::default()
                },
                wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            );
        }
        let bearing = IVec2::new(image.placement.left, -image.placement.top);
        let is_colored = image.content == SwashContent::Color;
        self.cells.insert(glyph, GlyphCell { corner, size, bearing, is_colored });
        true
    }
}

fn texels(image: &SwashImage) -> Vec<u8> {
    match image.content {
        SwashContent::Mask => image.data.iter().flat_map(|&cover| [255, 255, 255, cover]).collect(),
        SwashContent::Color | SwashContent::SubpixelMask => image.data.clone(),
    }
}

impl GlyphCell {
    fn quad(self, letter: &Letter) -> Quad {
        let (size, [.., opacity]) = (self.size.as_vec2(), letter.color);
        // An emoji takes only the brightness of its text, so that its shadow is still dark.
        let brightness = letter.color[..3].iter().copied().fold(0, u8::max);
        Quad {
            on_screen: [(letter.origin + self.bearing).as_vec2(), size].map(Into::into),
            on_sheet: [self.corner.as_vec2(), size].map(|it| (it / SIDE as f32).into()),
            color: match self.is_colored {
                true => [brightness, brightness, brightness, opacity],
                false => letter.color,
            },
        }
    }
}

impl AtlasPacker {
    fn place(&mut self, size: UVec2) -> Option<UVec2> {
        let fits_row = self.next.x + size.x <= SIDE;
        let corner = if fits_row { self.next } else { UVec2::new(0, self.bottom) };
        ((corner + size).max_element() <= SIDE).then(|| {
            self.next = corner + UVec2::X * size.x;
            self.bottom = self.bottom.max(corner.y + size.y);
            corner
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn glyphs_fill_the_sheet_without_overlapping_or_leaving_it() {
        let (mut packer, mut taken) = (AtlasPacker::default(), Vec::<[UVec2; 2]>::new());
        for size in (0..).map(|index| UVec2::new(20 + index % 97, 30 + index % 61)) {
            let Some(from) = packer.place(size) else { break };
            let to = from + size;
            assert!(to.max_element() <= SIDE);
            assert!(
                taken.iter().all(|[low, high]| from.cmpge(*high).any() || to.cmple(*low).any())
            );
            taken.push([from, to]);
        }
        assert!(taken.len() > 500);
    }
}
