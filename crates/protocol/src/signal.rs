use glam::Vec2;
use hitstop_clock::Tick;
use serde::{Deserialize, Serialize};

use crate::{Angle, DamageTag, EnemyId, EnemyKind, ShipId};

/// Something that happened in combat. `ship` is the one that dealt or took the blow.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Signal {
    DamageDealt { ship: ShipId, enemy: EnemyId, damage: f32, position: Vec2, tag: DamageTag },
    BulletHit { ship: ShipId, enemy: EnemyId, damage: f32, tag: DamageTag },
    EnemyKill { ship: ShipId, enemy: EnemyId, kind: EnemyKind, position: Vec2 },
    TaggedKill { ship: ShipId, enemy: EnemyId, position: Vec2, tag: DamageTag },
    KillStreakMilestone { ship: ShipId, kills: u32 },
    BossAnchorDestroyed { ship: ShipId, enemy: EnemyId, kind: EnemyKind, position: Vec2 },
    BossBodyKill { ship: ShipId, enemy: EnemyId, kind: EnemyKind, position: Vec2 },
    BossKill { ship: ShipId, enemy: EnemyId, kind: EnemyKind, position: Vec2 },
    ShieldHit { ship: ShipId, absorbed: f32, angle: Angle },
    ShieldBreak { ship: ShipId },
    HullDamage { ship: ShipId, damage: f32, angle: Angle },
    PlayerDamage { ship: ShipId, damage: f32, tag: Layer },
    TboneHit { ship: ShipId, enemy: EnemyId, tag: RamTag, speed: f32, damage: f32 },
}

/// Which of a ship's defences took a hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Layer {
    Shield,
    Hull,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RamTag {
    /// Within 45° of the ship's nose.
    Tbone,
    Ram,
}

/// Who is told of a signal, and how surely.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Audience {
    /// This player, exactly once and in order.
    Player(ShipId),
    /// All players, exactly once and in order.
    Everyone,
    /// Those who can see this enemy, at most once, as their byte budgets allow.
    Onlookers(EnemyId),
}

impl Audience {
    /// Whether `ship` is sure to be told.
    pub fn is_owed_to(self, ship: ShipId) -> bool {
        self == Audience::Player(ship) || self == Audience::Everyone
    }
}

impl Signal {
    pub const NAMES: [&str; 13] = [
        "damage_dealt",
        "bullet_hit",
        "enemy_kill",
        "tagged_kill",
        "kill_streak_milestone",
        "boss_anchor_destroyed",
        "boss_body_kill",
        "boss_kill",
        "shield_hit",
        "shield_break",
        "hull_damage",
        "player_damage",
        "tbone_hit",
    ];

    /// Every value of [`Signal::tag`], those of [`DamageTag`] first and in its order.
    pub const TAGS: [&str; 9] =
        ["bullet", "energy", "bomb", "fire", "ram", "true", "shield", "hull", "tbone"];

    pub fn name(&self) -> &'static str {
        Self::NAMES[self.header().0]
    }

    pub fn ship(&self) -> ShipId {
        self.header().1
    }

    pub fn enemy(&self) -> Option<EnemyId> {
        match *self {
            Signal::BossAnchorDestroyed { enemy, .. }
            | Signal::BossBodyKill { enemy, .. }
            | Signal::BossKill { enemy, .. } => Some(enemy),
            _ => match self.audience() {
                Audience::Onlookers(enemy) => Some(enemy),
                Audience::Player(_) | Audience::Everyone => None,
            },
        }
    }

    /// The text that an artifact can ask for, as content files spell it.
    pub fn tag(&self) -> Option<&'static str> {
        match *self {
            Signal::DamageDealt { tag, .. }
            | Signal::BulletHit { tag, .. }
            | Signal::TaggedKill { tag, .. } => Some(Self::TAGS[tag as usize]),
            Signal::PlayerDamage { tag: Layer::Shield, .. } => Some("shield"),
            Signal::PlayerDamage { tag: Layer::Hull, .. } => Some("hull"),
            Signal::TboneHit { tag: RamTag::Tbone, .. } => Some("tbone"),
            Signal::TboneHit { tag: RamTag::Ram, .. } => Some("ram"),
            _ => None,
        }
    }

    pub fn audience(&self) -> Audience {
        self.header().2
    }

    fn header(&self) -> (usize, ShipId, Audience) {
        use Audience::{Everyone, Onlookers, Player};
        match *self {
            Signal::DamageDealt { ship, enemy, .. } => (0, ship, Onlookers(enemy)),
            Signal::BulletHit { ship, enemy, .. } => (1, ship, Onlookers(enemy)),
            Signal::EnemyKill { ship, enemy, .. } => (2, ship, Onlookers(enemy)),
            Signal::TaggedKill { ship, enemy, .. } => (3, ship, Onlookers(enemy)),
            Signal::KillStreakMilestone { ship, .. } => (4, ship, Player(ship)),
            Signal::BossAnchorDestroyed { ship, .. } => (5, ship, Everyone),
            Signal::BossBodyKill { ship, .. } => (6, ship, Everyone),
            Signal::BossKill { ship, .. } => (7, ship, Everyone),
            Signal::ShieldHit { ship, .. } => (8, ship, Player(ship)),
            Signal::ShieldBreak { ship } => (9, ship, Player(ship)),
            Signal::HullDamage { ship, .. } => (10, ship, Player(ship)),
            Signal::PlayerDamage { ship, .. } => (11, ship, Player(ship)),
            Signal::TboneHit { ship, enemy, .. } => (12, ship, Onlookers(enemy)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimedSignal {
    pub tick: Tick,
    pub signal: Signal,
}
