//! How enemies arrive, move and leave. What their attacks do is in `combat`.

mod brain;
mod life;
mod separation;

pub(crate) use brain::{is_lunging, steer, strike_just_ended};
pub use life::{LifeStage, life_stage};
pub(crate) use life::{kill, new_enemy, remove_dead};
pub(crate) use separation::separate;
