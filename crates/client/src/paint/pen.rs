use std::f32::consts::TAU;

use ggez::graphics::{Color, GraphicsContext, LinearColor, Mesh, MeshData, Vertex};
use glam::Vec2;

/// A stroke's edge fades over this distance, which stands in for antialiasing.
const FEATHER: f32 = 1.1;
/// The halo's opacity where it meets the stroke.
const HALO: f32 = 0.08;
const ARC_STEP: f32 = TAU / 40.0;
const DASHES: u8 = 24;

#[derive(Clone, Copy)]
pub struct Stroke {
    color: Color,
    width: f32,
    halo_width: f32,
}

impl Stroke {
    pub fn plain(color: Color, width: f32) -> Stroke {
        Stroke { color, width, halo_width: 0.0 }
    }

    pub fn glowing(color: Color, width: f32) -> Stroke {
        Stroke { color, width, halo_width: 3.0 * width }
    }

    pub fn haloed(color: Color, width: f32, halo_width: f32) -> Stroke {
        Stroke { color, width, halo_width }
    }

    /// The cross-section: each distance from the middle, with the opacity there.
    fn profile(self) -> [(f32, f32); 6] {
        let core = (self.width - FEATHER).max(0.0) / 2.0;
        let (edge, rim) = (core + FEATHER, core + FEATHER + self.halo_width);
        let halo = if self.halo_width > 0.0 { HALO } else { 0.0 };
        [(-rim, 0.0), (-edge, halo), (-core, 1.0), (core, 1.0), (edge, halo), (rim, 0.0)]
    }
}

/// Gathers strokes and fills into one mesh.
#[derive(Default)]
pub struct Pen {
    vertices: Vec<Vertex>,
    indices: Vec<u32>,
}

impl Pen {
    pub fn path(&mut self, points: &[Vec2], stroke: Stroke) {
        let neighbours = |at: usize| (at.saturating_sub(1), (at + 1).min(points.len() - 1));
        self.ribbon(points, 0..points.len(), neighbours, stroke);
    }

    pub fn outline(&mut self, corners: &[Vec2], stroke: Stroke) {
        let count = corners.len();
        let neighbours = |at: usize| ((at + count - 1) % count, (at + 1) % count);
        self.ribbon(corners, (0..count).cycle().take(count + 1), neighbours, stroke);
    }

    pub fn arc(&mut self, centre: Vec2, radius: f32, from: f32, sweep: f32, stroke: Stroke) {
        let steps = (sweep.abs().min(TAU) / ARC_STEP).ceil().max(1.0);
        let point = |step| centre + Vec2::from_angle(from + sweep * step as f32 / steps) * radius;
        self.path(&(0..=steps as u32).map(point).collect::<Vec<_>>(), stroke);
    }

    pub fn circle(&mut self, centre: Vec2, radius: f32, stroke: Stroke) {
        self.arc(centre, radius, 0.0, TAU, stroke);
    }

    pub fn dashed_circle(&mut self, centre: Vec2, radius: f32, turn: f32, stroke: Stroke) {
        let pitch = TAU / f32::from(DASHES);
        for dash in 0..DASHES {
            self.arc(centre, radius, turn + f32::from(dash) * pitch, pitch / 2.0, stroke);
        }
    }

    pub fn disc(&mut self, centre: Vec2, radius: f32, color: Color) {
        let color = LinearColor::from(color);
        let rim = (0..(TAU / ARC_STEP).round() as u8)
            .map(|step| Vec2::from_angle(f32::from(step) * ARC_STEP));
        self.fan(rim.map(|way| vertex(centre + way * radius, color)));
    }

    /// Fills a shape whose every corner can be seen from `centre`.
    pub fn fill_around(&mut self, centre: Vec2, corners: &[Vec2], color: Color) {
        let color = LinearColor::from(color);
        let fan = [&centre].into_iter().chain(corners).chain(corners.first());
        self.fan(fan.map(|&corner| vertex(corner, color)));
    }

    /// Fills a convex shape.
    pub fn fill(&mut self, corners: &[Vec2], color: Color) {
        let color = LinearColor::from(color);
        self.fan(corners.iter().map(|&corner| vertex(corner, color)));
    }

    /// Fills a convex shape, blending between the colours of its corners.
    pub fn shade(&mut self, corners: &[(Vec2, Color)]) {
        self.fan(corners.iter().map(|&(corner, color)| vertex(corner, color.into())));
    }

    pub fn rectangle(&mut self, top_left: Vec2, size: Vec2, color: Color) {
        let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
        self.fill(&corners.map(|corner| top_left + corner * size), color);
    }

    pub fn panel(&mut self, top_left: Vec2, size: Vec2, ground: Color, rim: Stroke) {
        let corners = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|at| top_left + at * size);
        self.fill(&corners, ground);
        self.outline(&corners, rim);
    }

    /// A gauge that fills from the left.
    pub fn bar(&mut self, top_left: Vec2, size: Vec2, share: f32, color: Color) {
        self.rectangle(top_left, size, super::palette::TROUGH);
        self.rectangle(top_left, size.with_x(size.x * share.clamp(0.0, 1.0)), color);
    }

    pub(super) fn take_mesh(&mut self, gfx: &GraphicsContext) -> Option<Mesh> {
        let data = MeshData { vertices: &self.vertices, indices: &self.indices };
        let mesh = (!self.indices.is_empty()).then(|| Mesh::from_data(gfx, data));
        self.vertices.clear();
        self.indices.clear();
        mesh
    }

    fn fan(&mut self, corners: impl Iterator<Item = Vertex>) {
        let first = self.vertices.len() as u32;
        self.vertices.extend(corners);
        for corner in first + 2..self.vertices.len() as u32 {
            self.indices.extend([first, corner - 1, corner]);
        }
    }

    /// Lays the stroke's profile across each point of `route`, and joins each to the one before.
    fn ribbon(
        &mut self,
        points: &[Vec2],
        route: impl Iterator<Item = usize>,
        neighbours: impl Fn(usize) -> (usize, usize),
        stroke: Stroke,
    ) {
        let (color, profile) = (LinearColor::from(stroke.color), stroke.profile());
        // Without a halo the outermost pair would only add triangles of no width.
        let profile = if stroke.halo_width > 0.0 { &profile[..] } else { &profile[1..5] };
        let ribs = profile.len() as u32;
        for (step, at) in route.enumerate() {
            let (before, after) = neighbours(at);
            let across = mitre(points[before], points[at], points[after]);
            let first = self.vertices.len() as u32;
            self.vertices.extend(profile.iter().map(|&(distance, opacity)| {
                let color = LinearColor { a: color.a * opacity, ..color };
                vertex(points[at] + across * distance, color)
            }));
            if step > 0 {
                for rib in first..first + ribs - 1 {
                    let behind = rib - ribs;
                    self.indices.extend([behind, behind + 1, rib, rib, behind + 1, rib + 1]);
                }
            }
        }
    }
}

/// An upright star with its tips at radius 1 and its notches at `waist`: at 1, a regular polygon.
pub fn star(tips: u8, waist: f32) -> Vec<Vec2> {
    let corners = 2 * u16::from(tips);
    let corner = |index: u16| {
        let way = Vec2::from_angle(TAU * f32::from(index) / f32::from(corners));
        way.rotate(Vec2::NEG_Y) * if index.is_multiple_of(2) { 1.0 } else { waist }
    };
    (0..corners).map(corner).collect()
}

fn vertex(position: Vec2, color: LinearColor) -> Vertex {
    Vertex { position: position.into(), uv: [0.0; 2], color: color.into() }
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
        assert!(pen.indices.is_empty());
    }
}
