use ggez::graphics::{
    Canvas, Color, DrawParam, GraphicsContext, Image, ImageFormat, InstanceArray, Mesh, MeshData,
    Vertex,
};
use glam::{Mat4, Vec2, Vec4};

/// A stamp's shape lies within ±1, and its halo within this.
const REACH: f32 = 1.45;
const TEXELS: u32 = 64;
const TEXEL_SIZE: f32 = 2.0 * REACH / TEXELS as f32;
const HALO_WIDTH: f32 = 0.42;
const HALO_OPACITY: f32 = 0.2;

/// A glowing shape, baked once in grey, and then printed in any number, place and colour in one call.
pub struct Stamp {
    quad: Mesh,
    prints: InstanceArray,
}

impl Stamp {
    /// A bright rim around a dark body, which keeps the shapes of a crowd apart.
    pub fn hollow(gfx: &GraphicsContext, corners: &[Vec2], rim: f32) -> Stamp {
        Stamp::bake(gfx, |point| {
            let distance = distance_to_polygon(point, corners);
            (0.24 + 0.76 * coverage(-rim - distance), opacity(distance))
        })
    }

    pub fn solid(gfx: &GraphicsContext, corners: &[Vec2]) -> Stamp {
        Stamp::bake(gfx, |point| (1.0, opacity(distance_to_polygon(point, corners))))
    }

    pub fn disc(gfx: &GraphicsContext) -> Stamp {
        Stamp::bake(gfx, |point| (1.0, opacity(point.length() - 1.0)))
    }

    pub fn ring(gfx: &GraphicsContext) -> Stamp {
        Stamp::bake(gfx, |point| (1.0, opacity((point.length() - 0.96).abs() - 0.04)))
    }

    /// `facing` is a unit vector, and `size` is the half-length along it and across it.
    pub fn place(&mut self, position: Vec2, facing: Vec2, size: Vec2, color: Color) {
        let transform = Mat4::from_cols(
            (facing * size.x).extend(0.0).extend(0.0),
            (facing.perp() * size.y).extend(0.0).extend(0.0),
            Vec4::Z,
            position.extend(0.0).extend(1.0),
        );
        self.prints.push(DrawParam::new().transform(transform).color(color));
    }

    pub(super) fn print(&mut self, canvas: &mut Canvas, to_pixels: DrawParam) {
        // ggez panics on an empty array.
        if !self.prints.instances().is_empty() {
            canvas.draw_instanced_mesh(self.quad.clone(), &self.prints, to_pixels);
            self.prints.clear();
        }
    }

    /// `shade` gives the brightness and the opacity at a point.
    fn bake(gfx: &GraphicsContext, shade: impl Fn(Vec2) -> (f32, f32)) -> Stamp {
        let texels = (0..TEXELS * TEXELS).flat_map(|index| {
            let texel = Vec2::new((index % TEXELS) as f32, (index / TEXELS) as f32);
            let (grey, opacity) = shade((texel + 0.5) * TEXEL_SIZE - REACH);
            [grey, grey, grey, opacity].map(|channel| (channel * 255.0).round() as u8)
        });
        let texels: Vec<u8> = texels.collect();
        let image = Image::from_pixels(gfx, &texels, ImageFormat::Rgba8UnormSrgb, TEXELS, TEXELS);

        let vertices = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|uv| Vertex {
            position: ((uv * 2.0 - 1.0) * REACH).into(),
            uv: uv.into(),
            color: [1.0; 4],
        });
        let quad = MeshData { vertices: &vertices, indices: &[0, 1, 2, 0, 2, 3] };
        Stamp { quad: Mesh::from_data(gfx, quad), prints: InstanceArray::new(gfx, image) }
    }
}

/// How much of a texel is inside an edge, at a signed distance from it. Stamps have no mipmaps and
/// are often drawn small, so the edge is spread over several texels.
fn coverage(distance: f32) -> f32 {
    (0.5 - distance / (2.5 * TEXEL_SIZE)).clamp(0.0, 1.0)
}

fn opacity(distance: f32) -> f32 {
    let halo = (1.0 - distance / HALO_WIDTH).clamp(0.0, 1.0);
    coverage(distance).max(HALO_OPACITY * halo * halo)
}

/// Negative inside. The polygon need not be convex.
fn distance_to_polygon(point: Vec2, corners: &[Vec2]) -> f32 {
    let (mut nearest, mut inside) = (f32::INFINITY, false);
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let (edge, offset) = (to - from, point - from);
        let along = (offset.dot(edge) / edge.length_squared()).clamp(0.0, 1.0);
        nearest = nearest.min(offset.distance(edge * along));
        let spans_point = (from.y > point.y) != (to.y > point.y);
        inside ^= spans_point && offset.x < edge.x * offset.y / edge.y;
    }
    if inside { -nearest } else { nearest }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    #[test]
    fn a_notch_is_outside_its_polygon() {
        let dart = [vec2(1.0, 0.0), vec2(-1.0, 1.0), vec2(0.0, 0.0), vec2(-1.0, -1.0)];
        assert!(distance_to_polygon(vec2(0.5, 0.0), &dart) < 0.0);
        assert!(distance_to_polygon(vec2(-0.5, 0.0), &dart) > 0.0);
        assert_eq!(distance_to_polygon(vec2(3.0, 0.0), &dart), 2.0);
    }
}
