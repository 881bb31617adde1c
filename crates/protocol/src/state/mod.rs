//! The state of a world. It is plain data: the rules that change it are in `hitstop-sim`.

mod build;
mod enemy;
mod object;
mod run;
mod scene;
mod ship;

pub use build::{Bonus, Bonuses, Build, Choice, Held, KindSet, Occasion, Picks};
pub use enemy::{
    Affixes, Body, Brain, Enemy, Health, Mortality, Phase, Rank, ShipContacts, Species, Status,
};
pub use object::{
    EnemyShot, Launched, Loot, Object, ObjectOf, Path, Pickup, Prop, Role, Shot, TargetCooldowns,
    Zone, ZoneOwner,
};
pub use run::{
    ArenaPlan, BossPool, EventProgress, LevelProgress, Run, RunPhase, RunPlan, RunPoint, Vote,
};
pub use scene::Scene;
pub use ship::{Flight, Guns, Life, Record, Ship, Tally, Vitals};
