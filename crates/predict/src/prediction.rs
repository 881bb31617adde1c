use std::sync::Arc;

use hitstop_clock::{Pacer, TICKS_PER_SECOND, Tick};
use hitstop_protocol::{InputMessage, ShipId, Welcome};
use hitstop_sim::{Content, Sim, Stages};

use crate::effort::Effort;
use crate::input_log::InputLog;
use crate::replica::Replica;

/// Prediction runs at most this far past the replica, in wall seconds, and then waits for news.
const DEEPEST_SECONDS: f32 = 0.6;

/// A copy of the replica, run on through the ticks in flight with the server's own combat rules.
pub(crate) struct Prediction {
    sim: Sim,
    ship: Option<ShipId>,
    confirmed: Tick,
    /// The newest tick that has ever been predicted.
    furthest: Tick,
}

impl Prediction {
    pub fn new(content: Arc<Content>, welcome: &Welcome, tick: Tick) -> Prediction {
        let sim = Sim::new(content, welcome.rules, Stages::Combat, tick);
        Prediction { sim, ship: welcome.ship, confirmed: tick, furthest: tick }
    }

    pub fn sim(&mut self) -> &mut Sim {
        &mut self.sim
    }

    pub fn rewind(&mut self, replica: &mut Replica) {
        self.sim.copy_from(&mut replica.sim);
        self.confirmed = self.sim.tick();
    }

    /// Runs one tick if `clock` is further on, and says whether that tick had never been run before.
    pub fn step_toward(
        &mut self,
        clock: &Pacer,
        inputs: &InputLog,
        effort: &mut Effort,
    ) -> Option<bool> {
        let deepest = DEEPEST_SECONDS * clock.rates.factor().max(1.0) * TICKS_PER_SECOND as f32;
        let limit = self.confirmed + (deepest as i32).min(InputMessage::MOST_TICKS as i32);
        let tick = self.sim.tick() + 1;
        let is_due = clock.tick().has_reached(tick) && limit.has_reached(tick);
        if !is_due || effort.is_spent() {
            return None;
        }
        self.ship.into_iter().for_each(|ship| self.sim.set_controls(ship, inputs.at(tick)));
        effort.step(&mut self.sim);
        let is_new = tick.is_after(self.furthest);
        self.furthest = self.furthest.later(tick);
        Some(is_new)
    }
}
