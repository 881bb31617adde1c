//! What kills leave behind, and what collecting it gives.

mod drops;
mod pickups;

pub(crate) use drops::{drop_loot, scatter_props};
pub(crate) use pickups::{attract, collect, reward};
