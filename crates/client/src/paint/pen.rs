use std::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};
use ggez::graphics::Color;
use glam::Vec2;

use super::palette::bytes;
use super::stroke::{Stroke, StrokeProfile};
use crate::paint::Camera;

/// In pixels, the most that a side of a circle strays from the true curve.
const SAG: f32 = 0.2;
const MAX_SIDES: f32 = 160.0;
/// Many times the busiest real frame. A server chooses what is on screen, and must not be able to
/// exhaust memory with it, so shapes past this are not drawn. Each layer has its own, so that a full
/// world cannot hide the menu.
const MAX_VERTICES: usize = 1 << 20;

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Vertex {
    pixel: [f32; 2],
    /// The distance from the stroke's middle, and then its core, 1 / halo and brightness.
    profile: [f32; 4],
    color: [u8; 4],
}

/// Gathers strokes and fills into one mesh.
pub struct Pen {
    pub(crate) vertices: Vec<Vertex>,
    pub(crate) indices: Vec<u32>,
    origin: Vec2,
    pixels_per_unit: f32,
    layer_start: usize,
}

impl Default for Pen {
    fn default() -> Pen {
        Pen {
            vertices: Vec::new(),
            indices: Vec::new(),
            origin: Vec2::ZERO,
            pixels_per_unit: 1.0,
            layer_start: 0,
        }
    }
}

impl Pen {
    pub fn path(&mut self, points: &[Vec2], stroke: Stroke) {
        if self.is_full() {
            return;
        }
        let (profile, color) = (stroke.profile(self.pixels_per_unit), bytes(stroke.color));
        for (at, &point) in points.iter().enumerate() {
            let (before, after) = (at.saturating_sub(1), (at + 1).min(points.len() - 1));
            self.rib(point, mitre(points[before], point, points[after]), profile, color, at > 0);
        }
    }

    pub fn outline(&mut self, corners: &[Vec2], stroke: Stroke) {
        if self.is_full() {
            return;
        }
        let (profile, color) = (stroke.profile(self.pixels_per_unit), bytes(stroke.color));
        let count = corners.len();
        for (step, at) in (0..count).cycle().take(count + 1).enumerate() {
            let (before, after) = (corners[(at + count - 1) % count], corners[(at + 1) % count]);
            self.rib(corners[at], mitre(before, corners[at], after), profile, color, step > 0);
        }
    }

    pub fn arc(&mut self, centre: Vec2, radius: f32, from: f32, sweep: f32, stroke: Stroke) {
        if self.is_full() {
            return;
        }
        let (profile, color) = (stroke.profile(self.pixels_per_unit), bytes(stroke.color));
        // A halo that ran past the centre would come out as spikes on the other side.
        let (outward, inward) =
            (profile.reach(), profile.reach().min(radius * self.pixels_per_unit));
        for (step, way) in self.spokes(radius, from, sweep).enumerate() {
            let middle = self.pixel_of(centre + way * radius);
            self.vertex(middle - way * inward, -inward, profile, color);
            self.vertex(middle + way * outward, outward, profile, color);
            self.join_ribs(step > 0);
        }
    }

    /// A soft ribbon of light through points that each have a half-width and a colour.
    pub fn wake(&mut self, points: &[(Vec2, f32, Color)]) {
        if self.is_full() {
            return;
        }
        for (at, &(point, reach, color)) in points.iter().enumerate() {
            let (before, after) = (at.saturating_sub(1), (at + 1).min(points.len() - 1));
            let across = (points[after].0 - points[before].0).normalize_or_zero().perp();
            // One profile, squeezed, since the shader cannot blend between widths.
            let squeezed = across * reach * self.pixels_per_unit / 100.0;
            self.rib(point, squeezed, StrokeProfile::glow(100.0), bytes(color), at > 0);
        }
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, color: Color) {
        let profile = StrokeProfile { core: radius * self.pixels_per_unit, ..StrokeProfile::COVER };
        self.round(centre, profile, color);
    }

