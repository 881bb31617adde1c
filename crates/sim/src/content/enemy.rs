use hitstop_protocol::state::{Brain, Rank, Species};
use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EnemyRules {
    pub hp_growth: f32,
    pub damage_growth: f32,
    pub elite: Elite,
}

/// Multipliers, and the most affixes that an elite rolls.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Elite {
    pub hp: f32,
    pub damage: f32,
    pub radius: f32,
    pub xp: f32,
    pub affixes: u8,
}

impl EnemyRules {
    pub fn hp_factor(&self, tier: u8) -> f32 {
        libm::powf(1.0 + self.hp_growth, tier.into()).min(1e6)
    }

    pub fn damage_factor(&self, species: &Species) -> f32 {
        let rank = if species.rank == Rank::Common { 1.0 } else { self.elite.damage };
        rank * (1.0 + self.damage_growth * f32::from(species.tier))
    }
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EnemySpec {
    pub name: String,
    /// The built-in enemy that it is drawn as.
    pub look: Option<String>,
    #[serde(default)]
    pub role: EnemyRole,
    pub hp: f32,
    /// As a share of its health.
    #[serde(default)]
    pub shield: f32,
    pub radius: f32,
    pub speed: f32,
    /// It closes to this distance from its prey, and then circles.
    pub keep_distance: f32,
    pub xp: f32,
    #[serde(default)]
    pub affixes: Vec<String>,
    #[serde(rename = "attack")]
    pub attacks: Vec<Attack>,
    pub on_death: Option<OnDeath>,
    pub becomes: Option<PhaseChange>,
    pub shell: Option<Shell>,
}

/// Armour that only a ram opens.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shell {
    /// Multiplies all other damage while it is closed.
    pub factor: f32,
    /// For how long it stays open.
    pub seconds: f32,
    /// Of the ram that opens it.
    pub multiplier: f32,
    /// With this, only a ram within so many radians of a weak point opens it. That point circles the body.
    pub arc: Option<f32>,
}

impl EnemySpec {
    /// The attack that is under way, or comes next.
    pub fn attack(&self, brain: &Brain) -> &Attack {
        &self.attacks[usize::from(brain.attack)]
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EnemyRole {
    #[default]
    Ordinary,
    /// A boss with a health bar of its own, whose death counts as an ordinary kill.
    Champion,
    /// A boss body that shares the boss's health bar.
    Sharer,
    /// A boss body outside that bar, which keeps an anchored boss immune while it lives.
    Anchor,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub timing: Timing,
    pub effect: AttackEffect,
}

/// The phases of a telegraphed attack, in seconds.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Timing {
    pub range: f32,
    pub wind_up: f32,
    pub strike: f32,
    pub strike_speed: f32,
    pub recover: f32,
    pub cooldown: f32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum AttackEffect {
    /// Hurts and pushes every ship nearby when the strike ends.
    Blast {
        damage: f32,
        radius: f32,
        #[serde(default = "usual_blast_push")]
        push: f32,
    },
    /// Fires when the strike ends.
    Volley(Volley),
    /// Hits the first ship that the strike touches, and is immune until the strike ends.
    Slam { damage: f32, push: f32 },
    /// Marks where its prey will be in `lead` seconds. After `warning` that place hurts four times a
    /// second for `seconds`, or once if they are zero. With `beneath` it marks its own place.
    Zone {
        damage: f32,
        radius: f32,
        warning: f32,
        seconds: f32,
        lead: f32,
        #[serde(default)]
        beneath: bool,
    },
    /// Calls up others around itself.
    Summon(Brood),
    /// Restores this share of their health to the ordinary enemies around it.
    Mend { share: f32, radius: f32 },
}

impl AttackEffect {
    /// Whether the enemy itself is the weapon, and so cannot be hurt while it strikes.
    pub fn is_lunge(&self) -> bool {
        matches!(self, AttackEffect::Slam { .. })
    }
}

fn usual_blast_push() -> f32 {
    30.0
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Volley {
    pub damage: f32,
    /// Multiplies the damage of a bullet that lands on the hull.
    pub hull_multiplier: Option<f32>,
    pub bullets: u8,
    /// The angle from the first bullet to the last.
    pub spread: f32,
    pub speed: f32,
    pub travel: f32,
    pub radius: f32,
    /// Bullets are harmless until they have flown this far.
    pub arming_distance: f32,
    #[serde(default)]
    pub through_terrain: bool,
    /// Whether it is aimed at where its prey will be, if that keeps its course.
    #[serde(default)]
    pub intercepts: bool,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields, rename_all = "snake_case")]
pub enum OnDeath {
    Split(Brood),
    Volley(Volley),
}

/// Some number of one kind of enemy.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Brood {
    pub enemy: String,
    pub count: u8,
}

/// A boss's next phase: another body with the same health.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PhaseChange {
    pub enemy: String,
    pub below: f32,
    pub immune_seconds: f32,
}
