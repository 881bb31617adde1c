use hitstop_protocol::state::Pickup;
use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LootRules {
    pub xp_factor: f32,
    pub tier_xp: f32,
    pub elite_bonus_xp: u32,
    pub boss_bonus_xp: u32,
    pub milestone_xp: [u32; 5],
    pub magnet_range: f32,
    pub pickup_range: f32,
    pub most_orbs: usize,
    pub orb_seconds: f32,
    pub box_seconds: f32,
    pub repair_share: f32,
    pub most_props: usize,
    pub prop_interval: f32,
    #[serde(default)]
    pub boxes: Boxes,
}

/// How many boxes each rarity of enemy drops.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Boxes {
    pub elite: u8,
    pub pack_leader: u8,
    pub champion: u8,
}

impl Default for Boxes {
    fn default() -> Boxes {
        Boxes { elite: 1, pack_leader: 2, champion: 2 }
    }
}

/// A destructible.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PropSpec {
    pub name: String,
    pub weight: f32,
    pub hp: f32,
    pub radius: f32,
    #[serde(default)]
    pub orbs: u8,
    /// Each orb's worth, as a share of the next level-up.
    #[serde(default)]
    pub orb_share: f32,
    pub drop: Option<Pickup>,
    pub explosion: Option<Explosion>,
    /// So many stand far off as each level without a boss begins, and show on the map. Bullets pass them.
    #[serde(default)]
    pub per_level: u8,
    /// It opens once ships have stayed beside it for this long, and not by touch.
    pub hold_seconds: Option<f32>,
}

impl PropSpec {
    /// A ship holds it from within this distance of its centre.
    pub const HOLD_RANGE: f32 = 130.0;

    /// Whether it is somewhere to fly to, and not something that drifts by.
    pub fn is_landmark(&self) -> bool {
        self.per_level > 0 || self.hold_seconds.is_some()
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Explosion {
    pub damage: f32,
    pub radius: f32,
}
