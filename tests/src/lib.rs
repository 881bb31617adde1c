//! Plays a [`Scenario`] on the real server and one real predicting client for each ship, through the
//! real connection and a conditioned link, and measures the clients against the server's truth.

mod accuracy;
mod audit;
mod balance;
mod bounded;
pub mod chaos;
mod continuity;
mod expect;
mod freeze_tally;
mod heard;
pub mod impostor;
mod medium;
mod participant;
mod positions;
mod repairs;
mod replay;
mod report;
pub mod rogue;
mod run;
mod scenario;
mod schedule;
mod sights;
mod snapshot_cost;
mod staging;
pub mod suite;
pub mod table;
mod timeline;
mod truth;

pub use audit::divergence;
pub use balance::BalanceTable;
pub use medium::Transport;
pub use replay::{Replay, ReplayError};
pub use report::Report;
pub use run::{RunError, run};
pub use scenario::{Scenario, ScenarioError};
pub use snapshot_cost::{SnapshotCost, percentile};
pub use timeline::Timeline;
