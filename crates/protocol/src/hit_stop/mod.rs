//! Which hits freeze the game, for how long, and for whom.
//!
//! Within a tick a ship's [`Impact`]s merge into one. Its [`FreezeBucket`] then refuses that, or
//! grants it as a [`Freeze`].

mod budget;
mod impact;

use std::time::Duration;

use hitstop_clock::{FreezeEvent, Scope, Tick};
use serde::{Deserialize, Serialize};

pub use self::budget::{FreezeBucket, FreezeBudget};
pub use self::impact::{FreezeSource, Impact};
use crate::ShipId;

/// A freeze that follows `tick`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Freeze {
    pub tick: Tick,
    pub ship: ShipId,
    pub impact: Impact,
    pub scope: Scope,
}

impl FreezeEvent for Freeze {
    const MAX_LENGTH: Duration = Impact::MAX_LENGTH;

    fn tick(&self) -> Tick {
        self.tick
    }

    fn moved_to(self, tick: Tick) -> Freeze {
        Freeze { tick, ..self }
    }

    fn length(&self) -> Duration {
        self.impact.length()
    }

    fn scope(&self) -> Scope {
        self.scope
    }

    fn has_same_cause(&self, other: &Freeze) -> bool {
        (self.ship, self.impact.source) == (other.ship, other.impact.source)
    }
}
