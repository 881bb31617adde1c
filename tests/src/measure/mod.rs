//! Holds what each client did against what really happened.
//!
//! | Module | Job |
//! |---|---|
//! | `report` | The figures of a whole scenario |
//! | `observations` | All that has been seen of one client |
//! | `truth`, `positions` | What happened on the server; where things were in one tick |
//! | `accuracy`, `continuity` | How far the picture was from the truth; its jumps and undone kills |
//! | `heard`, `freeze_tally`, `sights` | The signals, freezes and effects that a client was owed and had |
//! | `audit`, `repairs` | Whether a confirmed world is exact; how long a repair took |
//! | `course` | What a run drew, and what made its kills |
//! | `timeline` | The plot |

pub mod accuracy;
pub mod audit;
pub mod continuity;
pub mod costs;
pub mod course;
pub mod freeze_tally;
pub mod heard;
pub mod observations;
pub mod positions;
pub mod repairs;
pub mod report;
pub mod sights;
pub mod timeline;
pub mod truth;
