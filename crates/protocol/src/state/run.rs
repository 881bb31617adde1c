use bevy_ecs::resource::Resource;
use hitstop_clock::Tick;
use serde::{Deserialize, Serialize};

use crate::Seats;

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub phase: RunPhase,
    pub seats: Seats,
    /// Counts from 1; 0 where no waves come.
    pub wave: u16,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum RunPhase {
    /// Nothing moves until the run is started.
    #[default]
    Gathering,
    /// `from` is announced ahead, so that clients predict the first ticks too.
    Fighting { from: Tick },
    /// Every ship is down. A new run follows.
    Defeated { until: Tick },
}

impl Run {
    pub fn is_fighting(&self, now: Tick) -> bool {
        matches!(self.phase, RunPhase::Fighting { from } if now.has_reached(from))
    }
}
