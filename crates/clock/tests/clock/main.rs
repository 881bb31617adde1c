mod follower;
mod ledger;
mod pacer;

use std::time::Duration;

use hitstop_clock::{FreezeEvent, Scope, Tick};

/// A toy game's freeze.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Hit {
    tick: Tick,
    cause: char,
    millis: u64,
    scope: Scope,
}

impl FreezeEvent for Hit {
    const MAX_LENGTH: Duration = Duration::from_millis(120);

    fn tick(&self) -> Tick {
        self.tick
    }

    fn moved_to(self, tick: Tick) -> Hit {
        Hit { tick, ..self }
    }

    fn length(&self) -> Duration {
        Duration::from_millis(self.millis)
    }

    fn scope(&self) -> Scope {
        self.scope
    }

    fn has_same_cause(&self, other: &Hit) -> bool {
        self.cause == other.cause
    }
}
