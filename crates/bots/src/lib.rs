//! Bots that play through the real connection, as wingmen and as load.
//!
//! A [`Pilot`] turns what a client sees into controls. A [`Swarm`] flies many of them over UDP and
//! sums them up in a [`Report`].

mod goals;
mod picks;
mod pilot;
mod report;
mod swarm;
mod threats;
mod wingmen;

pub use picks::choose;
pub use pilot::{DECISIONS_PER_SECOND, Pilot, decide};
pub use report::{Percentiles, Report};
pub use swarm::{Swarm, SwarmConfig, SwarmError};
pub use wingmen::Wingmen;
