//! From one run to the next: the lobby, the start, checkpoints and the results.
//!
//! A public room starts each run by itself. A named one waits, and its results are its lobby for as long as
//! each player cares to look at them.

use std::sync::Arc;
use std::time::Instant;

use hitstop_clock::Tick;
use hitstop_net::{PeerId, random_bytes};
use hitstop_progress::{Checkpoint, Document, PlayerKey, RunLog, lock_cards};
use hitstop_protocol::state::{RunPhase, RunPoint, Ship};
use hitstop_protocol::{
    AfterSeconds, Intervention, MAX_DANGER, Name, RoomMessage, RunId, RunOptions, ShipClass,
    ShipId, Unlocks,
};
use hitstop_sim::{COUNTDOWN_SECONDS, Dice};
use tracing::{info, warn};

use super::Room;
use crate::SeatKey;
use crate::messages::RoomEvent;

/// What a room keeps of its runs.
#[derive(Default)]
pub(super) struct Runs {
    begun: u32,
    /// Of the present run, or of the last while its results stand. Only a mode with levels has one.
    log: Option<RunLog>,
    /// The text of that run's last checkpoint.
    checkpoint: String,
    checkpoint_tick: Tick,
    /// How many players a run that was resumed after a restart waits for. It needs nobody to be ready.
    awaited: usize,
    /// The number of the pilot who led that run.
    leader: Option<u32>,
}

impl Room {
    /// Makes the first run of a new room go on from `checkpoint`.
    pub(crate) fn resume(&mut self, checkpoint: &Checkpoint, awaited: usize) {
        let wingmen = checkpoint.options.wingmen.min(self.max_wingmen);
        self.options = RunOptions { wingmen, ..checkpoint.options };
        let point = checkpoint.point(self.world.sim().content());
        self.intervene(Intervention::Prepare(checkpoint.plan(), point));
        (self.runs.log, self.runs.awaited) = (Some(RunLog::resume(checkpoint.clone())), awaited);
        self.runs.leader = checkpoint.pilots.iter().find(|it| !it.is_wingman()).map(|it| it.number);
        self.publish(checkpoint.clone());
    }

    pub(super) fn is_resuming(&self) -> bool {
        self.world.is_gathering() && self.runs.log.is_some()
    }

    pub(super) fn starts_unasked(&self) -> bool {
        self.is_resuming() && self.runs.awaited > 0
    }

    pub(super) fn led_before_restart(&self, ship: ShipId) -> bool {
        let number = self.runs.log.as_ref().and_then(|log| log.number_of(ship));
        self.starts_unasked() && number == self.runs.leader
    }

    pub(super) fn is_between_runs(&self) -> bool {
        self.world.is_gathering() || self.is_named && self.world.has_ended()
    }

    /// Whether the results have stood for as long as a public room shows them.
    pub(super) fn are_results_over(&self) -> bool {
        let sim = self.world.sim();
        matches!(sim.run().phase, RunPhase::Ended { until, .. } if sim.tick().has_reached(until))
    }

    pub(super) fn set_options(&mut self, wanted: RunOptions) {
        let RunOptions { wingmen, picks_pause, .. } = wanted;
        let run = if self.is_resuming() { self.options } else { wanted };
        let (danger, wingmen) = (run.danger.min(MAX_DANGER), wingmen.min(self.max_wingmen));
        self.options = RunOptions { danger, wingmen, picks_pause, ..run };
    }

    pub(super) fn update_lobby(&mut self, now: Instant) {
        if !self.is_between_runs() {
            return;
        } else if self.is_draining {
            let is_finished = self.world.is_gathering() || self.are_results_over();
            return self.events.extend(is_finished.then_some(RoomEvent::Finished));
        }
        self.settle_wingmen(0);
        let present = self.people_present().count();
        let (ready, expected) = match self.starts_unasked() {
            // Those who are back count as at least half, which makes for the short wait.
            true => (present, self.runs.awaited.clamp(present, 2 * present)),
            false => {
                (self.people_present().filter(|it| it.is_ready && self.is_named).count(), present)
            }
        };
        let told = self.countdown.seconds_left();
        if self.countdown.advance(now, ready, expected) {
            self.start();
        }
        if self.countdown.seconds_left() != told {
            self.tell_all(&RoomMessage::Countdown(self.countdown.seconds_left()));
        }
    }

    pub(crate) fn start(&mut self) {
        let is_new = !self.is_resuming();
        if is_new {
            let log = self.new_log();
            self.intervene(Intervention::Prepare(log.head().plan(), RunPoint::default()));
            self.runs.log = Some(log).filter(|_| self.world.sim().mode().has_levels);
            self.runs.checkpoint.clear();
            self.departed.clear();
        }
        self.runs.log.iter_mut().for_each(|log| log.set_options(self.options));
        self.runs.begun += 1;
        self.issue_new_ships();
        // After the people, who thus come first in the results.
        if is_new {
            self.issue_wingman_ships();
        }
        self.intervene(Intervention::Start(
            self.world.sim().tick().after_seconds(COUNTDOWN_SECONDS),
        ));
        if self.first_level > 0 {
            self.intervene(Intervention::SkipToLevel(self.first_level));
        }
    }

