//! The rules of Hitstop. One tick is a function of the world and the controls: no I/O, no clock.
//!
//! Start at [`Sim`], and at `tick.rs` for the order of a tick. The state itself is defined in
//! [`hitstop_protocol::state`], and `rewind.rs` lists all of it.

mod combat;
pub mod content;
mod cue;
mod dice;
mod enemies;
mod fingerprint;
mod loot;
mod objects;
mod outcome;
mod partial;
mod queries;
mod rewind;
mod run;
mod ships;
mod sim;
mod space;
mod spares;
mod steps;
mod tick;

pub use content::Content;
pub use cue::Cue;
pub use dice::Dice;
pub use enemies::{LifeStage, is_phased_out, life_stage};
pub use fingerprint::rules_fingerprint;
pub use objects::line_ends;
pub use outcome::TickOutcome;
pub use rewind::{LARGEST_SAVE, RestoreError};
pub use ships::{ARRIVAL_GRACE, REVIVAL_RANGE, REVIVAL_TICKS, grant, new_ship};
pub use sim::Sim;
pub use space::{Asteroid, Terrain};
pub use steps::steering;
