//! From the confirmed world to the present.

use std::collections::VecDeque;

use hitstop_clock::Scope;
use hitstop_protocol::{Freeze, ShipId, distance_from_view};
use hitstop_sim::Sim;

use super::{Game, GameProgress};
use crate::ClientEvent;
use crate::guess::Guess;

/// A teammate's freeze from out of view waits for the server, since nobody can see that it is late.
/// So do all while the player's own ship is about to enter, which may change whom they stop.
fn is_worth_predicting(freeze: &Freeze, own: Option<ShipId>, viewed: ShipId, sim: &Sim) -> bool {
    let place = |ship| sim.ship(ship).map(|ship| ship.flight.position);
    Some(freeze.ship) == own
        || freeze.scope == Scope::Room
            && own.is_none_or(|own| place(own).is_some())
            && place(viewed)
                .zip(place(freeze.ship))
                .is_some_and(|(centre, ship)| distance_from_view(centre, ship) == 0.0)
}

impl Game {
    /// Finds out whether news has proved the prediction wrong, and if not, brings it up to date.
    pub(super) fn review_prediction(&mut self, events: &mut VecDeque<ClientEvent>) {
        let Some(prediction) = &mut self.prediction else { return };
        let GameProgress { clock, inputs, queued, centre, .. } = &self.progress;
        let guess = Guess { own: self.ship, inputs, held: &self.summary.controls, queued };
        prediction.review(&guess, clock.prediction());
        if !prediction.needs_rewind(*centre) {
            prediction.adopt_arrivals(&self.world.lock().sim);
            self.effects.iter_mut().for_each(|effects| effects.release(&guess, events));
            self.predict(events);
        }
    }

    pub(super) fn rewind_if_needed(&mut self, events: &mut VecDeque<ClientEvent>) {
        let (own, viewed, centre) = (self.ship(), self.viewed_ship(), self.progress.centre);
        let Some(prediction) = self.prediction.as_mut().filter(|it| it.needs_rewind(centre)) else {
            return;
        };
        let _span = tracing::debug_span!("rewind").entered();
        self.smoothing.iter_mut().for_each(|smoothing| smoothing.before(&prediction.sim));
        prediction.rewind(&self.world.lock().sim, viewed, centre, self.progress.view_size);
        self.progress.clock.rewind();
        self.effects.iter_mut().for_each(|effects| effects.rewind());
        self.readings.rewinds += 1;
        self.predict(events);
        if let (Some(smoothing), Some(prediction)) = (&mut self.smoothing, &mut self.prediction) {
            self.readings.note_correction(smoothing.after(&prediction.sim, own));
        }
    }

    /// Brings the prediction up to the clock.
    pub(super) fn predict(&mut self, events: &mut VecDeque<ClientEvent>) {
        let Some(prediction) = &mut self.prediction else { return };
        let GameProgress { clock, inputs, queued, view_target, centre, .. } = &mut self.progress;
        let guess = Guess { own: self.ship, inputs, held: &self.summary.controls, queued };
        while let Some(is_new) =
            prediction.step_toward(clock.prediction(), &guess, &mut self.effort)
        {
            let sim = &mut prediction.sim;
            self.readings.ticks_predicted += 1;
            for freeze in sim.outcome().freezes.clone() {
                if is_worth_predicting(&freeze, self.ship, view_target.viewed, sim) {
                    clock.predict(freeze);
                }
            }
            self.effects
                .iter_mut()
                .for_each(|effects| effects.predict(sim, is_new, &guess, events));
        }
        *centre =
            prediction.sim.ship(view_target.viewed).map_or(*centre, |ship| ship.flight.position);
    }
}
