use std::sync::Arc;
use std::time::Instant;

use hitstop_protocol::{StepNumber, Welcome};
use hitstop_sim::{Content, Sim};
use serde::{Deserialize, Serialize};

use super::{Game, GameProgress};
use crate::SimulationLevel;
use crate::confirmed::WorldHandle;
use crate::violation::Violation;

/// A game between two frames.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct SavedGame {
    progress: GameProgress,
    world: Vec<u8>,
    next_step: StepNumber,
}

impl Game {
    /// The prediction is not saved, so this game rewinds too, to stay in step with one that is restored.
    pub(crate) fn save(&mut self) -> SavedGame {
        self.prediction.iter_mut().for_each(|prediction| prediction.invalidate());
        let world = self.world.lock();
        SavedGame {
            progress: self.progress.clone(),
            world: world.sim.save(),
            next_step: world.next_step,
        }
    }

    pub(crate) fn resume(
        content: Arc<Content>,
        welcome: &Welcome,
        saved: SavedGame,
        now: Instant,
    ) -> Result<Game, Violation> {
        if !welcome.rules.are_within_limits() {
            return Err(Violation::Rules);
        }
        let world =
            WorldHandle::new(Sim::restore(content, welcome.rules, &saved.world)?, saved.next_step);
        Ok(Game::new(welcome.ship, &SimulationLevel::Prediction, world, saved.progress, now))
    }
}
