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

/// The first is for the kinds that only a host's content has.
pub const SILHOUETTES: [Silhouette; 19] = [
    Silhouette {
        enemy: "",
        color: hex(0xe0a090),
        side: &[[1.0, 0.0], [0.5, 0.87], [-0.5, 0.87], [-1.0, 0.0]],
    },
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
    Silhouette {
        enemy: "gnat",
        color: hex(0xd9705c),
        side: &[[1.0, 0.0], [-0.8, 0.8], [-0.8, 0.0]],
    },
    Silhouette {
        enemy: "lancer",
        color: hex(0xffe14d),
        side: &[[1.0, 0.0], [-0.25, 0.18], [-0.35, 0.9], [-0.6, 0.9], [-0.65, 0.25], [-1.0, 0.0]],
    },
    Silhouette {
        enemy: "lobber",
        color: hex(0xe8a05c),
        side: &[
            [1.0, 0.0],
            [1.0, 0.3],
            [0.35, 0.3],
            [0.25, 0.8],
            [-0.45, 0.9],
            [-0.95, 0.4],
            [-0.95, 0.0],
        ],
    },
    Silhouette {
        enemy: "sower",
        color: hex(0xff7ad0),
        side: &[
            [1.0, 0.0],
            [0.39, 0.23],
            [0.5, 0.87],
            [0.0, 0.45],
            [-0.5, 0.87],
            [-0.39, 0.23],
            [-1.0, 0.0],
        ],
    },
    Silhouette {
        enemy: "brood",
        color: hex(0xd94f9a),
        side: &[
            [0.9, 0.0],
            [0.8, 0.4],
            [0.45, 0.45],
            [0.35, 0.9],
            [-0.15, 0.95],
            [-0.35, 0.6],
            [-0.8, 0.65],
            [-1.0, 0.25],
            [-0.75, 0.0],
        ],
    },
    Silhouette {
        enemy: "bulwark",
        color: hex(0xff6a3d),
        side: &[[0.85, 0.0], [0.6, 0.95], [0.15, 0.95], [0.1, 0.6], [-0.8, 0.6], [-0.8, 0.0]],
    },
    Silhouette {
        enemy: "dreadnought",
        color: hex(0xffb02e),
        side: &[
            [1.0, 0.0],
            [0.55, 0.28],
            [0.2, 0.3],
            [0.55, 0.75],
            [-0.3, 0.9],
            [-0.55, 0.5],
            [-0.95, 0.5],
            [-0.75, 0.0],
        ],
    },
    Silhouette {
        enemy: "warden",
        color: hex(0xff4560),
        side: &[
            [0.7, 0.0],
            [0.95, 0.2],
            [0.9, 0.45],
            [0.5, 0.5],
            [0.45, 0.9],
            [0.15, 0.95],
            [0.0, 0.7],
            [-0.4, 0.92],
            [-0.68, 0.7],
            [-0.6, 0.35],
            [-0.95, 0.22],
            [-0.95, 0.0],
        ],
    },
    Silhouette {
        enemy: "warden-pylon",
        color: hex(0xffa8c4),
        side: &[[1.0, 0.0], [0.35, 0.35], [0.0, 1.0], [-0.35, 0.35], [-1.0, 0.0]],
    },
    Silhouette {
        enemy: "fang",
        color: hex(0xff7a2e),
        side: &[
            [0.3, 0.0],
            [1.0, 0.3],
            [0.55, 0.7],
            [-0.1, 0.85],
            [-0.35, 0.5],
            [-0.9, 0.55],
            [-0.65, 0.0],
        ],
    },
    Silhouette {
        enemy: "quill",
        color: hex(0xe860ff),
        side: &[
            [1.0, 0.0],
            [0.3, 0.22],
            [0.35, 0.85],
            [-0.05, 0.4],
            [-0.35, 0.98],
            [-0.4, 0.35],
            [-0.95, 0.55],
            [-0.6, 0.0],
        ],
    },
    Silhouette {
        enemy: "maw",
        color: hex(0xff4f8b),
        side: &[
            [0.2, 0.0],
            [0.6, 0.15],
            [0.5, 0.3],
            [0.95, 0.42],
            [0.55, 0.85],
            [-0.2, 0.95],
            [-0.8, 0.55],
            [-0.95, 0.0],
        ],
    },
    Silhouette {
        enemy: "leviathan",
        color: hex(0xd85cff),
        side: &[
            [1.0, 0.0],
            [0.85, 0.35],
            [0.4, 0.55],
            [0.05, 0.95],
            [-0.15, 0.55],
            [-0.6, 0.3],
            [-1.0, 0.5],
            [-0.85, 0.0],
        ],
    },
    Silhouette {
        enemy: "leviathan-roused",
        color: hex(0xff4fa0),
        side: &[
            [0.7, 0.0],
            [1.0, 0.25],
            [0.5, 0.5],
            [0.35, 0.98],
            [0.0, 0.55],
            [-0.4, 0.92],
            [-0.45, 0.35],
            [-1.0, 0.55],
            [-0.75, 0.0],
        ],
    },
    Silhouette {
        enemy: "leviathan-unbound",
        color: hex(0xff3b30),
        side: &[
            [0.4, 0.0],
            [1.0, 0.2],
            [0.45, 0.33],
            [0.75, 0.8],
            [0.15, 0.48],
            [0.0, 1.0],
            [-0.2, 0.45],
            [-0.7, 0.85],
            [-0.45, 0.25],
            [-1.0, 0.2],
            [-0.6, 0.0],
        ],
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
