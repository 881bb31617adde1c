//! The look: glowing vector shapes on a dark ground.
//!
//! A [`Pen`] draws what is few or ever changing. A [`Print`] draws what is many, as one instanced
//! quad each. A [`Painter`] lists both, and text, in the order in which they are given. Nothing here
//! needs a graphics device: `gpu` submits the list.

mod camera;
mod color_vision;
mod design;
mod figures;
pub mod palette;
mod pen;
mod stamp;
pub(crate) mod stamp_sheet;
mod stroke;
mod text;

use std::ops::Range;

use glam::Vec2;

pub use self::camera::*;
pub use self::color_vision::ColorVision;
pub use self::design::{Design, Facet};
pub use self::figures::star;
pub use self::palette::Tint;
pub use self::pen::Pen;
pub(crate) use self::pen::Vertex;
pub(crate) use self::stamp::Instance;
pub use self::stamp::{Mark, Print};
pub use self::stroke::Stroke;
pub use self::text::{
    Label, TextBox, Typing, add_system_fonts, heading, is_right_to_left, isolated,
};
pub(crate) use self::text::{Letter, rasterise};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Medium {
    Pen,
    Stamps,
    Letters,
}

/// One draw call: a stretch of the pen's indices, of the stamps or of the letters.
#[derive(Debug, PartialEq)]
pub(crate) struct Batch {
    pub medium: Medium,
    pub range: Range<u32>,
}

/// The display list of a frame. It takes the units of its camera, and keeps pixels.
pub struct Painter {
    pub camera: Camera,
    pub pen: Pen,
    pub(crate) stamps: Vec<Instance>,
    pub(crate) letters: Vec<Letter>,
    /// The top and the foot of the caret, in pixels, if text is being typed.
    pub(crate) caret: Option<[Vec2; 2]>,
    pub(crate) batches: Vec<Batch>,
    /// How much of each medium is in a batch already.
    batched: [u32; 3],
}

impl Painter {
    pub fn new(camera: Camera) -> Painter {
        let (pen, stamps, letters, caret, batches, batched) = Default::default();
        let mut painter = Painter { camera, pen, stamps, letters, caret, batches, batched };
        painter.look_through(camera);
        painter
    }

    pub fn print(&mut self, print: Print) {
        self.lift_pen();
        self.stamps.push(print.seen_by(&self.camera));
        self.batch(Medium::Stamps, self.stamps.len());
    }

    pub fn write(&mut self, at: Vec2, label: Label) {
        label.draw(self, at);
    }

    fn add_letters(&mut self, letters: impl Iterator<Item = Letter>) {
        self.lift_pen();
        self.letters.extend(letters);
        self.batch(Medium::Letters, self.letters.len());
    }

    /// Keeps the memory for the next frame.
    pub(crate) fn clear(&mut self) {
        self.pen.clear();
        self.stamps.clear();
        self.letters.clear();
        self.caret = None;
        self.batches.clear();
        self.batched = [0; 3];
    }

    pub(crate) fn look_through(&mut self, camera: Camera) {
        self.camera = camera;
        self.pen.look_through(&camera);
    }

    /// Moves the batches so far into `layer`. What follows joins none of them.
    pub(crate) fn take_layer(&mut self, layer: &mut Vec<Batch>) {
        self.pen.begin_layer();
        self.lift_pen();
        layer.clear();
        layer.append(&mut self.batches);
    }

    fn lift_pen(&mut self) {
        self.batch(Medium::Pen, self.pen.indices.len());
    }

    #[inline]
    fn batch(&mut self, medium: Medium, end: usize) {
        let range = self.batched[medium as usize]..end as u32;
        self.batched[medium as usize] = range.end;
        match self.batches.last_mut() {
            _ if range.start == range.end => {}
            Some(last) if last.medium == medium => last.range.end = range.end,
            _ => self.batches.push(Batch { medium, range }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_layer_that_fills_the_pen_does_not_hide_the_next() {
        let (mut painter, mut layer) =
            (Painter::new(Camera::on_hud(Vec2::splat(720.0), 1.0)), vec![]);
        (0..20_000).for_each(|_| painter.pen.disc(Vec2::ZERO, 1e6, palette::TEXT));
        painter.take_layer(&mut layer);
        let drawn = painter.pen.indices.len();
        painter.pen.rectangle(Vec2::ZERO, Vec2::ONE, palette::PANEL);
        assert!(painter.pen.indices.len() > drawn);
    }

    #[test]
    fn things_keep_their_order_and_neighbours_of_one_medium_share_a_draw_call() {
        let (mut painter, mut layer) =
            (Painter::new(Camera::on_hud(Vec2::splat(720.0), 1.0)), vec![]);
        for _ in 0..3000 {
            painter.print(Print::light(Mark::Disc, Vec2::ZERO, 1.0, palette::TEXT));
        }
        painter.pen.rectangle(Vec2::ZERO, Vec2::ONE, palette::PANEL);
        painter.write(Vec2::ZERO, Label::new("a", 16.0, palette::TEXT));
        painter.write(Vec2::ZERO, Label::new("b", 16.0, palette::TEXT));
        painter.write(Vec2::ZERO, Label::new("C", 16.0, palette::TEXT).display());
        painter.take_layer(&mut layer);
        let media: Vec<Medium> = layer.iter().map(|batch| batch.medium).collect();
        assert_eq!(media, [Medium::Stamps, Medium::Pen, Medium::Letters, Medium::Pen]);
        assert_eq!(layer[0].range, 0..3000);
    }
}
