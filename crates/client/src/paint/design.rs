//! The drawings of ships and enemies, from `designs.toml`. Each kind has a shape of its own, so that
//! none is known by its colour alone.

use std::borrow::Cow;
use std::sync::LazyLock;

use ggez::graphics::{Color, DrawMode, MeshBuilder};
use glam::Vec2;
use hitstop_sim::content::{EnemySpec, ShipSpec};
use serde::Deserialize;

use super::palette::hex;

const UNITS: f32 = 100.0;

static DESIGNS: LazyLock<Designs> = LazyLock::new(|| {
    toml::from_str(include_str!("designs.toml")).expect("the built-in designs are valid")
});

#[derive(Deserialize)]
struct Designs {
    ship: Vec<Design>,
    enemy: Vec<Design>,
}

/// A design as the file has it: one side only.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Sketch {
    name: String,
    color: u32,
    hull: Vec<Vec2>,
    plates: Vec<Vec<Vec2>>,
    lights: Vec<Vec<Vec2>>,
    core: Option<[f32; 2]>,
    engines: Vec<Vec2>,
}

/// Within about ±1, with the nose toward +x.
#[derive(Clone, Deserialize)]
#[serde(from = "Sketch")]
pub struct Design {
    name: String,
    pub color: Color,
    pub hull: Facet,
    pub plates: Vec<Facet>,
    pub lights: Vec<Facet>,
    /// The centre and radius of a round light.
    pub core: Option<(Vec2, f32)>,
    pub engines: Vec<Vec2>,
}

/// A polygon, which need not be convex.
#[derive(Clone)]
pub struct Facet {
    pub corners: Vec<Vec2>,
    /// Its fill: points, and three indices into them for each triangle.
    pub points: Vec<Vec2>,
    pub triangles: Vec<u32>,
}

impl Design {
    /// The first is for the kinds that only a host's content has.
    pub fn enemies() -> &'static [Design] {
        &DESIGNS.enemy
    }

    pub fn index_for(spec: &EnemySpec) -> usize {
        DESIGNS
            .enemy
            .iter()
            .position(|design| design.name == *spec.look.as_ref().unwrap_or(&spec.name))
            .unwrap_or(0)
    }

    pub fn of_enemy(spec: &EnemySpec) -> &'static Design {
        &DESIGNS.enemy[Design::index_for(spec)]
    }

    /// A ship that only a host's content has is drawn from the hull that it collides with.
    pub fn of_ship(spec: &ShipSpec) -> Cow<'static, Design> {
        let plain = || Design {
            name: spec.name.clone(),
            color: Color::WHITE,
            hull: Facet::new(spec.hull.clone()),
            plates: vec![Facet::new(spec.hull.iter().map(|&corner| corner * 0.6).collect())],
            lights: Vec::new(),
            core: Some((Vec2::X * 0.15, 0.14)),
            engines: vec![Vec2::X * spec.hull.iter().map(|corner| corner.x).fold(0.0, f32::min)],
        };
        let drawn = DESIGNS
            .ship
            .iter()
            .find(|design| design.name == *spec.look.as_ref().unwrap_or(&spec.name));
        drawn.map_or_else(|| Cow::Owned(plain()), Cow::Borrowed)
    }
}

impl From<Sketch> for Design {
    fn from(sketch: Sketch) -> Design {
        let both_sides = |sides: Vec<Vec<Vec2>>| {
            let pairs = sides.iter().flat_map(|side| [1.0, -1.0].map(|y| scaled(side, y)));
            pairs.map(Facet::new).collect()
        };
        Design {
            name: sketch.name,
            color: hex(sketch.color),
            hull: Facet::new(mirrored(&sketch.hull)),
            plates: both_sides(sketch.plates),
            lights: both_sides(sketch.lights),
            core: sketch.core.map(|[x, radius]| (Vec2::X * x / UNITS, radius / UNITS)),
            engines: mirrored(&sketch.engines),
        }
    }
}

impl Facet {
    /// One that cannot be filled keeps its outline.
    fn new(corners: Vec<Vec2>) -> Facet {
        let mut builder = MeshBuilder::new();
        // Enlarged, since the tessellator's tolerance is made for pixels.
        let large: Vec<Vec2> = corners.iter().map(|&corner| corner * UNITS).collect();
        let mesh = builder.polygon(DrawMode::fill(), &large, Color::WHITE).map(|it| it.build());
        let (points, triangles) = mesh.map_or(Default::default(), |mesh| {
            let points = mesh.vertices.iter().map(|vertex| Vec2::from(vertex.position) / UNITS);
            (points.collect(), mesh.indices.to_vec())
        });
        Facet { corners, points, triangles }
    }

    pub fn middle(&self) -> Vec2 {
        self.corners.iter().sum::<Vec2>() / self.corners.len() as f32
    }
}

fn scaled(side: &[Vec2], y: f32) -> Vec<Vec2> {
    side.iter().map(|&point| point * Vec2::new(1.0, y) / UNITS).collect()
}

/// The points of one side, and then those of the other on the way back.
fn mirrored(side: &[Vec2]) -> Vec<Vec2> {
    let other = scaled(side, -1.0).into_iter().rev().filter(|point| point.y < 0.0);
    scaled(side, 1.0).into_iter().chain(other).collect()
}

#[cfg(test)]
mod tests {
    use hitstop_sim::Content;

    use super::*;

    #[test]
    fn every_built_in_ship_and_enemy_has_a_design_of_its_own() {
        let content = Content::built_in();
        for spec in &content.enemies {
            assert_eq!(Design::of_enemy(spec).name, spec.name);
        }
        for spec in &content.ships {
            assert!(matches!(Design::of_ship(spec), Cow::Borrowed(_)), "{}", spec.name);
        }
    }

    #[test]
    fn every_facet_can_be_filled() {
        for design in DESIGNS.ship.iter().chain(&DESIGNS.enemy) {
            let mut facets = design.plates.iter().chain(&design.lights).chain([&design.hull]);
            assert!(facets.all(|facet| !facet.triangles.is_empty()), "{}", design.name);
        }
    }
}