    /// Light that fades from `centre` to nothing at `radius`.
    pub fn glow(&mut self, centre: Vec2, radius: f32, color: Color) {
        self.round(centre, StrokeProfile::glow(radius * self.pixels_per_unit), color);
    }

    /// Light along an arc, brightest at `edge` and gone at `end`, which may lie on either side of it.
    pub fn sheen(&mut self, centre: Vec2, [edge, end]: [f32; 2], arc: [f32; 2], color: Color) {
        if self.is_full() {
            return;
        }
        let (profile, color) = (StrokeProfile::glow(100.0), bytes(color));
        for (step, way) in self.spokes(edge.max(end), arc[0], arc[1]).enumerate() {
            self.vertex(self.pixel_of(centre + way * edge), 0.0, profile, color);
            self.vertex(self.pixel_of(centre + way * end), profile.reach(), profile, color);
            self.join_ribs(step > 0);
        }
    }

    /// Fills a convex shape.
    pub fn fill(&mut self, corners: &[Vec2], color: Color) {
        self.fan(corners.iter().map(|&corner| (corner, color)), StrokeProfile::COVER);
    }

    /// Fills a shape whose every corner can be seen from `centre`.
    pub fn fill_around(&mut self, centre: Vec2, corners: &[Vec2], color: Color) {
        let fan = [&centre].into_iter().chain(corners).chain(corners.first());
        self.fan(fan.map(|&corner| (corner, color)), StrokeProfile::COVER);
    }

    /// Fills a convex shape, blending between the colours of its corners.
    pub fn shade(&mut self, corners: &[(Vec2, Color)]) {
        self.fan(corners.iter().copied(), StrokeProfile::COVER);
    }

    /// Like [`Pen::shade`], but adds light and hides nothing.
    pub fn light(&mut self, corners: &[(Vec2, Color)]) {
        self.fan(corners.iter().copied(), StrokeProfile::LIGHT);
    }

    /// Fills triangles, each given as three indices into `corners`.
    pub fn mesh(&mut self, corners: impl Iterator<Item = (Vec2, Color)>, triangles: &[u32]) {
        if self.is_full() {
            return;
        }
        let first = self.corners(corners, StrokeProfile::COVER);
        self.indices.extend(triangles.iter().map(|index| first + index));
    }

    pub(super) fn look_through(&mut self, camera: &Camera) {
        (self.origin, self.pixels_per_unit) =
            (camera.pixel_of(Vec2::ZERO), camera.pixels_per_unit());
    }

    pub(super) fn clear(&mut self) {
        self.vertices.clear();
        self.indices.clear();
        self.begin_layer();
    }

    pub(super) fn begin_layer(&mut self) {
        self.layer_start = self.vertices.len();
    }

    /// The unit vectors to the corners of an arc, which has more of them the larger it is on screen.
    fn spokes(&self, radius: f32, from: f32, sweep: f32) -> impl Iterator<Item = Vec2> + use<> {
        let per_radian = (radius * self.pixels_per_unit / (8.0 * SAG)).max(2.0).sqrt();
        let sides = (sweep.abs().min(TAU) * per_radian).ceil().clamp(1.0, MAX_SIDES);
        let (first, turn) = (Vec2::from_angle(from), Vec2::from_angle(sweep / sides));
        std::iter::successors(Some(first), move |&way| Some(turn.rotate(way)))
            .take(sides as usize + 1)
    }

    fn round(&mut self, centre: Vec2, profile: StrokeProfile, color: Color) {
        if self.is_full() {
            return;
        }
        let (first, middle, reach) = (self.next_index(), self.pixel_of(centre), profile.reach());
        let color = bytes(color);
        self.vertex(middle, 0.0, profile, color);
        for way in self.spokes(reach / self.pixels_per_unit, 0.0, TAU) {
            self.vertex(middle + way * reach, reach, profile, color);
        }
        self.join_fan(first);
    }

    fn fan(&mut self, corners: impl Iterator<Item = (Vec2, Color)>, profile: StrokeProfile) {
        if self.is_full() {
            return;
        }
        let first = self.corners(corners, profile);
        self.join_fan(first);
    }

