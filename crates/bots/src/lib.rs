//! The load tester. A [`Swarm`] flies many bots over UDP and keeps a [`Tally`], which the
//! `hitstop-bots` program judges and reports.

pub mod machine;
mod swarm;

pub use swarm::{Census, Churn, Swarm, SwarmConfig, SwarmError, Tally, Timings};
