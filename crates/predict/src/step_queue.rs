use std::collections::VecDeque;

use hitstop_protocol::wire::WireError;
use hitstop_protocol::{Step, StepNumber, Steps};
use serde::{Deserialize, Serialize};

/// The limit on queued steps. A client that falls further behind needs a full snapshot.
const MAX_STEPS: usize = 30_000;

/// The steps that have arrived, in order and without a gap.
#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct StepQueue {
    first: StepNumber,
    steps: VecDeque<Step>,
    /// Whether the newest that came began after the end of the queue.
    pub has_gap: bool,
}

impl StepQueue {
    pub fn new(first: StepNumber) -> StepQueue {
        StepQueue { first, steps: VecDeque::new(), has_gap: false }
    }

    /// The first step that has not arrived.
    pub fn end(&self) -> StepNumber {
        self.first.plus(self.steps.len())
    }

    pub fn receive(&mut self, steps: &Steps) -> Result<(), WireError> {
        let known = self.end().since(steps.first);
        self.has_gap = known.is_none();
        if let Some(known) = known.filter(|_| self.steps.len() < MAX_STEPS) {
            self.steps.extend(steps.decode()?.into_iter().skip(known));
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.steps.is_empty()
    }

    pub fn get(&self, step: StepNumber) -> Option<&Step> {
        self.steps.get(step.since(self.first)?)
    }

    /// Keeps those that have arrived from `step` on.
    pub fn forget_before(&mut self, step: StepNumber) {
        let count = step.since(self.first).unwrap_or(0).min(self.steps.len());
        self.steps.drain(..count);
        self.first = self.first.plus(count);
    }

    /// For a world that has been replaced by one that is to take `step` next.
    pub fn restart_at(&mut self, step: StepNumber) {
        self.forget_before(step);
        if self.first != step {
            *self = StepQueue::new(step);
        }
    }
}
