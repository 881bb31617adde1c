//! How enemies arrive, move and leave. What their attacks do is in `combat`.

mod brain;
mod life;
mod separation;
mod species;

pub(crate) use brain::{is_lunging, steer, strike_just_ended};
pub use life::{LifeStage, life_stage};
pub(crate) use life::{begin_dying, new_enemy, remove_dead};
pub(crate) use separation::separate;
pub use species::is_phased_out;
pub(crate) use species::{promote, species};