    /// Starts the first run with the ships and enemies that the caller has put in place.
    pub fn start_as_staged(&mut self, from: Tick) {
        self.runs.log = self.world.sim().mode().has_levels.then(|| self.new_log());
        self.runs.begun += 1;
        for index in 0..self.seats.len() {
            self.enter_seat(index);
        }
        self.intervene(Intervention::Start(from));
    }

    fn new_log(&self) -> RunLog {
        let first = self.world.sim().rules().seed;
        let later = || Dice::new(first, self.runs.begun, Tick(0)).fraction() * (1 << 24) as f32;
        let seed = if self.runs.begun == 0 { first } else { later() as u64 };
        // The top bit is set, so that every id has as many digits.
        let id = RunId(u64::from_le_bytes(random_bytes()) >> 17 | 1 << 47);
        RunLog::new(id, seed, self.options, (self.today)())
    }

    /// Seats a pilot in the run. Returns their ship, and whether it is one that the run had kept for them.
    pub(super) fn enter_log(
        &mut self,
        id: ShipId,
        key: Option<SeatKey>,
        name: &Name,
        class: ShipClass,
        unlocks: &Unlocks,
    ) -> (Ship, bool) {
        let (sim, content) = (self.world.sim(), self.world.sim().content());
        let key = key.map(|it| PlayerKey { fingerprint: it.key.fingerprint(), slot: it.slot });
        let saved = self.runs.log.as_mut().and_then(|log| log.enter(id, key, name));
        let mut ship = match saved {
            Some(saved) => {
                let class = content.ship_named(&saved.ship).unwrap_or_default();
                saved.rebuild(content, sim.run().level_ups, sim.newcomer(id, class))
            }
            None => sim.newcomer(id, class),
        };
        lock_cards(content, unlocks, &mut ship.build.picks);
        (ship, saved.is_some())
    }

    pub(super) fn leave_log(&mut self, ship: &Ship) {
        self.runs.log.iter_mut().for_each(|log| log.leave(self.world.sim().content(), ship));
    }

    /// One of a resumed run's own pilots has seen `run` end. If it is this one, it was resumed from a
    /// checkpoint that outlived a defeat.
    pub(super) fn end_again(&mut self, run: Option<RunId>) {
        let head = self.runs.log.as_ref().map(RunLog::head);
        if head.is_some_and(|it| Some(it.run) == run && it.times_resumed > 0)
            && !self.world.has_ended()
        {
            info!("a resumed run had ended already");
            self.intervene(Intervention::Lose);
            self.runs.begun += 1;
            self.notify_all("This run had already ended, so it cannot be continued.");
        }
    }

    /// Call this after each tick.
    pub(super) fn follow_run(&mut self) {
        if self.runs.log.as_mut().is_some_and(|log| log.observe(self.world.sim())) {
            let (content, ships) = (self.world.sim().content().clone(), self.seated_ships());
            let checkpoint = self.runs.log.as_mut().map(|log| log.checkpoint(&content, &ships));
            checkpoint.into_iter().for_each(|checkpoint| self.publish(checkpoint));
        }
        if !self.is_named && self.are_results_over() {
            match self.is_draining {
                true => self.events.push(RoomEvent::Finished),
                false => self.start(),
            }
        }
    }

    fn publish(&mut self, checkpoint: Checkpoint) {
        self.runs.checkpoint = checkpoint.to_text().unwrap_or_else(|error| {
            warn!(%error, "no checkpoint could be made");
            String::new()
        });
        self.runs.checkpoint_tick = self.world.sim().tick();
        let can_resume = checkpoint.outcome.is_none() && !self.runs.checkpoint.is_empty();
        self.events.push(RoomEvent::Checkpoint(can_resume.then(|| Arc::new(checkpoint))));
        for (peer, ship) in self.players.iter().map(|it| (it.peer, it.ship)).collect::<Vec<_>>() {
            self.send_checkpoint(peer, ship);
        }
    }

    pub(super) fn send_checkpoint(&mut self, peer: PeerId, ship: Option<ShipId>) {
        let pieces = self.runs.checkpoint.as_bytes().chunks(RoomMessage::PIECE_BYTES);
        let mut messages: Vec<_> =
            pieces.map(|it| RoomMessage::CheckpointPiece(it.to_vec())).collect();
        let pilot = ship.and_then(|ship| self.runs.log.as_ref()?.number_of(ship));
        let end = RoomMessage::CheckpointEnd { pilot, made_at: self.runs.checkpoint_tick };
        messages.extend((!messages.is_empty()).then_some(end));
        messages.iter().for_each(|message| self.tell(peer, message));
    }
}
