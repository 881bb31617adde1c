//! The first and last blocks of a replay. Both are JSON, so that a later release can add to them.

use glam::Vec2;
use hitstop_protocol::{PlainText, VERSION};
use hitstop_sim::{Asteroid, Content, Terrain};
use serde::{Deserialize, Serialize};

use crate::picture::KindNames;
use crate::{Block, BlockKind, Blocks, ReplayError};

const MAX_ASTEROIDS: usize = 2048;
const MAX_ARENA_SIZE: f32 = 50_000.0;
const MAX_ASTEROID_RADIUS: f32 = 1000.0;

#[derive(Serialize, Deserialize)]
pub(crate) struct ReplayHeader {
    pub release: PlainText<48>,
    pub protocol: u16,
    pub legend: KindNames,
    /// From the centre to each wall.
    walls: Option<f32>,
    asteroids: Vec<Outline>,
}

#[derive(Serialize, Deserialize)]
struct Outline {
    centre: [i32; 2],
    radius: i32,
    /// From the centre.
    corners: Vec<[i32; 2]>,
}

impl ReplayHeader {
    pub fn block(content: &Content, terrain: &Terrain) -> Block {
        let whole = |point: Vec2| point.round().as_ivec2().to_array();
        let outline = |asteroid: &Asteroid| Outline {
            centre: whole(asteroid.centre),
            radius: asteroid.radius.round() as i32,
            corners: asteroid.corners.map(whole).to_vec(),
        };
        let header = ReplayHeader {
            release: env!("CARGO_PKG_VERSION").parse().expect("a version is plain text"),
            protocol: VERSION,
            legend: KindNames::of(content),
            walls: terrain.half_size(),
            asteroids: terrain.asteroids().map(outline).collect(),
        };
        json_block(BlockKind::HEADER, &header)
    }

    pub fn read(blocks: &mut Blocks) -> Result<ReplayHeader, ReplayError> {
        blocks.expect(BlockKind::HEADER)?.parse(|body| serde_json::from_slice(body).ok())
    }

    pub fn terrain(&self) -> Terrain {
        let point =
            |at: [i32; 2], reach| Vec2::from(at.map(|it| it as f32)).clamp_length_max(reach);
        let asteroid = |Outline { centre, radius, corners }: &Outline| Asteroid {
            centre: point(*centre, 2.0 * MAX_ARENA_SIZE),
            radius: (*radius as f32).clamp(1.0, MAX_ASTEROID_RADIUS),
            corners: std::array::from_fn(|index| {
                let corner = corners.get(index * corners.len() / Asteroid::CORNERS);
                point(corner.copied().unwrap_or_default(), MAX_ASTEROID_RADIUS)
            }),
        };
        Terrain::scenery(
            self.walls.map(|half_size| half_size.clamp(1.0, MAX_ARENA_SIZE)),
            self.asteroids.iter().take(MAX_ASTEROIDS).map(asteroid).collect(),
        )
    }
}

/// Why a recording ended. A file that does not say was cut short, or is still being written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Ending {
    Panicked,
    /// The disk could not keep up.
    Behind,
    Quota,
    /// The room closed, or the server stopped.
    #[serde(other)]
    Closed,
}

impl Ending {
    pub(crate) fn block(self) -> Block {
        json_block(BlockKind::ENDING, &self)
    }
}

fn json_block(kind: BlockKind, value: &impl Serialize) -> Block {
    Block::timeless(kind, serde_json::to_vec(value).expect("our own types always encode"))
}
