use bevy_ecs::component::Component;
use serde::{Deserialize, Serialize};

/// The most ships that a room can hold.
pub const MAX_SHIPS: usize = 32;

macro_rules! ids {
    ($($(#[$attribute:meta])* $name:ident($number:ty);)*) => {$(
        $(#[$attribute])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize)]
        pub struct $name(pub $number);
    )*};
}

ids! {
    /// A seat in a room, below [`MAX_SHIPS`].
    #[derive(Component)]
    ShipId(u8);
    /// Counts up and wraps, so that an id is not reused while anything remembers it.
    #[derive(Component)]
    EnemyId(u32);
    /// Like [`EnemyId`], for everything that is neither ship nor enemy.
    #[derive(Component)]
    ObjectId(u32);
    /// An index into the content's ships.
    ShipClass(u8);
    /// An index into the content's weapons.
    WeaponKind(u8);
    /// An index into the content's enemies.
    EnemyKind(u8);
    /// An index into the content's artifacts.
    ArtifactKind(u8);
    /// An index into the content's upgrades.
    UpgradeKind(u8);
    /// An index into the content's destructibles.
    PropKind(u8);
    /// An index into the content's bosses.
    BossKind(u8);
    /// An index into the content's events.
    EventKind(u8);
    /// An index into the content's sectors.
    SectorKind(u8);
    /// Names a run wherever it is resumed. It has 48 bits, so that any reader of JSON keeps it exact.
    RunId(u64);
}

impl EnemyId {
    /// Whether this is `first`, or was given out after it.
    pub fn is_from(self, first: EnemyId) -> bool {
        self.0.wrapping_sub(first.0) as i32 >= 0
    }
}

/// The set of a room's seats that are taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ShipSet(u32);

impl ShipSet {
    pub fn contains(self, ship: ShipId) -> bool {
        self.0 & bit(ship) != 0
    }

    pub fn count(self) -> u8 {
        self.0.count_ones() as u8
    }

    pub fn insert(&mut self, ship: ShipId) {
        self.0 |= bit(ship);
    }

    pub fn remove(&mut self, ship: ShipId) {
        self.0 &= !bit(ship);
    }
}

fn bit(ship: ShipId) -> u32 {
    1u32.checked_shl(ship.0.into()).unwrap_or(0)
}
