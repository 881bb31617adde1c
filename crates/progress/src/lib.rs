//! What outlasts a room. `docs/progress.md` describes the formats.
//!
//! ```text
//! sim → RunLog → Checkpoint → a resumed run
//!                           → RunUpdate → Profile → challenges → unlocks
//! ```
//!
//! A run's results are its last [`Checkpoint`], which has an outcome. Only `store` does I/O.
//!
//! | Module | Job |
//! |---|---|
//! | `store` | The files of a profile and of saved runs |
//! | `profile`, `challenges`, `unlocks` | What a player has done, what that earns, and what it opens |
//! | `run_log`, `level_log` | Counting what happens in a run: in its room, which makes the checkpoints, and on a client between them |
//! | `checkpoint`, `pilot`, `met` | A run by the names of its content |
//! | `document`, `day` | Numbered JSON formats; the daily seed |

mod challenges;
mod checkpoint;
mod day;
mod document;
mod level_log;
mod met;
mod pilot;
mod profile;
mod run_log;
mod store;
mod unlocks;

pub use challenges::{CHALLENGES, Challenge};
pub use checkpoint::{Checkpoint, RunOutcome};
pub use day::Day;
pub use document::{ContentName, Document, DocumentError, UnknownKeys};
pub use level_log::LevelLog;
pub use met::Met;
pub use pilot::{PilotStats, PlayerKey, SavedPilot};
pub use profile::{Best, Profile, RunEntry, RunUpdate};
pub use run_log::RunLog;
pub use store::{
    FileError, ProfileStore, SavedRun, SavedRuns, read_folder, remove_file, write_file,
};
pub use unlocks::{Unlock, is_open, lock_cards};
