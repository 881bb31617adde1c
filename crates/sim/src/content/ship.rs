use glam::Vec2;
use serde::Deserialize;

use super::{Action, BonusList, Nova, Trigger};

/// A hull's outline is drawn at full scale, and collides at this share of it.
const HITBOX_SHARE: f32 = 0.8;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ShipSpec {
    pub name: String,
    pub blurb: String,
    /// The built-in ship that it is drawn as.
    pub look: Option<String>,
    pub hp: f32,
    pub shield: f32,
    pub armor: f32,
    pub weapons: Vec<String>,
    pub weapon_slots: u8,
    /// Convex and counter-clockwise, within ±0.95, with the nose toward +x.
    pub hull: Vec<Vec2>,
    pub scale: f32,
    /// An enemy's mass is the square of its radius.
    pub mass: f32,
    /// Half of this is regained each second, once `shield_delay` has passed without damage.
    pub shield_rate: f32,
    pub shield_delay: f32,
    /// How long an enemy that has touched this ship then passes through it.
    pub contact_cooldown: f32,
    pub flight: FlightSpec,
    pub boost: BoostSpec,
    pub ram: RamSpec,
    #[serde(default)]
    pub bonuses: BonusList,
    /// Without one, its button makes the usual warp.
    pub ability: Option<Ability>,
    pub passive: Option<Passive>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ability {
    pub name: String,
    pub blurb: String,
    pub cooldown: f32,
    /// Whether it begins with a warp.
    #[serde(default)]
    pub warps: bool,
    pub action: Option<Action>,
}

/// Like an artifact that the ship always has.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Passive {
    pub name: String,
    pub blurb: String,
    pub trigger: Trigger,
    pub action: Action,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FlightSpec {
    pub thrust: f32,
    pub top_speed: f32,
    /// The share of its speed that a coasting ship loses each second.
    pub drag: f32,
    /// The share of its sideways speed that a thrusting ship loses each second.
    pub grip: f32,
    /// Radians a second.
    pub turn: f32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct BoostSpec {
    pub speed: f32,
    pub seconds: f32,
    pub cooldown: f32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RamSpec {
    /// Contact below this speed is a harmless bump.
    pub threshold: f32,
    pub least_damage: f32,
    pub most_damage: f32,
    pub multiplier: f32,
}

/// What every class can do.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Abilities {
    pub warp: Warp,
    pub star_power: StarPower,
    pub defiance: Defiance,
    pub launch: Option<LaunchRules>,
    pub pincer: Option<Pincer>,
    pub wreck_pulse: Option<WreckPulse>,
}

/// What follows when a ram kills.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LaunchRules {
    /// The body's speed, as a multiple of what hit it.
    pub multiplier: f32,
    pub seconds: f32,
    /// Of the damage that launched it, for each enemy that it hits.
    pub share: f32,
    /// How many more bodies can launch each other in a row.
    pub relaunches: u8,
    /// The share of a boost's cooldown that each of its kills gives back.
    pub refund: f32,
}

/// Two ships ram one enemy within `window`. The second ram is multiplied, and both can boost at once.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pincer {
    pub window: f32,
    pub multiplier: f32,
}

/// What a wreck's buttons do.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WreckPulse {
    pub cooldown: f32,
    pub nova: Nova,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Warp {
    pub distance: f32,
    pub width: f32,
    pub damage: f32,
    pub push: f32,
    pub cooldown: f32,
}

/// Invulnerability, with multipliers on shots and on speed.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StarPower {
    pub seconds: f32,
    pub shots: u8,
    pub speed: f32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Defiance {
    /// At the start of a run.
    pub tokens: u8,
    pub most_tokens: u8,
    pub window: f32,
}

impl ShipSpec {
    pub fn ability_cooldown(&self, abilities: &Abilities) -> f32 {
        self.ability.as_ref().map_or(abilities.warp.cooldown, |ability| ability.cooldown)
    }

    pub fn warps(&self) -> bool {
        self.ability.as_ref().is_none_or(|ability| ability.warps)
    }

    /// The corners of the shape that collides, in the ship's own frame.
    pub fn hitbox(&self) -> impl Iterator<Item = Vec2> + Clone {
        self.hull.iter().map(|&corner| corner * self.scale * HITBOX_SHARE)
    }

    /// The radius of the circle that bounds the hitbox.
    pub fn reach(&self) -> f32 {
        self.hitbox().map(Vec2::length_squared).fold(0.0, f32::max).sqrt()
    }
}
