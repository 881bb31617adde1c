//! The checkpoints that a room sends, as their pieces arrive.

use std::mem;
use std::sync::Arc;
use std::time::Instant;

use hitstop_net::{Rate, RateLimiter};
use hitstop_progress::{Checkpoint, Document, DocumentError};

/// Each may be written to disk. An honest room sends one for each level.
const CHECKPOINTS: Rate = Rate { per_second: 1, burst: 10 };

/// A checkpoint, and this player's part in it.
#[derive(Clone, Debug, PartialEq)]
pub struct OwnCheckpoint {
    pub checkpoint: Arc<Checkpoint>,
    /// `None` for a spectator. One who joined since it was made has a number that it lacks.
    pub pilot: Option<u32>,
}

pub(super) struct CheckpointAssembly {
    text: Vec<u8>,
    limiter: RateLimiter,
}

impl CheckpointAssembly {
    pub fn new() -> CheckpointAssembly {
        CheckpointAssembly { text: Vec::new(), limiter: RateLimiter::new(CHECKPOINTS) }
    }

    pub fn add(&mut self, piece: &[u8]) -> Result<(), DocumentError> {
        let fits = self.text.len() + piece.len() <= Checkpoint::MAX_BYTES;
        fits.then(|| self.text.extend(piece)).ok_or(DocumentError::TooLarge(Checkpoint::MAX_BYTES))
    }

    /// `None` if they come too fast.
    pub fn finish(
        &mut self,
        now: Instant,
        pilot: Option<u32>,
    ) -> Result<Option<OwnCheckpoint>, DocumentError> {
        let text = mem::take(&mut self.text);
        let checkpoint = self.limiter.take(now).then(|| Checkpoint::parse(&text)).transpose()?;
        Ok(checkpoint.map(|it| OwnCheckpoint { checkpoint: Arc::new(it), pilot }))
    }
}
