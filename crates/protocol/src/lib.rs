//! What crosses the wire between a Hitstop server and its clients.
//!
//! - [`state`]: the state of a world, which the sim uses as its components.
//! - [`Signal`], [`PlayerHit`], [`EnemyHit`], [`DamageRecord`]: what happens in combat.
//! - [`Impact`], [`Freeze`], [`FreezeBudget`]: which hits stop the game, and for how long.
//! - [`Step`]: what a server does to its world, and every client to its copy.
//! - [`JoinRequest`], [`Welcome`]: getting into a room. [`RunOptions`]: what its next run will be.
//! - [`RoomMessage`] and [`PlayerMessage`] go reliably.
//! - [`Downstream`] and [`Upstream`] go unreliably: a [`Snapshot`] or a [`Piece`] of a full
//!   snapshot, and the [`InputMessage`] or [`PieceAck`] that answers it.
//! - [`wire`] encodes them all.

mod angle;
mod damage;
mod full_snapshot;
mod hit_stop;
mod ids;
mod input;
mod join;
mod message;
mod options;
mod sequence;
mod signal;
mod snapshot;
pub mod state;
mod step;
mod text;
mod tick_rate;
mod view;
pub mod wire;

pub use angle::Angle;
pub use damage::{
    DamageOutcome, DamageRecord, DamageSource, DamageTag, EnemyHit, HitKind, PlayerHit,
    WeaponHitRecord,
};
pub use full_snapshot::{Piece, PieceAck, RepairCause};
pub use hit_stop::{Freeze, FreezeBucket, FreezeBudget, FreezeSource, Impact};
pub use ids::{
    ArtifactKind, BossKind, EnemyId, EnemyKind, EventKind, MAX_SHIPS, ObjectId, PropKind, RunId,
    SectorKind, ShipClass, ShipId, ShipSet, UpgradeKind, WeaponKind,
};
pub use input::{Controls, Drive, InputMessage, Presses, Receipt};
pub use join::{ClassChoice, GameMode, JoinRequest, MAX_HORDE, RoomRules, Unlocks, Welcome};
pub use message::{Downstream, Member, NetworkPath, PlayerMessage, RoomMessage, Upstream};
pub use options::{
    Difficulty, MAX_DANGER, MAX_WINGMEN, OptionChanges, PicksPause, RunMode, RunOptions,
};
pub use sequence::{Acks, Numbered, Sequence, StepNumber};
pub use signal::{Audience, Layer, RamTag, Signal, SignalKind, TimedSignal};
pub use snapshot::{InputAck, Snapshot, Upcoming};
pub use step::{Answer, Intervention, Scripted, Step, Steps};
pub use text::{Line, Name, NameError, PlainText, are_twins, is_plain};
pub use tick_rate::{AfterSeconds, TICK_SECONDS, TICKS_PER_SECOND, ticks};
pub use view::{VIEW_SIZE, distance_from_view};

/// Raised whenever two builds can no longer play together, whether by format or by rule.
pub const VERSION: u16 = 3;

pub const SNAPSHOTS_PER_SECOND: u32 = 30;

/// How long a server keeps the seat of a player whose connection has gone silent.
pub const SEAT_HOLD: std::time::Duration = std::time::Duration::from_secs(120);
