//! How format 1 counts things. Reading a cell also bounds it, since a file may hold any number.

use std::f32::consts::TAU;
use std::sync::LazyLock;

use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_protocol::state::{Phase, Pickup, Rank};
use hitstop_protocol::{Angle, DamageTag, FreezeSource, Layer, RamTag, ShipId};

use super::variants::variants;

#[derive(Clone, Copy)]
pub(super) struct Unit {
    /// Cells in one of the game's units.
    steps: f32,
    least: f32,
    most: f32,
}

const FARTHEST: f32 = 4e6;

pub(super) const PLACE: Unit = Unit { steps: 1.0, least: -FARTHEST, most: FARTHEST };
pub(super) const ENEMY_PLACE: Unit = Unit { steps: 2.0, ..PLACE };
/// Finer, because the camera follows a ship.
pub(super) const SHIP_PLACE: Unit = Unit { steps: 8.0, ..PLACE };
/// Velocities, each second, and the lengths of beams.
pub(super) const REACH: Unit = Unit { steps: 1.0, least: -8000.0, most: 8000.0 };
pub(super) const RADIUS: Unit = Unit { steps: 4.0, least: 0.25, most: 2000.0 };
/// Health and damage.
pub(super) const AMOUNT: Unit = Unit { steps: 4.0, least: 0.0, most: 5e8 };
pub(super) const SHARE: Unit = Unit { steps: 250.0, least: 0.0, most: 100.0 };
pub(super) const PACE: Unit = Unit { steps: 1000.0, least: 0.1, most: 2.0 };
const ANGLE: Unit = Unit { steps: 1024.0 / TAU, least: 0.0, most: TAU };

impl Unit {
    pub fn cell(self, value: f32) -> i32 {
        // A cast and not `round`, which is a library call on most x86 builds.
        (value * self.steps + 0.5f32.copysign(value)) as i32
    }

    /// For what must not be shown as nothing while any of it is left.
    pub fn cell_above_zero(self, value: f32) -> i32 {
        self.cell(value).max((value > 0.0).into())
    }

    pub fn cells(self, vector: Vec2) -> (i32, i32) {
        (self.cell(vector.x), self.cell(vector.y))
    }

    pub fn value(self, cell: i32) -> f32 {
        (cell as f32 / self.steps).clamp(self.least, self.most)
    }

    pub fn vector(self, x: i32, y: i32) -> Vec2 {
        Vec2::new(self.value(x), self.value(y))
    }
}

pub(super) fn angle_cell(angle: Angle) -> i32 {
    ANGLE.cell(angle.radians())
}

pub(super) fn angle(cell: i32) -> Angle {
    Angle::from_radians(ANGLE.value(cell))
}

const COURSE: Unit = Unit { steps: 32.0 / TAU, least: 0.0, most: TAU };
const STANDING_SPEED: f32 = 25.0;

pub(super) fn course_cell(steering: Vec2) -> i32 {
    let is_standing = steering.length() < STANDING_SPEED;
    if is_standing { 0 } else { COURSE.cell(steering.to_angle()).rem_euclid(32) + 1 }
}

/// A unit vector, or zero.
pub(super) fn course(cell: i32) -> Vec2 {
    static COURSES: LazyLock<[Vec2; 32]> =
        LazyLock::new(|| std::array::from_fn(|step| Vec2::from_angle(COURSE.value(step as i32))));
    COURSES.get(count::<usize>(cell).wrapping_sub(1)).copied().unwrap_or_default()
}

/// A deadline counts from this long before its frame, and is zero if it was earlier. A frame is also
/// shown just before its tick, when what is long past must still be past.
const LONG_AGO: i32 = 8;
const MAX_DEADLINE: i32 = 1 << 24;

pub(super) fn deadline_cell(deadline: Tick, frame: Tick) -> i32 {
    deadline.since(frame).saturating_add(LONG_AGO).max(0)
}

pub(super) fn deadline(cell: i32, frame: Tick) -> Tick {
    frame + (cell.clamp(0, MAX_DEADLINE) - LONG_AGO)
}

pub(super) fn seat(cell: i32) -> ShipId {
    ShipId(cell.rem_euclid(32) as u8)
}

pub(super) fn count<T: TryFrom<i32> + Default>(cell: i32) -> T {
    cell.try_into().unwrap_or_default()
}

/// A choice is counted by its place in one of the lists below.
pub(super) trait Listed: Sized {
    const COUNT: usize;

    fn place(&self) -> usize;

    fn at_place(place: usize) -> Option<Self>;

    fn cell(self) -> i32 {
        self.place() as i32
    }

    /// A cell that a later release has added reads as the first choice.
    fn from_cell(cell: i32) -> Self {
        let place = Some(count::<usize>(cell)).filter(|&place| place < Self::COUNT);
        Self::at_place(place.unwrap_or(0)).expect("the place is in the list")
    }
}

variants!(Listed for Rank: Common, Elite, PackLeader);
variants!(Listed for Layer: Shield, Hull);
variants!(Listed for RamTag: Ram, Tbone);
variants!(Listed for Phase: Approach, WindUp, Strike, FollowThrough, Recover, Inert);
variants!(Listed for DamageTag: Bullet, Energy, Bomb, Fire, Ram, True);
variants!(Listed for FreezeSource: ShieldHit, HullHit, ShieldBreak, ComboKill, ChargerSlam);
variants!(Listed for Pickup: Xp(u32), WeaponBox, ArtifactBox, Repair, StarPower, DefianceToken);

/// Its kind, and its worth in XP.
pub(super) fn pickup_cells(pickup: Pickup) -> (i32, i32) {
    match pickup {
        Pickup::Xp(worth) => (0, worth as i32),
        other => (other.cell(), 0),
    }
}

pub(super) fn pickup(kind: i32, worth: i32) -> Pickup {
    match Listed::from_cell(kind) {
        Pickup::Xp(_) => Pickup::Xp(count(worth)),
        other => other,
    }
}
