//! Bots that play through the real connection, as wingmen and as load.
//!
//! A [`Pilot`] turns what a client sees into controls. A [`Swarm`] flies many of them over UDP and
//! keeps a [`Tally`], which the `hitstop-bots` program judges and reports. [`Wingmen`] are a few of
//! the same, beside a player.

mod goals;
mod habits;
pub mod machine;
mod picks;
mod pilot;
mod swarm;
mod threats;
mod wingmen;

pub use picks::choose;
pub use pilot::{DECISIONS_PER_SECOND, Pilot, Style, decide};
pub use swarm::{Census, Churn, Swarm, SwarmConfig, SwarmError, Tally, Timings};
pub use wingmen::Wingmen;
