//! A room's sim. It can be changed only by a step, which then also reaches the clients and the replay.

use std::collections::VecDeque;

use hitstop_clock::Tick;
use hitstop_protocol::state::RunPhase;
use hitstop_protocol::{Intervention, Member, Step, StepNumber};
use hitstop_replay::Recorder;
use hitstop_sim::Sim;

use crate::replication::History;

pub(super) struct World {
    sim: Sim,
    history: History,
    pub recorder: Option<Recorder>,
    /// Interventions for later ticks, in order of tick.
    planned: VecDeque<(Tick, Intervention)>,
}

impl World {
    pub fn new(sim: Sim) -> World {
        World { sim, history: History::default(), recorder: None, planned: VecDeque::new() }
    }

    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// Forgets the steps that come before all of `needed`.
    pub fn trim_history(&mut self, needed: impl Iterator<Item = StepNumber>) {
        self.history.trim(needed);
    }

    /// `roster` names the ships in the replay.
    pub fn apply(&mut self, step: &Step, roster: &[Member]) {
        self.history.push(step);
        match &mut self.recorder {
            Some(recorder) => {
                if !recorder.apply(step, &mut self.sim, roster) {
                    self.recorder = None;
                }
            }
            None => self.sim.apply(step),
        }
    }

    /// Lets the clients check their worlds against this one.
    pub fn add_digest(&mut self) {
        self.history.push(&Step::Digest(self.sim.digest()));
    }

    pub fn plan(&mut self, tick: Tick, intervention: Intervention) {
        let place = self.planned.partition_point(|(due, _)| tick.has_reached(*due));
        self.planned.insert(place, (tick, intervention));
    }

    /// Makes the interventions that were planned for `tick` or earlier.
    pub fn apply_planned(&mut self, tick: Tick, roster: &[Member]) {
        while let Some((_, intervention)) = self.planned.pop_front_if(|it| tick.has_reached(it.0)) {
            self.apply(&Step::Intervene(intervention), roster);
        }
    }

    pub fn is_gathering(&self) -> bool {
        self.sim.run().phase == RunPhase::Gathering
    }

    /// Whether the next tick is one of fighting.
    pub fn is_fighting(&self) -> bool {
        self.sim.run().is_fighting(self.sim.tick() + 1)
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.sim.run().phase, RunPhase::Ended { .. })
    }
}
