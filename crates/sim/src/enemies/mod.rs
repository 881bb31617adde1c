//! How enemies arrive, move and leave. What their attacks do is in `combat`.

mod approach;
mod boss_pool;
mod brain;
mod life;
mod offspring;
mod separation;
mod spawning;
mod species;

pub(crate) use boss_pool::{Notables, tally_boss};
pub(crate) use brain::{is_lunging, steer, strike_just_ended};
pub(crate) use life::{new_enemy, remove_dead};
pub(crate) use offspring::spawn_offspring;
pub(crate) use separation::separate;
pub(crate) use spawning::{EnemyIds, Spawner};
pub use species::is_phased_out;
pub(crate) use species::{promote, species};
