//! Turns wall time into ticks, with hit-stop that survives a network.
//!
//! Nothing here knows a game engine or reads a clock: callers pass in the time that went by.
//!
//! - Inside a tick, [`Impact`]s merge into one freeze, which a [`FreezeBucket`] gives a [`Scope`] or refuses.
//! - A server runs its ticks from a [`Pacer`] and publishes a [`ClockReport`].
//! - A client runs a [`Follower`]. It keeps a [`Ledger`] of the freezes that it owes, and stays
//!   just far enough ahead of the server for its inputs to arrive in time.

mod budget;
mod follower;
mod freeze;
mod lead;
mod ledger;
mod pacer;
mod rate;
mod tick;
mod wall;

pub use budget::{FreezeBucket, FreezeBudget};
pub use follower::Follower;
pub use freeze::{Freeze, FreezeSource, Impact, Scope};
pub use ledger::{Ledger, MATCH_WINDOW, Verdict};
pub use pacer::{ClockReport, Pacer};
pub use rate::{Rates, Speed};
pub use tick::{TICK_SECONDS, TICKS_PER_SECOND, Tick, ticks};
pub use wall::{Metronome, WallStamp};
