//! Each signal and cue of the confirmed world is shown and sounded once: when it is predicted, or
//! failing that, when it is confirmed.

mod likeness;
mod played;

use std::collections::{BTreeMap, VecDeque};

use hitstop_clock::Tick;
use hitstop_protocol::state::{Enemy, Health, Mortality, Scene};
use hitstop_protocol::{EnemyId, Signal};
use hitstop_sim::{Cue, Sim};

use self::likeness::{Likeness, victim};
use self::played::Played;
use crate::ClientEvent;
use crate::guess::Guess;

#[derive(Default)]
pub(crate) struct EffectFilter {
    played: Played,
    /// Predicted kills that rest on a teammate's guessed controls. They wait until those are known.
    unsure: Vec<(Tick, Signal)>,
    /// The victims of those, as last drawn.
    spared: BTreeMap<EnemyId, Enemy>,
}

impl EffectFilter {
    pub fn rewind(&mut self) {
        self.played.rewind();
        self.unsure.clear();
    }

    /// Takes the tick that a prediction has just run. If that tick is being run again, its lesser
    /// effects wait for the server: each wrong guess would otherwise add its own.
    pub fn predict(
        &mut self,
        sim: &Sim,
        is_new: bool,
        guess: &Guess,
        events: &mut VecDeque<ClientEvent>,
    ) {
        let (tick, outcome) = (sim.tick(), sim.outcome());
        for &signal in &outcome.signals {
            let is_kill = victim(&signal).is_some();
            let can_play = is_new || is_kill || matches!(signal, Signal::TboneHit { .. });
            if is_kill && !guess.is_known(signal.ship(), tick) {
                self.unsure.push((tick, signal));
            } else if self.played.predict(Likeness::of_signal(&signal), tick, can_play) {
                events.push_back(ClientEvent::Effect(signal));
            }
        }
        for &cue in &outcome.cues {
            let can_play = is_new || matches!(cue, Cue::Warp { .. });
            if self.played.predict(Likeness::of_cue(&cue), tick, can_play) {
                events.push_back(ClientEvent::Cue(cue));
            }
        }
    }

    /// Plays the kills whose controls have proved to be as they were guessed.
    pub fn release(&mut self, guess: &Guess, events: &mut VecDeque<ClientEvent>) {
        for (tick, signal) in
            self.unsure.extract_if(.., |(tick, it)| guess.is_known(it.ship(), *tick))
        {
            if self.played.predict(Likeness::of_signal(&signal), tick, true) {
                events.push_back(ClientEvent::Effect(signal));
            }
        }
    }

    /// Takes the tick that the confirmed world has just run.
    pub fn confirm(&mut self, sim: &Sim, events: &mut VecDeque<ClientEvent>) {
        let (tick, outcome) = (sim.tick(), sim.outcome());
        let signals =
            outcome.signals.iter().filter(|it| self.played.confirm(Likeness::of_signal(it), tick));
        events.extend(signals.copied().map(ClientEvent::Effect));
        let cues = outcome.cues.iter().filter(|it| self.played.confirm(Likeness::of_cue(it), tick));
        events.extend(cues.copied().map(ClientEvent::Cue));
        self.unsure.retain(|(due, _)| due.is_after(tick));
        self.played.forget_before(tick);
    }

    /// Keeps the victims of unsure kills alive in a picture.
    pub fn spare_victims(&mut self, scene: &mut Scene) {
        let mut victims: Vec<_> =
            self.unsure.iter().filter_map(|(_, signal)| victim(signal)).collect();
        victims.sort_unstable();
        let is_spared = |id: &EnemyId| victims.binary_search(id).is_ok();
        // After a long round trip the prediction has removed them already.
        let mut gone = std::mem::take(&mut self.spared);
        for enemy in scene.enemies.iter_mut().filter(|enemy| is_spared(&enemy.id)) {
            let (hp, until) = (enemy.species.hp_max.min(1.0), scene.tick);
            enemy.health = Health { hp, shield: 0.0, mortality: Mortality::Living, until };
            gone.remove(&enemy.id);
            self.spared.insert(enemy.id, enemy.clone());
        }
        gone.retain(|id, _| is_spared(id));
        scene.enemies.extend(gone.values().cloned());
        self.spared.append(&mut gone);
    }
}
