use glam::Vec2;
use hitstop_clock::Tick;
use serde::{Deserialize, Serialize};
use strum::{EnumDiscriminants, EnumString, IntoStaticStr, VariantNames};

use crate::{Angle, DamageTag, EnemyId, EnemyKind, ShipId};

/// Something that happened in combat. `ship` is the one that dealt or took the blow.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Serialize,
    Deserialize,
    EnumDiscriminants,
    IntoStaticStr,
    VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[strum_discriminants(name(SignalKind), derive(EnumString), strum(serialize_all = "snake_case"))]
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
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Layer {
    Shield,
    Hull,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, IntoStaticStr, VariantNames,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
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
    /// Nobody is sent it: each client's own world yields it.
    Onlookers(EnemyId),
}

impl Audience {
    /// Whether `ship` is sure to be told.
    pub fn is_owed_to(self, ship: ShipId) -> bool {
        self == Audience::Player(ship) || self == Audience::Everyone
    }
}

impl SignalKind {
    /// Every value that [`Signal::tag`] can have for this kind.
    pub fn tags(self) -> &'static [&'static str] {
        match self {
            Self::DamageDealt | Self::BulletHit | Self::TaggedKill => DamageTag::VARIANTS,
            Self::PlayerDamage => Layer::VARIANTS,
            Self::TboneHit => RamTag::VARIANTS,
            Self::EnemyKill
            | Self::KillStreakMilestone
            | Self::BossAnchorDestroyed
            | Self::BossBodyKill
            | Self::BossKill
            | Self::ShieldHit
            | Self::ShieldBreak
            | Self::HullDamage => &[],
        }
    }
}

impl Signal {
    pub const NAMES: &[&str] = Self::VARIANTS;

    pub fn name(&self) -> &'static str {
        self.into()
    }

    pub fn ship(&self) -> ShipId {
        self.header().0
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
            | Signal::TaggedKill { tag, .. } => Some(tag.into()),
            Signal::PlayerDamage { tag, .. } => Some(tag.into()),
            Signal::TboneHit { tag, .. } => Some(tag.into()),
            _ => None,
        }
    }

    pub fn audience(&self) -> Audience {
        self.header().1
    }

    fn header(&self) -> (ShipId, Audience) {
        use Audience::{Everyone, Onlookers, Player};
        match *self {
            Signal::DamageDealt { ship, enemy, .. } => (ship, Onlookers(enemy)),
            Signal::BulletHit { ship, enemy, .. } => (ship, Onlookers(enemy)),
            Signal::EnemyKill { ship, enemy, .. } => (ship, Onlookers(enemy)),
            Signal::TaggedKill { ship, enemy, .. } => (ship, Onlookers(enemy)),
            Signal::KillStreakMilestone { ship, .. } => (ship, Player(ship)),
            Signal::BossAnchorDestroyed { ship, .. } => (ship, Everyone),
            Signal::BossBodyKill { ship, .. } => (ship, Everyone),
            Signal::BossKill { ship, .. } => (ship, Everyone),
            Signal::ShieldHit { ship, .. } => (ship, Player(ship)),
            Signal::ShieldBreak { ship } => (ship, Player(ship)),
            Signal::HullDamage { ship, .. } => (ship, Player(ship)),
            Signal::PlayerDamage { ship, .. } => (ship, Player(ship)),
            Signal::TboneHit { ship, enemy, .. } => (ship, Onlookers(enemy)),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimedSignal {
    pub tick: Tick,
    pub signal: Signal,
}
