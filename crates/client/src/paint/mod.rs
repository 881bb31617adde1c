//! The look: glowing vector shapes on a dark ground.
//!
//! A [`Pen`] draws what is few or ever changing. A [`Stamp`] draws what is many, as one instanced
//! quad each. A [`Painter`] puts both, and text, on the canvas in the order in which they are given.

mod display_face;
mod label;
pub mod palette;
mod pen;
mod stamp;
mod wording;

use ggez::graphics::{Canvas, DrawParam, GraphicsContext};
use glam::Vec2;

pub use self::label::Label;
pub use self::palette::Tint;
pub use self::pen::{Pen, Stroke, star};
pub use self::stamp::Stamp;
pub use self::wording::heading;
use crate::camera::Camera;

/// Paints one layer of a frame, in the units of its camera.
pub struct Painter<'a> {
    pub camera: Camera,
    pub pen: Pen,
    gfx: &'a GraphicsContext,
    canvas: &'a mut Canvas,
}

impl<'a> Painter<'a> {
    pub fn new(gfx: &'a GraphicsContext, canvas: &'a mut Canvas, camera: Camera) -> Painter<'a> {
        Painter { camera, pen: Pen::default(), gfx, canvas }
    }

    /// Prints the stamp wherever it has been placed since its last printing.
    pub fn print(&mut self, stamp: &mut Stamp) {
        self.lift_pen();
        stamp.print(self.canvas, to_pixels(&self.camera));
    }

    pub fn write(&mut self, at: Vec2, label: Label) {
        if label.is_stroked() {
            return label.stroke(&mut self.pen, at);
        }
        self.lift_pen();
        label.draw(self.canvas, self.camera.pixel_of(at), self.camera.pixels_per_unit());
    }

    /// For a centred label that must be read over a crowd.
    pub fn write_on_panel(&mut self, at: Vec2, label: Label) {
        let size = Vec2::new(label.width() + 24.0, 26.0);
        self.pen.rectangle(at - size / 2.0, size, palette::PANEL);
        self.write(at, label);
    }

    fn lift_pen(&mut self) {
        if let Some(mesh) = self.pen.take_mesh(self.gfx) {
            self.canvas.draw(&mesh, to_pixels(&self.camera));
        }
    }
}

impl Drop for Painter<'_> {
    fn drop(&mut self) {
        self.lift_pen();
    }
}

fn to_pixels(camera: &Camera) -> DrawParam {
    DrawParam::new().dest(camera.pixel_of(Vec2::ZERO)).scale(Vec2::splat(camera.pixels_per_unit()))
}
