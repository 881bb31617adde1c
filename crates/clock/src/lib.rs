//! Turns wall time into ticks, with hit-stop that survives a network.
//!
//! Nothing here knows a game or reads a clock: callers pass in the time that went by.
//!
//! - A server runs its ticks from a [`Pacer`], and publishes a [`ClockReport`].
//! - A client runs a [`Follower`]. That keeps a [`Ledger`] of the freezes that the client owes, and
//!   stays just far enough ahead of the server for inputs to arrive in time.
//!
//! # Using it in a game
//!
//! `cargo run -p hitstop-clock --example ledger` does all but the third step, in a toy game.
//!
//! 1. Implement [`FreezeEvent`] for the game's record of a freeze. Let a tick *return* its freezes, and
//!    give those of [`Scope::Room`] to [`Pacer::freeze`]. Nothing else may stop or restart time.
//! 2. Put [`Pacer::report`] in every snapshot, with each freeze until it is acknowledged.
//! 3. Send [`Follower::input_stamp`] with inputs, and send back [`Pacer::earliness`] for the oldest new one.
//! 4. In each client frame call [`Follower::begin_frame`], and then [`Follower::hear`] for each snapshot.
//!    Call [`Follower::rewind`] before simulating again, and [`Follower::predict`] for each freeze that
//!    a simulated tick returns.
//! 5. Drive shake and sound from [`Follower::poll_verdict`], on wall time.

mod follower;
mod freeze;
mod lead;
mod ledger;
mod pacer;
mod rate;
mod tick;
mod wall;

pub use follower::Follower;
pub use freeze::{FreezeEvent, Scope};
pub use ledger::{Ledger, MATCH_WINDOW, Verdict};
pub use pacer::{ClockReport, Pacer};
pub use rate::{Rates, Speed};
pub use tick::Tick;
pub use wall::{Metronome, WallStamp};
