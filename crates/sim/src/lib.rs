//! The rules of Hitstop. One tick is a function of the world and the controls: no I/O, no clock.
//!
//! Start at [`Sim`], and at `tick.rs` for the order of a tick. The state itself is defined in
//! [`hitstop_protocol::state`]. Each row here uses only those below it.
//!
//! | Module | Job |
//! |---|---|
//! | `sim`, `fingerprint` | A world and the steps that it takes; a hash of how this build plays |
//! | `tick`, `rewind` | The order of a tick; the list of all state that carries between ticks |
//! | `modes` | What a run, a horde and empty space each add to a tick |
//! | `loot` | What kills drop, and what collecting it gives |
//! | `combat` | Every hit, from the contact to the damage and the freeze |
//! | `enemies`, `ships`, `objects` | How each arrives, moves and leaves |
//! | `outcome`, `cue` | What a tick yields besides the next state |
//! | `space` | The grid of enemies, and Rapier for ships against asteroids |
//! | `setting`, `danger`, `terrain`, `life_stage` | What every system may read |
//! | [`content`] | Ships, weapons, enemies and levels, from TOML |
//! | `dice`, `lanes`, `queries`, `spares` | Seeded randomness, SIMD, cached queries and reused memory |

mod combat;
pub mod content;
mod cue;
mod danger;
mod dice;
mod enemies;
mod fingerprint;
mod lanes;
mod life_stage;
mod loot;
mod modes;
mod objects;
mod outcome;
mod queries;
mod rewind;
mod setting;
mod ships;
mod sim;
mod space;
mod spares;
mod terrain;
mod tick;

pub use combat::weak_point;
pub use content::Content;
pub use cue::Cue;
pub use danger::{DangerRule, HARSHNESS_PER_DANGER};
pub use dice::Dice;
pub use enemies::is_phased_out;
pub use fingerprint::rules_fingerprint;
pub use life_stage::{LifeStage, life_stage};
pub use modes::run::COUNTDOWN_SECONDS;
pub use objects::line_ends;
pub use outcome::TickOutcome;
pub use rewind::{MAX_SAVE_BYTES, RestoreError};
pub use setting::ModeRules;
pub use ships::{
    ARRIVAL_GRACE, REVIVAL_RANGE, REVIVAL_TICKS, REVIVED_HULL, fusion_parts, grant, is_useful,
    new_ship,
};
pub use sim::{Sim, steering};
pub use terrain::{Asteroid, Terrain};
