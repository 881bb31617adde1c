//! The rules, tried on a whole sim through its public interface.

mod affixes;
mod arena;
mod artifacts;
mod bosses;
mod brawl;
mod content_errors;
mod content_limits;
mod enemies;
mod enemy_damage;
mod enemy_fire;
mod flight;
mod golden;
mod hit_stop;
mod kit;
mod loot;
mod picks;
mod player_damage;
mod properties;
mod ramming;
mod revival;
mod run;
mod saves;
mod streaks;
mod weapons;
