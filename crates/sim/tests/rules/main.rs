//! The rules, tried on a whole sim through its public interface.

mod arena;
mod determinism;
mod enemies;
mod flight;
mod hit_stop;
mod player_damage;
mod ramming;
mod run;
mod streaks;
