//! What crosses the wire between a Hitstop server and its clients.
//!
//! - [`state`]: the replicated state, which the sim uses as its components.
//! - [`Signal`], [`PlayerHit`], [`EnemyHit`], [`DamageRecord`]: what happens in combat.
//! - [`JoinRequest`], [`Welcome`]: getting into a room.
//! - [`RoomMessage`] and [`PlayerMessage`] go reliably.
//! - [`InputMessage`] goes up and [`Snapshot`] comes down, both unreliably.
//! - [`block`] packs a snapshot's entities into bits, and [`wire`] encodes all the rest.

mod angle;
pub mod block;
mod damage;
mod ids;
mod input;
mod join;
mod message;
mod sequence;
mod signal;
mod snapshot;
pub mod state;
mod text;
mod variants;
mod view;
pub mod wire;

pub use angle::Angle;
pub use damage::{
    DamageOutcome, DamageRecord, DamageSource, DamageTag, EnemyHit, HitKind, PlayerHit,
    WeaponHitRecord,
};
pub use ids::{
    ArtifactKind, EnemyId, EnemyKind, MAX_SHIPS, ObjectId, PropKind, Seats, ShipClass, ShipId,
    UpgradeKind, WeaponKind,
};
pub use input::{Controls, Drive, InputMessage, Presses};
pub use join::{ClassChoice, Difficulty, JoinRequest, Opposition, RoomRules, Welcome};
pub use message::{Member, PlayerMessage, RoomMessage};
pub use sequence::{Acks, Numbered, Sequence};
pub use signal::{Audience, Layer, RamTag, Signal, SignalKind, TimedSignal};
pub use snapshot::{Freeze, InputAck, ShipUpdate, Snapshot, SnapshotHeader};
pub use text::{Line, Name, NameError, PlainText, are_twins, is_plain};
pub use variants::Variants;
pub use view::{VIEW_SIZE, distance_from_view};

/// Raised whenever two builds can no longer play together, whether by format or by rule.
pub const VERSION: u16 = 3;

pub const SNAPSHOTS_PER_SECOND: u32 = 30;

/// How long a server keeps the seat of a player whose connection has gone silent.
pub const SEAT_HOLD: std::time::Duration = std::time::Duration::from_secs(120);
