use hitstop_protocol::DamageTag;
use serde::Deserialize;

use super::BonusList;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArtifactRules {
    pub slots: u8,
    pub top_level: u8,
    pub growth: f32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ArtifactSpec {
    pub name: String,
    pub blurb: String,
    /// The built-in artifact whose icon it has.
    pub look: Option<String>,
    pub trigger: Trigger,
    pub action: Action,
    pub cost: Option<Cost>,
    /// Given again with each level.
    #[serde(default)]
    pub bonuses: BonusList,
}

impl ArtifactRules {
    /// What multiplies an action at this level.
    pub fn strength(&self, level: u8) -> f32 {
        1.0 + self.growth * f32::from(level.saturating_sub(1))
    }
}

/// What an artifact takes away, once, with its first level.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Cost {
    /// Both are shares of the full amount.
    pub hull_share: f32,
    pub shield_share: f32,
    pub bonuses: BonusList,
}

/// What a trigger can name besides a signal: the ship has begun a boost, used its ability, or opened a shell.
pub const MOMENTS: [&str; 3] = ["boost", "ability", "crack"];

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trigger {
    /// Or one of the [`MOMENTS`].
    pub signal: String,
    pub tagged: Option<String>,
    #[serde(default)]
    pub cooldown: f32,
}

/// What an artifact, an ability or a passive does. Those with a `radius` that help the ship also help its
/// teammates within that.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum Action {
    Nova(Nova),
    /// A beam from the ship's nose.
    Lance {
        damage: f32,
        length: f32,
        width: f32,
        tag: DamageTag,
    },
    Flames {
        damage_per_second: f32,
        radius: f32,
        seconds: f32,
    },
    Mend {
        #[serde(default)]
        hull: f32,
        #[serde(default)]
        shield: f32,
        #[serde(default)]
        radius: f32,
    },
    StarPower {
        seconds: f32,
        #[serde(default)]
        radius: f32,
    },
    /// Takes so many seconds off each cooldown.
    Recharge {
        #[serde(default)]
        boost_seconds: f32,
        #[serde(default)]
        ability_seconds: f32,
        #[serde(default)]
        weapon_seconds: f32,
        #[serde(default)]
        radius: f32,
    },
    /// Fires a weapon's shots all around, whether or not the ship holds that weapon.
    Salvo {
        weapon: String,
        count: u8,
    },
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Nova {
    pub damage: f32,
    pub radius: f32,
    #[serde(default)]
    pub push: f32,
    #[serde(default)]
    pub pull: f32,
    #[serde(default)]
    pub stun: f32,
    pub tag: DamageTag,
}
