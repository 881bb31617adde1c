//! One tick of a room, and what follows from it.

use hitstop_clock::Tick;
use hitstop_protocol::Step;
use hitstop_sim::steering;
use tracing::trace;

use super::Room;

impl Room {
    /// Gives each ship its player's controls for `tick`.
    fn steer_ships(&mut self, tick: Tick) {
        let (is_fighting, mut steps) = (self.world.sim().run().is_fighting(tick), Vec::new());
        self.world.sim().list_controls(&mut self.held_controls);
        for player in &mut self.players {
            let (controls, late_ticks) = player.inputs.take(tick);
            let seat = self.seats.iter_mut().find(|seat| seat.key == player.key);
            if let Some(seat) = seat.filter(|_| is_fighting && player.has_arrived) {
                seat.late_ticks += late_ticks;
            }
            if let Some(&(ship, held)) =
                self.held_controls.iter().find(|it| Some(it.0) == player.ship)
            {
                steps.extend(steering(ship, held, controls));
            }
        }
        for &(ship, controls) in self.wingmen.due_at(tick) {
            let held = self.held_controls.iter().filter(|it| it.0 == ship);
            steps.extend(held.flat_map(|&(_, held)| steering(ship, held, controls)));
        }
        steps.iter().for_each(|step| self.world.apply(step, &self.roster));
    }

    pub(super) fn run_tick(&mut self, tick: Tick) {
        self.world.apply_planned(tick, &self.roster);
        self.steer_ships(tick);
        self.world.apply(&Step::Tick, &self.roster);

        let outcome = self.world.sim().outcome();
        if let Some(freeze) = outcome.room_freeze() {
            self.pacer.freeze(freeze.impact.length());
        }
        for record in &outcome.damage_records {
            trace!(target: "hitstop::damage", tick = tick.0, ?record);
            let seat = self.seats.iter_mut().find(|seat| seat.ship == record.ship);
            seat.into_iter().for_each(|seat| seat.last_damage = Some(*record));
        }
        for record in &outcome.weapon_hits {
            trace!(target: "hitstop::weapon", tick = tick.0, ?record);
        }
        self.players.iter_mut().for_each(|player| player.replicator.record(tick, outcome));

        self.follow_run();
        self.fly_wingmen();
    }
}
