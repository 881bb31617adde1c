//! What really happened on the server.

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

use hitstop_clock::{Pacer, Tick};
use hitstop_protocol::state::{RunPhase, Scene};
use hitstop_protocol::{Audience, DamageRecord, Freeze, Signal, TICK_SECONDS, TimedSignal};
use hitstop_sim::Sim;

use crate::measure::costs::Costs;
use crate::measure::course::Course;
use crate::measure::positions::Positions;
use crate::measure::sights::Sight;
use crate::measure::timeline::Lane;

/// Enough to judge a client that is seconds behind.
const KEPT_TICKS: usize = 256;

#[derive(Default)]
pub(crate) struct Truth {
    /// The scenario's tick 0, once it is known.
    pub first_tick: Option<Tick>,
    /// Leaves out per-hit signals and damage records.
    pub brief: bool,
    pub ticks: u32,
    pub costs: Costs,
    pub began: Option<Instant>,
    /// The wall time for which the scenario ran, once it has stopped.
    pub seconds: Option<f64>,
    pub lane: Lane,
    clock: Option<Pacer>,
    /// Whether the first run to end was won.
    pub first_ending: Option<bool>,
    pub freezes: Vec<Freeze>,
    pub sights: Vec<Sight>,
    pub signals: Vec<TimedSignal>,
    pub signal_counts: BTreeMap<&'static str, u64>,
    pub damage: Vec<(Tick, DamageRecord)>,
    pub most_enemies: usize,
    pub course: Course,
    pub recent: VecDeque<Positions>,
    scene: Scene,
}

impl Truth {
    pub fn new(brief: bool) -> Truth {
        Truth {
            brief,
            lane: Lane::named("server".to_owned()),
            signal_counts: Signal::NAMES.iter().map(|&name| (name, 0)).collect(),
            ..Truth::default()
        }
    }

    pub fn watch(&mut self, sim: &Sim, took: Duration) {
        let tick = sim.tick();
        if !self.first_tick.is_some_and(|first| tick.has_reached(first)) {
            return;
        }
        self.ticks += 1;
        self.costs.server_ticks.push(took);
        if let RunPhase::Ended { victory, .. } = sim.run().phase {
            self.first_ending.get_or_insert(victory);
        }
        self.course.watch(sim);
        let outcome = sim.outcome();
        self.freezes.extend(&outcome.freezes);
        for &signal in &outcome.signals {
            *self.signal_counts.entry(signal.name()).or_default() += 1;
            if !(self.brief && matches!(signal.audience(), Audience::Onlookers(_))) {
                self.signals.push(TimedSignal { tick, signal });
            }
        }
        if !self.brief {
            self.damage.extend(outcome.damage_records.iter().map(|&record| (tick, record)));
        }

        sim.capture(&mut self.scene);
        self.most_enemies = self.most_enemies.max(self.scene.enemies.len());
        if self.recent.len() == KEPT_TICKS {
            self.recent.pop_front();
        }
        let positions = Positions::of(&self.scene, |_| true);
        self.sights.extend(Sight::all_in(sim.outcome(), &positions));
        self.recent.push_back(positions);
    }

    /// `None` unless it is one of the server's latest ticks.
    pub fn at(&self, tick: Tick) -> Option<&Positions> {
        self.recent.get(usize::try_from(tick.since(self.recent.front()?.tick)).ok()?)
    }

    pub fn watch_clock(&mut self, now: Instant, pacer: Pacer) {
        if let Some(elapsed) = self.elapsed(now) {
            self.lane.note_pacer(elapsed, &pacer);
        }
        self.clock = Some(pacer);
    }

    /// How many ticks a client's clock is ahead of the server's.
    pub fn lead_of(&self, client: &Pacer) -> f64 {
        self.clock.as_ref().map_or(0.0, |server| {
            f64::from(client.tick().since(server.tick()))
                + f64::from(client.progress() - server.progress())
        })
    }

    /// The same in wall time.
    pub fn lead_ms(&self, client: &Pacer) -> f64 {
        self.lead_of(client) * f64::from(1000.0 * TICK_SECONDS / client.rates.factor())
    }

    pub fn is_running(&self) -> bool {
        self.began.is_some() && self.seconds.is_none()
    }

    /// Wall time since tick 0, while the scenario runs.
    pub fn elapsed(&self, now: Instant) -> Option<Duration> {
        self.began.filter(|_| self.is_running()).map(|began| now - began)
    }

    /// A tick as the scenario numbers it.
    pub fn number(&self, tick: Tick) -> i32 {
        tick.since(self.first_tick.unwrap_or_default())
    }
}
