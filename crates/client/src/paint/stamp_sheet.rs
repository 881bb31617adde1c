//! Bakes every stamp into one texture of distances, from which the shader draws sharp edges at any size.

use glam::Vec2;
use strum::{EnumCount, VariantArray};

use super::{Design, Facet, Mark, star};

// `scene.wgsl` has these two too.
const CELLS_PER_SIDE: usize = 8;
/// A stamp's shape lies within ±1, and its halo within this.
const REACH: f32 = 1.6;

const CELL_TEXELS: usize = 64;
pub const SIDE: usize = CELLS_PER_SIDE * CELL_TEXELS;
const HALO_WIDTH: f32 = 0.55;
const HALO: f32 = 0.4;
const NOWHERE: f32 = f32::INFINITY;
const MISSILE: [[f32; 2]; 8] = [
    [1.0, 0.0],
    [0.5, 0.45],
    [-0.4, 0.45],
    [-1.0, 1.0],
    [-0.8, 0.0],
    [-1.0, -1.0],
    [-0.4, -0.45],
    [0.5, -0.45],
];

/// In the order of their cells.
pub(super) const MARKS: [Mark; Mark::COUNT] = *Mark::VARIANTS.first_chunk().unwrap();

/// Signed distances from a point, negative inside: to the hull, to its plates and to its lights.
type Distances = [f32; 3];

/// RGBA rows: the three distances, and the halo.
pub fn bake() -> Vec<[u8; 4]> {
    let mut texels = vec![encode([NOWHERE; 3], 0.0); SIDE * SIDE];
    let mut bake_cell = |cell: usize, texel_at: &dyn Fn(Vec2) -> [u8; 4]| {
        let (left, top) =
            (cell % CELLS_PER_SIDE * CELL_TEXELS, cell / CELLS_PER_SIDE * CELL_TEXELS);
        for index in 0..CELL_TEXELS * CELL_TEXELS {
            let (x, y) = (index % CELL_TEXELS, index / CELL_TEXELS);
            let share = (Vec2::new(x as f32, y as f32) + 0.5) / CELL_TEXELS as f32;
            texels[(top + y) * SIDE + left + x] = texel_at((2.0 * share - 1.0) * REACH);
        }
    };
    let glint = star(4, 0.2);
    for mark in MARKS {
        bake_cell(mark as usize, &|point| mark_texel(mark, point, &glint));
    }
    for (index, design) in Design::enemies().iter().enumerate() {
        bake_cell(MARKS.len() + index, &|point| haloed(design_distances(design, point)));
    }
    texels
}

fn mark_texel(mark: Mark, point: Vec2, glint: &[Vec2]) -> [u8; 4] {
    let radius = point.length();
    let cored = |corners: &[[f32; 2]], core: f32| {
        let hull = distance_to_polygon(point, corners.iter().map(|&corner| corner.into()));
        haloed([hull, NOWHERE, hull + core])
    };
    match mark {
        Mark::Glow => {
            let near = (1.0 - radius / (REACH - 0.05)).max(0.0);
            encode([NOWHERE; 3], near * near)
        }
        Mark::Disc => haloed([radius - 1.0, NOWHERE, NOWHERE]),
        Mark::Ring => {
            let sheen = 0.45 * (radius * radius * radius).min(1.0) * f32::from(radius < 0.96);
            encode([(radius - 0.96).abs() - 0.035, NOWHERE, NOWHERE], sheen)
        }
        Mark::Shard => cored(&[[1.0, 0.0], [-1.0, 0.9], [-0.5, -0.9]], 1.0),
        Mark::Streak => cored(&[[1.0, 0.0], [0.65, 0.9], [-1.0, 0.0], [0.65, -0.9]], 0.25),
        Mark::Gem => cored(&[[0.7, 0.0], [0.0, 1.0], [-0.7, 0.0], [0.0, -1.0]], 0.4),
        Mark::Glint => {
            let hull = distance_to_polygon(point, glint.iter().copied());
            let near = (1.0 - radius).max(0.0);
            encode([hull, NOWHERE, radius - 0.16], 0.7 * near * near)
        }
        Mark::Missile => cored(&MISSILE, 0.26),
    }
}

fn design_distances(design: &Design, point: Vec2) -> Distances {
    let to = |facet: &Facet| distance_to_polygon(point, facet.corners.iter().copied());
    let hull = to(&design.hull);
    if hull > 0.0 {
        return [hull, NOWHERE, NOWHERE];
    }
    let nearest = |facets: &[Facet]| facets.iter().map(to).fold(NOWHERE, f32::min);
    let core = design.core.map_or(NOWHERE, |(centre, radius)| point.distance(centre) - radius);
    [hull, nearest(&design.plates), nearest(&design.lights).min(core)]
}

fn haloed(distances: Distances) -> [u8; 4] {
    let near = (1.0 - distances[0] / HALO_WIDTH).clamp(0.0, 1.0);
    encode(distances, HALO * near * near)
}

fn encode([hull, plates, lights]: Distances, halo: f32) -> [u8; 4] {
    [hull + 0.5, plates + 0.5, lights + 0.5, halo].map(super::palette::byte)
}

/// Negative inside. The polygon need not be convex.
fn distance_to_polygon(point: Vec2, corners: impl Iterator<Item = Vec2> + Clone) -> f32 {
    let (mut nearest, mut inside) = (f32::INFINITY, false);
    let mut from = corners.clone().last().unwrap_or_default();
    for to in corners {
        let (edge, offset) = (to - from, point - from);
        let along = (offset.dot(edge) / edge.length_squared()).clamp(0.0, 1.0);
        nearest = nearest.min(offset.distance_squared(edge * along));
        let spans_point = (from.y > point.y) != (to.y > point.y);
        inside ^= spans_point && offset.x < edge.x * offset.y / edge.y;
        from = to;
    }
    if inside { -nearest.sqrt() } else { nearest.sqrt() }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    #[test]
    fn a_notch_is_outside_its_polygon() {
        let dart = [vec2(1.0, 0.0), vec2(-1.0, 1.0), vec2(0.0, 0.0), vec2(-1.0, -1.0)].into_iter();
        assert!(distance_to_polygon(vec2(0.5, 0.0), dart.clone()) < 0.0);
        assert!(distance_to_polygon(vec2(-0.5, 0.0), dart.clone()) > 0.0);
        assert_eq!(distance_to_polygon(vec2(3.0, 0.0), dart), 2.0);
    }

    #[test]
    fn every_stamp_fades_out_inside_its_own_cell() {
        let on_border = |index: usize| [index, index / SIDE].iter().any(|at| at % CELL_TEXELS == 0);
        for (index, texel) in bake().into_iter().enumerate().filter(|&(at, _)| on_border(at)) {
            assert!(texel[0] > 250 && texel[3] < 2, "texel {index} is {texel:?}");
        }
    }
}
