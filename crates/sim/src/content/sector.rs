use hitstop_protocol::state::ArenaPlan;
use serde::Deserialize;

use super::Hazard;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SectorSpec {
    pub name: String,
    /// Its terrain and its danger. Its card adds the reward.
    pub blurb: String,
    /// The built-in sector whose sky it has.
    pub look: Option<String>,
    pub arena: ArenaSpec,
    pub hazard: Option<Hazard>,
    #[serde(default)]
    pub natives: Vec<Native>,
    #[serde(default)]
    pub reward: Reward,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArenaSpec {
    half_size: u16,
    /// The percentage of its plots that hold an asteroid.
    rocks: u8,
    radii: [u8; 2],
}

impl ArenaSpec {
    pub(crate) fn plan(&self) -> ArenaPlan {
        ArenaPlan { seed: 0, half_size: self.half_size, rocks: self.rocks, radii: self.radii }
    }
}

/// A kind that takes this share of the spawns, whatever the level's mix.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Native {
    pub enemy: String,
    pub share: f32,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Reward {
    /// Given on arrival.
    pub level_ups: u8,
    /// The share by which kills are worth more.
    pub xp_share: f32,
    /// Landmarks that stand there besides the usual ones.
    pub props: Vec<Placement>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Placement {
    pub prop: String,
    pub count: u8,
}
