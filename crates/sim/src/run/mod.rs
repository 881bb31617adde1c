//! The course of a run: who arrives, and how levels and runs end.

mod bosses;
mod director;
mod ending;
mod horde;
mod levels;
mod offspring;
mod script;
mod spawning;
mod squad_size;

pub(crate) use bosses::{summon_boss, tally_boss};
pub(crate) use director::{Director, direct};
pub(crate) use ending::judge_run;
pub(crate) use horde::keep_horde;
pub(crate) use levels::{advance_level, begin_run, pace, present_tier, usual_level_ups};
pub(crate) use offspring::spawn_offspring;
pub(crate) use script::{Script, hurt_by_script, strike_by_script};
pub(crate) use spawning::EnemyIds;
pub(crate) use squad_size::follow_squad_size;
