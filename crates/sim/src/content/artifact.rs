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
    pub trigger: Trigger,
    pub action: ArtifactAction,
    /// Given again with each level.
    #[serde(default)]
    pub bonuses: BonusList,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Trigger {
    pub signal: String,
    pub tagged: Option<String>,
    #[serde(default)]
    pub cooldown: f32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum ArtifactAction {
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
    },
    StarPower {
        seconds: f32,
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
    pub stun: f32,
    pub tag: DamageTag,
}
