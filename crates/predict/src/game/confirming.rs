//! From snapshots to the confirmed world.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use hitstop_clock::Tick;
use hitstop_protocol::state::{Life, Run, Ship};
use hitstop_protocol::{Controls, EnemyId, RepairCause, ShipId, Snapshot, Step};
use hitstop_sim::Sim;
use hitstop_sim::Terrain;

use super::{Apply, Game, GameProgress};
use crate::ClientEvent;
use crate::assembly::Assembled;
use crate::guess::Queued;
use crate::violation::Violation;

/// A prediction runs no tick in the frame that ends a freeze, so the next can be this much late.
const FRAME_AFTER_FREEZE: Duration = Duration::from_millis(17);

/// What is often asked of the confirmed world, so that asking need not lock it.
pub(super) struct Summary {
    pub tick: Tick,
    pub spawns_in_view: bool,
    pub run: Run,
    pub terrain: Arc<Terrain>,
    pub own: Option<Ship>,
    pub lives: Vec<(ShipId, Life)>,
    pub controls: Vec<(ShipId, Controls)>,
    pub enemies: usize,
    pub next_enemy: EnemyId,
    pub differs_at: Option<Tick>,
    /// The whole squad keeps the same, or some would have to guess further ahead at the others' controls.
    pub spare_lead: Duration,
}

impl Summary {
    pub fn of(sim: &Sim, own: Option<ShipId>) -> Summary {
        let mut controls = Vec::new();
        sim.list_controls(&mut controls);
        let own = own.and_then(|own| sim.ship(own));
        // A ship that is not in the world is taken to be about to join it.
        let squad_size = sim.run().seats.count() + u8::from(own.is_none());
        Summary {
            tick: sim.tick(),
            spawns_in_view: sim.mode().spawns_in_view,
            run: sim.run(),
            terrain: sim.terrain().clone(),
            own,
            lives: sim.lives(),
            controls,
            enemies: sim.enemy_count(),
            next_enemy: sim.next_enemy_id(),
            differs_at: None,
            spare_lead: sim.longest_personal_freeze(squad_size) + FRAME_AFTER_FREEZE,
        }
    }
}

impl Game {
    pub(super) fn hear(
        &mut self,
        snapshot: Snapshot,
        events: &mut VecDeque<ClientEvent>,
    ) -> Result<(), Violation> {
        self.readings.server_clock = snapshot.clock;
        self.readings.snapshots += 1;
        let GameProgress { clock, next_freeze, next_signal, steps, is_too_late, queued, .. } =
            &mut self.progress;
        clock.hear(&snapshot.clock, snapshot.freezes.news(next_freeze), snapshot.input_earliness);

        let signals = snapshot.signals.news(next_signal);
        if !signals.iter().all(|timed| self.content.admits_signal(&timed.signal)) {
            return Err(Violation::Unsound);
        }
        events.extend(signals.iter().copied().map(ClientEvent::Signal));

        steps.receive(&snapshot.steps)?;
        *is_too_late = snapshot.steps.is_too_late && steps.has_gap;
        *queued = Queued { after: snapshot.clock.tick, ships: snapshot.upcoming };
        Ok(())
    }

    /// Takes the steps that have arrived, as far as this frame's effort goes. Says whether there were any.
    pub(super) fn confirm(
        &mut self,
        has_news: bool,
        apply: Apply,
        events: &mut VecDeque<ClientEvent>,
    ) -> Result<bool, Violation> {
        if !has_news && self.progress.steps.is_empty() {
            return Ok(false);
        }
        let _span = tracing::debug_span!("confirm").entered();
        let handle = self.world.clone();
        let world = &mut *handle.lock();
        let began_at = world.next_step;
        while !self.effort.is_spent()
            && let Some(step) = self.progress.steps.get(world.next_step)
        {
            if !self.content.admits_step(step) {
                return Err(Violation::Unsound);
            }
            apply(step, &mut world.sim);
            world.next_step = world.next_step.plus(1);
            match *step {
                Step::Steer(..) | Step::Press(..) => continue,
                Step::Tick => self.follow_tick(&world.sim, events),
                Step::Intervene(_) => self.prediction.iter_mut().for_each(|it| it.invalidate()),
                Step::Digest(digest)
                    if world.differs_at.is_none() && digest != world.sim.digest() =>
                {
                    world.differs_at = Some(world.sim.tick());
                }
                Step::Digest(_) => {}
            }
            self.effort.count(&world.sim);
        }

        // A repair may be of an earlier step than this world has reached, so until then all are kept.
        if world.differs_at.is_none() {
            self.progress.steps.forget_before(world.next_step);
        }
        self.summary =
            Summary { differs_at: world.differs_at, ..Summary::of(&world.sim, self.ship) };
        // Each run numbers its offers afresh.
        let own = self.summary.own.as_ref();
        self.answered
            .take_if(|number| own.is_some_and(|it| it.build.picks.offer_number != *number));
        self.progress.inputs.forget_through(self.summary.tick);
        self.progress.clock.set_spare_lead(self.summary.spare_lead);
        Ok(world.next_step != began_at)
    }

    fn follow_tick(&mut self, sim: &Sim, events: &mut VecDeque<ClientEvent>) {
        let Some(prediction) = &mut self.prediction else { return };
        sim.list_controls(&mut self.summary.controls);
        prediction.confirm_tick(&self.summary.controls);
        if sim.tick().is_after(self.progress.newest_confirmed) && self.is_recent(sim.tick()) {
            self.progress.newest_confirmed = sim.tick();
            self.effects.iter_mut().for_each(|effects| effects.confirm(sim, events));
        }
    }

    /// Why the confirmed world must be replaced, if it must.
    pub fn needs_repair(&self) -> Option<RepairCause> {
        let too_late = self.progress.is_too_late.then_some(RepairCause::TooFarBehind);
        too_late.or(self.summary.differs_at.map(RepairCause::Digest))
    }

    pub(crate) fn repair(&mut self, full: &Assembled) -> Result<(), Violation> {
        self.world.restore(full)?;
        self.progress.steps.restart_at(full.next_step);
        self.progress.is_too_late = false;
        self.summary = Summary::of(&self.world.lock().sim, self.ship);
        self.prediction.iter_mut().for_each(|prediction| prediction.invalidate());
        self.readings.resyncs += 1;
        Ok(())
    }
}
