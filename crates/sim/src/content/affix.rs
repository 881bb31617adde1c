use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct AffixSpec {
    pub name: String,
    pub priority: u32,
    /// How often elites roll it.
    #[serde(default)]
    pub weight: f32,
    pub effect: AffixEffect,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum AffixEffect {
    /// Immune while any anchor lives.
    Anchored,
    /// Immune for part of every period.
    Phasing {
        immune_seconds: f32,
        period: f32,
    },
    /// A hit of at least `least_hit` hurts the ship that dealt it, if that is near.
    Reflective {
        least_hit: f32,
        damage: f32,
        radius: f32,
    },
    /// Multiplies the damage that it takes.
    Armored {
        factor: f32,
    },
    /// Hurts the ships around it.
    Aura {
        damage_per_second: f32,
        radius: f32,
    },
    Regenerating {
        share_per_second: f32,
    },
    /// Explodes a moment after its death.
    Volatile {
        damage: f32,
        radius: f32,
        warning: f32,
    },
    /// Calls for help once, at a share of its health.
    Summoner {
        enemy: String,
        count: u8,
        below: f32,
    },
}
