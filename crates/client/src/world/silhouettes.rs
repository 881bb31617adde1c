//! Each kind of enemy has a shape of its own, so that none is known by its colour alone.

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_sim::content::EnemySpec;

use crate::paint::palette::hex;

pub struct Silhouette {
    enemy: &'static str,
    pub color: Color,
    /// One side of the outline, within ±1, from the nose at +x to the tail.
    side: &'static [[f32; 2]],
}

/// The first also stands in for any kind that has none.
pub const SILHOUETTES: [Silhouette; 3] = [
    Silhouette {
        enemy: "mite",
        color: hex(0xff5470),
        side: &[[0.45, 0.0], [1.0, 0.45], [0.2, 0.85], [-0.55, 0.7], [-0.95, 0.0]],
    },
    Silhouette {
        enemy: "needler",
        color: hex(0xf062ff),
        side: &[[1.0, 0.0], [0.0, 0.3], [-0.85, 0.95], [-0.5, 0.0]],
    },
    Silhouette {
        enemy: "charger",
        color: hex(0xff9430),
        side: &[[1.0, 0.0], [0.45, 0.95], [0.05, 0.95], [0.0, 0.45], [-0.9, 0.65], [-0.7, 0.0]],
    },
];

impl Silhouette {
    pub fn index_for(spec: &EnemySpec) -> usize {
        SILHOUETTES.iter().position(|silhouette| silhouette.enemy == spec.name).unwrap_or(0)
    }

    pub fn outline(&self) -> Vec<Vec2> {
        let side = self.side.iter().copied().map(Vec2::from);
        let mirrored = side.clone().rev().filter(|corner| corner.y > 0.0);
        side.chain(mirrored.map(|corner| corner.with_y(-corner.y))).collect()
    }
}

pub fn enemy_color(spec: &EnemySpec) -> Color {
    SILHOUETTES[Silhouette::index_for(spec)].color
}

#[cfg(test)]
mod tests {
    use hitstop_sim::Content;

    use super::*;

    #[test]
    fn every_built_in_enemy_has_a_silhouette_of_its_own() {
        for spec in &Content::built_in().enemies {
            assert_eq!(SILHOUETTES[Silhouette::index_for(spec)].enemy, spec.name);
        }
    }
}
