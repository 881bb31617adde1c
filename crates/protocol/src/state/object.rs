//! Everything in a world that is neither ship nor enemy.

use arrayvec::ArrayVec;
use bevy_ecs::bundle::Bundle;
use bevy_ecs::component::Component;
use glam::Vec2;
use hitstop_clock::Tick;
use serde::{Deserialize, Serialize};

use crate::{Angle, EnemyId, EnemyKind, ObjectId, PropKind, ShipId, WeaponKind};

/// Any object, as scenes list it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Object {
    pub id: ObjectId,
    pub path: Path,
    pub role: Role,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Role {
    Shot(Shot),
    EnemyShot(EnemyShot),
    Zone(Zone),
    Pickup(Loot),
    Prop(Prop),
    Launched(Launched),
}

impl Default for Role {
    fn default() -> Self {
        Role::Pickup(Loot::default())
    }
}

/// An object with one kind of role, as the sim stores it.
#[derive(Bundle, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ObjectOf<R: Component> {
    pub id: ObjectId,
    pub path: Path,
    pub role: R,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Path {
    pub position: Vec2,
    pub velocity: Vec2,
    /// Its last tick.
    pub expires: Tick,
}

/// A ship's projectile. Its damage follows from the ship's build when it lands.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Shot {
    pub ship: ShipId,
    pub weapon: WeaponKind,
    /// The enemy that it was locked on to at launch, while that one lives.
    pub lock: Option<EnemyId>,
    /// How many enemies it has hit.
    pub hits: u8,
    pub cooldowns: TargetCooldowns,
    /// From its ship, if it circles that.
    pub bearing: Angle,
    /// Whether another shot split into it. It is then weaker, and does not split again.
    pub is_fragment: bool,
}

/// The body of an enemy that a ram has killed. It flies on, and hurts what it hits.
#[derive(Component, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Launched {
    pub ship: ShipId,
    pub kind: EnemyKind,
    pub radius: f32,
    pub damage: f32,
    /// How many more bodies can launch each other in a row after this one.
    pub relaunches: u8,
    pub struck: ArrayVec<EnemyId, { Launched::MAX_TARGETS }>,
}

impl Launched {
    pub const MAX_TARGETS: usize = 8;
}

/// The per-target contact cooldowns: until when this shot cannot hit each enemy again, oldest first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TargetCooldowns(pub Vec<(EnemyId, Tick)>);

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct EnemyShot {
    /// The kind of enemy that fired it.
    pub kind: EnemyKind,
    pub damage: f32,
    /// Multiplies the damage if it lands on the hull.
    pub hull_multiplier: f32,
    pub radius: f32,
    pub through_terrain: bool,
    /// It is harmless until it has flown its arming distance.
    pub armed_at: Tick,
}

/// A circle that hurts in pulses, the last of them as it expires.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Zone {
    pub owner: ZoneOwner,
    pub radius: f32,
    /// Of each pulse.
    pub damage: f32,
    /// Until then it is only a warning. One that is armed as it expires is a single blast.
    pub armed_at: Tick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ZoneOwner {
    /// A flame zone, which hurts enemies.
    Ship(ShipId),
    /// A hazard, which hurts ships.
    Enemy(EnemyKind),
    /// A hazard of an event or a sector.
    Space,
}

impl Default for ZoneOwner {
    fn default() -> Self {
        ZoneOwner::Ship(ShipId::default())
    }
}

/// A pickup that lies in the world.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Loot {
    pub pickup: Pickup,
    /// The only ship that can take it. It flies to that ship from any distance.
    pub owner: Option<ShipId>,
    /// The ships in the fight when it dropped, which sets what its XP is worth.
    pub squad_size: u8,
}

impl From<Pickup> for Loot {
    fn from(pickup: Pickup) -> Loot {
        Loot { pickup, owner: None, squad_size: 1 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pickup {
    Xp(u32),
    WeaponBox,
    ArtifactBox,
    Repair,
    StarPower,
    DefianceToken,
}

impl Default for Pickup {
    fn default() -> Self {
        Pickup::Xp(0)
    }
}

/// A destructible.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Prop {
    pub kind: PropKind,
    pub hp: f32,
}
