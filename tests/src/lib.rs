//! Plays a [`Scenario`] on the real server and one real predicting client for each ship, through the
//! real connection and a conditioned link, and measures the clients against the server's truth.
//!
//! Each row uses only those below it.
//!
//! | Folder | Job |
//! |---|---|
//! | `tools` | Suites, chaos runs, the balance table and captures |
//! | `rig` | Running a server and its clients |
//! | `measure` | Holding what each client did against what really happened |
//! | `scenario` | Reading and checking a scenario file |

mod measure;
mod rig;
mod scenario;
mod tools;

pub use measure::audit::divergence;
pub use measure::costs::Costs;
pub use measure::report::Report;
pub use measure::timeline::Timeline;
pub use rig::network::Transport;
pub use rig::run::{RunError, run};
pub use rig::{impostor, rogue, test_rig};
pub use scenario::{Scenario, ScenarioError};
pub use tools::balance::BalanceTable;
pub use tools::capture_replay::{CaptureReplay, CaptureReplayError};
pub use tools::career::CareerTable;
pub use tools::snapshot_cost::{SnapshotCost, percentile};
pub use tools::{chaos, suite};
