use std::collections::VecDeque;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hitstop_clock::Follower;
use hitstop_protocol::{Acks, Sequence, ShipId, Welcome};
use hitstop_sim::Content;
use serde::{Deserialize, Serialize};

use super::Game;
use crate::Foresight;
use crate::input_log::InputLog;
use crate::replica::SavedReplica;

/// A game between two frames: all that its later freezes depend on.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    clock: Follower<ShipId>,
    acks: Acks,
    next_freeze: Sequence,
    next_signal: Sequence,
    inputs: InputLog,
    replica: SavedReplica,
}

impl Game {
    pub(crate) fn checkpoint(&mut self) -> Checkpoint {
        Checkpoint {
            clock: self.clock.clone(),
            acks: self.acks,
            next_freeze: self.next_freeze,
            next_signal: self.next_signal,
            inputs: self.inputs.clone(),
            replica: self.replica.save(),
        }
    }

    /// `None` if the checkpoint refers to something that does not exist.
    pub(crate) fn resume(
        content: Arc<Content>,
        welcome: &Welcome,
        saved: Checkpoint,
        now: Instant,
    ) -> Option<Game> {
        let Checkpoint { clock, acks, next_freeze, next_signal, inputs, replica } = saved;
        let blank = Game::blank(
            content,
            welcome,
            Foresight::Prediction,
            &clock.prediction().report(),
            Duration::ZERO,
            now,
        );
        let mut game = Game { clock, acks, next_freeze, next_signal, inputs, ..blank };
        game.replica.restore(replica)?;
        game.reconcile(&mut VecDeque::new(), &mut |_| {});
        Some(game)
    }
}
