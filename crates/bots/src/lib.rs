//! The load tester. A [`Swarm`] flies many bots over UDP and keeps a [`BotTally`], which the
//! `hitstop-bots` program judges and reports.

pub mod machine;
mod swarm;

pub use swarm::{BotTally, Census, Churn, Swarm, SwarmConfig, SwarmError, Timings};
