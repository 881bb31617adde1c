use bytemuck::{Pod, Zeroable};
use ggez::graphics::Color;
use glam::Vec2;

use super::palette::{byte, bytes};
use crate::paint::Camera;

/// The brightness inside a design's rim. A dark body keeps the shapes of a crowd apart.
const BODY: f32 = 0.14;

/// The plain stamps. Each lies within ±1 and points toward +x.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::EnumCount, strum::VariantArray)]
pub enum Mark {
    Glow,
    Disc,
    Ring,
    Shard,
    Streak,
    Gem,
    Glint,
    Missile,
}

/// One impression of a stamp.
#[derive(Clone, Copy)]
pub struct Print {
    cell: u32,
    position: Vec2,
    facing: Vec2,
    size: Vec2,
    color: Color,
    flash: f32,
    halo: f32,
    body: f32,
    cover: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Instance {
    centre: [f32; 2],
    facing: [f32; 2],
    size: [f32; 2],
    cell: u32,
    color: [u8; 4],
    /// Flash, halo, body and cover.
    finish: [u8; 4],
}

impl Print {
    /// A mark that adds light, and hides nothing.
    #[inline]
    pub fn light(mark: Mark, position: Vec2, radius: f32, color: Color) -> Print {
        let (cell, facing, size) = (mark as u32, Vec2::X, Vec2::splat(radius));
        Print { cell, position, facing, size, color, flash: 0.0, halo: 1.0, body: 1.0, cover: 0.0 }
    }

    pub fn solid(mark: Mark, position: Vec2, radius: f32, color: Color) -> Print {
        Print { cover: 1.0, ..Print::light(mark, position, radius, color) }
    }

    /// The enemy design at this index.
    #[inline]
    pub fn enemy(design: usize, position: Vec2, color: Color) -> Print {
        let cell = (super::stamp_sheet::MARKS.len() + design) as u32;
        Print { cell, body: BODY, cover: 1.0, ..Print::light(Mark::Glow, position, 1.0, color) }
    }

    /// `facing` is a unit vector.
    #[inline]
    pub fn turned(self, facing: Vec2) -> Print {
        Print { facing, ..self }
    }

    /// The half-length along its facing, and across it.
    #[inline]
    pub fn sized(self, size: Vec2) -> Print {
        Print { size, ..self }
    }

    /// At 1 it is wholly white.
    #[inline]
    pub fn flashed(self, flash: f32) -> Print {
        Print { flash, ..self }
    }

    /// At 0 it has no halo, and costs half the pixels.
    #[inline]
    pub fn haloed(self, halo: f32) -> Print {
        Print { halo, ..self }
    }

    #[inline]
    pub(super) fn seen_by(self, camera: &Camera) -> Instance {
        Instance {
            centre: camera.pixel_of(self.position).into(),
            facing: self.facing.into(),
            size: (self.size * camera.pixels_per_unit()).into(),
            cell: self.cell,
            color: bytes(self.color),
            finish: [byte(self.flash), byte(self.halo), byte(self.body), byte(self.cover)],
        }
    }
}