    /// Returns the index of the first.
    fn corners(
        &mut self,
        corners: impl Iterator<Item = (Vec2, Color)>,
        profile: StrokeProfile,
    ) -> u32 {
        let first = self.next_index();
        for (corner, color) in corners {
            self.vertex(self.pixel_of(corner), 0.0, profile, bytes(color));
        }
        first
    }

    fn join_fan(&mut self, first: u32) {
        for corner in first + 2..self.next_index() {
            self.indices.extend_from_slice(&[first, corner - 1, corner]);
        }
    }

    /// Lays a profile across a point of a stroke.
    #[inline]
    fn rib(
        &mut self,
        point: Vec2,
        across: Vec2,
        profile: StrokeProfile,
        color: [u8; 4],
        joins: bool,
    ) {
        let (middle, reach) = (self.pixel_of(point), profile.reach());
        self.vertex(middle - across * reach, -reach, profile, color);
        self.vertex(middle + across * reach, reach, profile, color);
        self.join_ribs(joins);
    }

    #[inline]
    fn join_ribs(&mut self, has_earlier: bool) {
        if has_earlier {
            let at = self.next_index() - 4;
            self.indices.extend_from_slice(&[at, at + 1, at + 2, at + 2, at + 1, at + 3]);
        }
    }

    #[inline]
    fn vertex(&mut self, pixel: Vec2, distance: f32, profile: StrokeProfile, color: [u8; 4]) {
        let profile = [distance, profile.core, profile.halo.recip(), profile.brightness];
        self.vertices.push(Vertex { pixel: pixel.into(), profile, color });
    }

    #[inline]
    fn pixel_of(&self, point: Vec2) -> Vec2 {
        self.origin + point * self.pixels_per_unit
    }

    fn is_full(&self) -> bool {
        self.vertices.len() - self.layer_start >= MAX_VERTICES
    }

    fn next_index(&self) -> u32 {
        self.vertices.len() as u32
    }
}

/// Across a path at `corner`, and longer at a bend, so that a stroke keeps its width around it.
fn mitre(before: Vec2, corner: Vec2, after: Vec2) -> Vec2 {
    let (into, out) = ((corner - before).normalize_or_zero(), (after - corner).normalize_or_zero());
    let along = (into + out).normalize_or_zero();
    along.perp() / along.dot(into).max(along.dot(out)).max(0.5)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stroke_keeps_its_width_at_its_ends_and_around_a_corner() {
        assert_eq!(mitre(Vec2::ZERO, Vec2::ZERO, Vec2::X), Vec2::Y);
        assert!(mitre(Vec2::ZERO, Vec2::X, Vec2::ONE).abs_diff_eq(Vec2::new(-1.0, 1.0), 1e-6));
    }

    #[test]
    fn a_shape_without_corners_draws_nothing() {
        let (mut pen, stroke) = (Pen::default(), Stroke::plain(Color::WHITE, 1.0));
        pen.path(&[], stroke);
        pen.outline(&[], stroke);
        pen.fill(&[], Color::WHITE);
        pen.wake(&[]);
        assert!(pen.indices.is_empty());
    }

    #[test]
    fn a_full_pen_draws_no_more_and_leaves_no_shape_half_drawn() {
        let mut pen = Pen::default();
        (0..20_000).for_each(|_| pen.disc(Vec2::ZERO, 1e6, Color::WHITE));
        assert!(pen.vertices.len() < MAX_VERTICES + 2 * MAX_SIDES as usize);
        assert!(pen.indices.iter().all(|&index| index < pen.next_index()));
    }

    #[test]
    fn a_circle_of_any_size_has_a_bounded_number_of_sides() {
        for radius in [-1.0, 0.0, 1e9, f32::INFINITY, f32::NAN] {
            let mut pen = Pen::default();
            pen.disc(Vec2::ZERO, radius, Color::WHITE);
            assert!(pen.indices.len() <= 3 * MAX_SIDES as usize, "{radius}");
        }
    }
}
