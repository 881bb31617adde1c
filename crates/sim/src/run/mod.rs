//! The course of a run, which is the server's alone to decide.

mod ending;
mod script;
mod spawner;

pub(crate) use ending::judge_run;
pub use script::Scripted;
pub(crate) use script::{Script, hurt_by_script, strike_by_script};
pub use spawner::Opposition;
pub(crate) use spawner::{Spawner, oppose};
