//! The replicated state. It is plain data: the rules that change it are in `hitstop-sim`.

mod enemy;
mod object;
mod run;
mod scene;
mod ship;

pub use enemy::{Body, Brain, Enemy, Health, Mortality, Phase, ShipContacts, Species};
pub use object::{EnemyShot, EnemyShotRound, Object, Path, Shot, ShotRound};
pub use run::{Run, RunPhase};
pub use scene::Scene;
pub use ship::{Build, Flight, Guns, Life, Ship, Tally, Vitals};
