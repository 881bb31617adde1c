//! What kills leave behind, and what collecting it gives.

mod boss_rewards;
mod drops;
mod pickups;

pub(crate) use boss_rewards::drop_boss_rewards;
pub(crate) use drops::{SALT, drop_loot, orb_value};
pub(crate) use pickups::{attract, collect, reward};
