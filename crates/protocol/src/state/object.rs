//! Things whose course follows from their launch, so that only launch and ending are sent.

use bevy_ecs::bundle::Bundle;
use bevy_ecs::component::Component;
use glam::Vec2;
use hitstop_clock::Tick;
use serde::Serialize;

use crate::{EnemyKind, ObjectId, ShipId, WeaponKind};

#[derive(Clone, Debug, PartialEq)]
pub enum Object {
    Shot(Shot),
    EnemyShot(EnemyShot),
}

impl Object {
    pub fn id(&self) -> ObjectId {
        match self {
            Object::Shot(shot) => shot.id,
            Object::EnemyShot(shot) => shot.id,
        }
    }

    pub fn path(&self) -> &Path {
        match self {
            Object::Shot(shot) => &shot.path,
            Object::EnemyShot(shot) => &shot.path,
        }
    }

    pub fn path_mut(&mut self) -> &mut Path {
        match self {
            Object::Shot(shot) => &mut shot.path,
            Object::EnemyShot(shot) => &mut shot.path,
        }
    }
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Path {
    pub position: Vec2,
    pub velocity: Vec2,
    pub expires: Tick,
}

/// A ship's bullet.
#[derive(Bundle, Clone, Debug, Default, PartialEq, Serialize)]
pub struct Shot {
    pub id: ObjectId,
    pub path: Path,
    pub round: ShotRound,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct ShotRound {
    pub ship: ShipId,
    pub weapon: WeaponKind,
}

/// An enemy's bullet.
#[derive(Bundle, Clone, Debug, Default, PartialEq, Serialize)]
pub struct EnemyShot {
    pub id: ObjectId,
    pub path: Path,
    pub round: EnemyShotRound,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct EnemyShotRound {
    /// The kind and tier of the enemy that fired it.
    pub kind: EnemyKind,
    pub tier: u8,
    /// It is harmless until it has flown its arming distance.
    pub armed_at: Tick,
}
