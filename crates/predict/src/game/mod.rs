mod confirming;
mod predicting;
mod readings;
mod saved_game;

use std::collections::VecDeque;
use std::mem;
use std::sync::{Arc, MutexGuard};
use std::time::{Duration, Instant};

use glam::Vec2;
use hitstop_clock::{Follower, Pacer, Tick, Verdict};
use hitstop_protocol::state::{Build, Picks, RunPhase, Scene, Ship};
use hitstop_protocol::{
    Acks, AfterSeconds, Answer, Controls, Freeze, InputMessage, PlayerMessage, Presses, Receipt,
    Sequence, ShipId, Snapshot, Step, StepNumber, TICKS_PER_SECOND, VIEW_SIZE,
};
use hitstop_sim::{Content, Sim, Terrain};
use tracing::{debug, debug_span};

use self::confirming::Summary;
pub use self::readings::Readings;
pub(crate) use self::saved_game::SavedGame;
use crate::confirmed::WorldHandle;
use crate::effects::EffectFilter;
use crate::effort::Effort;
use crate::guess::Queued;
use crate::input_log::InputLog;
use crate::input_pacing::InputPacing;
use crate::prediction::Prediction;
use crate::smoothing::Smoothing;
use crate::step_queue::StepQueue;
use crate::view_target::ViewTarget;
use crate::violation::Violation;
use crate::{ClientEvent, ConfirmedWorld, SimulationLevel};

/// Added to the handshake's round trip for a first lead, until the server reports on our inputs.
const FIRST_MARGIN: Duration = Duration::from_millis(60);
/// A handshake that took longer has more likely met a stall than a slow link.
const MAX_FIRST_TRIP: Duration = Duration::from_millis(400);
/// A player whose confirmed world is older than this cannot see the fight.
const MAX_WORLD_AGE: Duration = Duration::from_millis(750);

/// Takes one step in the confirmed world.
pub(crate) type Apply<'a> = &'a mut dyn FnMut(&Step, &mut Sim);

/// A client's view of its room.
pub struct Game {
    /// `None` for a spectator.
    ship: Option<ShipId>,
    content: Arc<Content>,
    identity: Arc<()>,
    readings: Readings,
    last_frame: Instant,
    last_snapshot: Instant,
    /// Snapshots that have arrived since the last frame, oldest first.
    arrived: Vec<Snapshot>,
    pacing: InputPacing,
    /// What the last input message said of whether the player can see, and of a gap in the steps.
    told: (bool, bool),
    progress: GameProgress,
    world: WorldHandle,
    summary: Summary,
    prediction: Option<Prediction>,
    /// Reused memory.
    predicted_scene: Arc<Scene>,
    /// Only a client that draws has these.
    effects: Option<EffectFilter>,
    smoothing: Option<Smoothing>,
    effort: Effort,
    /// The number of the last offer that this player has answered.
    answered: Option<u16>,
}

/// With the confirmed world, all that a game's later freezes depend on.
#[derive(Clone, serde::Serialize, serde::Deserialize)]
struct GameProgress {
    clock: Follower<Freeze>,
    acks: Acks,
    next_freeze: Sequence,
    next_signal: Sequence,
    inputs: InputLog,
    steps: StepQueue,
    /// The server no longer has the steps that this client lacks.
    is_too_late: bool,
    /// The newest tick that has been confirmed. A repaired world runs some of them again.
    newest_confirmed: Tick,
    queued: Queued,
    view_target: ViewTarget,
    /// Where the viewed ship was last predicted.
    centre: Vec2,
    view_size: Vec2,
}

impl Game {
    /// `world` has just been restored from a full snapshot, whose first step is `next_step`.
    pub(crate) fn open(
        ship: Option<ShipId>,
        simulation: &SimulationLevel,
        (world, next_step): (WorldHandle, StepNumber),
        first: Snapshot,
        round_trip: Duration,
        now: Instant,
    ) -> Game {
        let clock = Follower::new(
            TICKS_PER_SECOND,
            &first.clock,
            round_trip.min(MAX_FIRST_TRIP) + FIRST_MARGIN,
        );
        let progress = GameProgress {
            acks: Acks::first(first.sequence),
            // The ledger opens with these freezes already counted.
            next_freeze: first.freezes.first.plus(first.freezes.events.len()),
            next_signal: first.signals.first,
            inputs: InputLog::new(clock.input_tick()),
            clock,
            steps: StepQueue::new(next_step),
            is_too_late: false,
            newest_confirmed: first.clock.tick,
            queued: Queued::default(),
            view_target: ViewTarget::new(ship),
            centre: Vec2::ZERO,
            view_size: VIEW_SIZE,
        };
        let mut game = Game::new(ship, simulation, world, progress, now);
        game.readings.server_clock = first.clock;
        game.progress.clock.start_with_spare_lead(game.summary.spare_lead);
        game.arrived.push(first);
        game
    }

    fn new(
        ship: Option<ShipId>,
        simulation: &SimulationLevel,
        world: WorldHandle,
        progress: GameProgress,
        now: Instant,
    ) -> Game {
        let sim = &mut world.lock().sim;
        let draws = matches!(simulation, SimulationLevel::Picture);
        let predicts = draws || matches!(simulation, SimulationLevel::Prediction);
        Game {
            ship,
            content: sim.content().clone(),
            identity: Arc::default(),
            readings: Readings::new(progress.clock.prediction().report()),
            last_frame: now,
            last_snapshot: now,
            arrived: Vec::new(),
            pacing: InputPacing::new(now),
            told: (false, false),
            progress,
            world: world.clone(),
            summary: Summary::of(sim, ship),
            prediction: predicts.then(|| Prediction::new(sim)),
            predicted_scene: Arc::default(),
            effects: draws.then(EffectFilter::default),
            smoothing: draws.then(Smoothing::default),
            effort: Effort::default(),
            answered: None,
        }
    }

    /// Keeps a snapshot for the next frame, unless a newer one has overtaken it.
    pub(crate) fn receive(
        &mut self,
        now: Instant,
        snapshot: Snapshot,
        events: &mut VecDeque<ClientEvent>,
    ) {
        let GameProgress { inputs, acks, .. } = &mut self.progress;
        let round_trip = snapshot.input_ack.and_then(|ack| inputs.acknowledge(ack, now));
        events.push_back(ClientEvent::Snapshot { round_trip });
        let gap = snapshot.sequence.since(acks.newest);
        if acks.advance(snapshot.sequence) {
            self.readings.snapshots_missed += gap as u64 - 1;
            self.readings.late_inputs += u64::from(inputs.missed(snapshot.clock.tick));
            self.last_snapshot = now;
            self.arrived.push(snapshot);
        }
    }

    /// Runs one frame.
    pub(crate) fn update(
        &mut self,
        now: Instant,
        controls: impl Fn(Tick) -> Controls,
        apply: Apply,
        events: &mut VecDeque<ClientEvent>,
    ) -> Result<(), Violation> {
        let _span = debug_span!("reconcile").entered();
        let elapsed = now - mem::replace(&mut self.last_frame, now);
        self.progress.clock.begin_frame(elapsed);
        self.effort.begin_frame(elapsed);
        self.readings.is_too_slow = self.effort.is_too_slow();
        self.smoothing.iter_mut().for_each(|smoothing| smoothing.fade(elapsed));

        let has_news = !self.arrived.is_empty();
        for snapshot in mem::take(&mut self.arrived) {
            self.hear(snapshot, events)?;
        }
        let has_stepped = self.confirm(has_news, apply, events)?;
        self.progress.view_target.update(self.ship, &self.summary.lives, elapsed);
        if has_news || has_stepped {
            let ahead = InputPacing::ticks_ahead(self.pacer().rates);
            self.progress.inputs.forget_after(self.progress.clock.input_tick(), ahead);
            self.review_prediction(events);
        }
        self.rewind_if_needed(events);

        while let Some(tick) = self.progress.clock.next_tick() {
            let due = tick + self.progress.clock.input_delay();
            self.progress.inputs.hold_from(due, controls(due));
            self.predict(events);
        }
        // A warp can take the view out of the part of the world that is predicted.
        self.rewind_if_needed(events);
        let GameProgress { clock, inputs, .. } = &mut self.progress;
        inputs.extend_to(clock.input_tick(), controls(clock.input_tick()));
        while let Some(verdict) = clock.poll_verdict() {
            if let Verdict::False(Freeze { tick, ship, impact, .. }) = verdict {
                debug!(tick = tick.0, ship = ship.0, source = ?impact.source, "false freeze");
            }
            events.push_back(ClientEvent::Freeze(verdict));
        }
        Ok(())
    }

    /// Inputs flow on wall time, through freezes.
    pub(crate) fn poll_input(&mut self, now: Instant) -> Option<InputMessage> {
        let can_see = now - self.last_snapshot < MAX_WORLD_AGE && self.is_recent(self.summary.tick);
        let GameProgress { clock, inputs, acks, steps, .. } = &mut self.progress;
        let state = (can_see, steps.has_gap);
        let is_news = mem::replace(&mut self.told, state) != state;
        // A clock that has jumped may be near the end of what was held.
        let ahead = InputPacing::ticks_ahead(clock.prediction().rates);
        if mem::take(&mut inputs.has_changed)
            || is_news
            || inputs.ends_before(clock.input_tick() + ahead / 3)
        {
            self.pacing.hurry();
        }
        let frame_ticks = self.pacing.poll(now, clock.input_tick())?;
        let age_millis = u8::try_from((now - self.last_snapshot).as_millis()).unwrap_or(u8::MAX);
        let receipt = Receipt {
            snapshots: *acks,
            age_millis,
            next_step: steps.end(),
            has_gap: steps.has_gap,
            can_see,
        };
        let mut message =
            inputs.message(receipt, clock.input_stamp(), (clock.input_tick(), ahead), now);
        message.frame_ticks = frame_ticks;
        Some(message)
    }

    /// Whether `tick` is near enough to the newest snapshot's to be worth showing.
    fn is_recent(&self, tick: Tick) -> bool {
        let clock = &self.readings.server_clock;
        let seconds = MAX_WORLD_AGE.as_secs_f32() * clock.rates().factor().max(1.0);
        tick.after_seconds(seconds).has_reached(clock.tick)
    }

    /// This player's build, if its `picks.offer` is waiting for an answer.
    pub fn unanswered_offer(&self) -> Option<&Build> {
        self.choosing_ship().map(|ship| &ship.build)
    }

    /// Likewise the whole ship.
    pub fn choosing_ship(&self) -> Option<&Ship> {
        let is_open =
            |picks: &Picks| !picks.offer.is_empty() && self.answered != Some(picks.offer_number);
        self.summary.own.as_ref().filter(|ship| is_open(&ship.build.picks))
    }

    pub(crate) fn answer_offer(&mut self, answer: Answer) -> Option<PlayerMessage> {
        let (picks, rules) = (&self.unanswered_offer()?.picks, &self.content.levelling);
        let offer_number =
            picks.allows(answer, rules.rerolls, rules.banishes).then_some(picks.offer_number)?;
        self.answered = Some(offer_number);
        Some(PlayerMessage::Pick { offer_number, answer })
    }

    pub(crate) fn count_presses_on_from(&mut self, presses: Presses) {
        self.progress.inputs.count_on_from(presses);
    }

    /// The player's own ship, or the one that a spectator follows.
    pub fn ship(&self) -> ShipId {
        self.ship.unwrap_or(self.viewed_ship())
    }

    /// The ship in the middle of the view.
    pub fn viewed_ship(&self) -> ShipId {
        self.progress.view_target.viewed
    }

    /// Whom to follow while wrecked or spectating. With `None` it is one who is flying.
    pub fn watch(&mut self, ship: Option<ShipId>) {
        self.progress.view_target.chosen = ship;
    }

    /// For a window that shows more than the usual view, so that no enemy in it is left out.
    pub fn set_view_size(&mut self, size: Vec2) {
        self.progress.view_size = size.max(VIEW_SIZE);
    }

    pub(crate) fn view_size(&self) -> Vec2 {
        self.progress.view_size
    }

    pub(crate) fn watched(&self) -> Option<ShipId> {
        self.progress.view_target.chosen
    }

    pub fn is_spectating(&self) -> bool {
        self.ship.is_none()
    }

    pub fn readings(&self) -> Readings {
        self.readings
    }

    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    /// Of the newest state that this client has.
    pub fn terrain(&self) -> &Arc<Terrain> {
        self.prediction.as_ref().map_or(&self.summary.terrain, |it| it.sim.terrain())
    }

    /// By its address, this tells one game from the next.
    pub fn identity(&self) -> &Arc<()> {
        &self.identity
    }

    /// The prediction's clock, with its `hit_freeze_timer` and `time_dilation`.
    pub fn pacer(&self) -> &Pacer {
        self.progress.clock.prediction()
    }

    /// The time that the prediction has been frozen, less what it has repaid.
    pub fn paused_total(&self) -> Duration {
        self.progress.clock.paused_total()
    }

    /// False in a lobby.
    pub fn has_run_begun(&self) -> bool {
        self.summary.run.phase != RunPhase::Gathering
    }

    pub fn enemies_known(&self) -> usize {
        self.summary.enemies
    }

    /// The player's kills in this run, as the server has confirmed them.
    pub fn kills(&self) -> u32 {
        self.summary.own.as_ref().map_or(0, |ship| ship.tally.kills)
    }

    /// The confirmed world, locked. Drop the guard before any other call.
    pub fn confirmed(&self) -> MutexGuard<'_, ConfirmedWorld> {
        self.world.lock()
    }

    /// Fills `scene` with the newest state that this client has: predicted, or else confirmed.
    pub fn capture(&mut self, scene: &mut Scene) {
        match &mut self.prediction {
            Some(prediction) => prediction.sim.capture(scene),
            None => self.world.lock().sim.capture(scene),
        }
    }

    /// What [`capture`](Self::capture) gives, with no copy for each client of a shared world.
    pub fn scene(&mut self) -> Arc<Scene> {
        let Some(prediction) = &self.prediction else { return self.world.lock().scene() };
        prediction.sim.capture(Arc::make_mut(&mut self.predicted_scene));
        self.predicted_scene.clone()
    }

    /// Fills `scene` with what to draw: the newest state, moved on between ticks, with corrections
    /// smoothed. Returns how far past the scene's tick that is, from 0 to 1.
    pub fn picture(&mut self, scene: &mut Scene) -> f32 {
        let _span = debug_span!("picture").entered();
        self.capture(scene);
        // A horde spawns in plain view, around ships whose places are partly a guess.
        if self.summary.spawns_in_view && scene.ships.len() > 1 {
            scene.enemies.retain(|enemy| !enemy.id.is_from(self.summary.next_enemy));
        }
        self.effects.iter_mut().for_each(|effects| effects.spare_victims(scene));
        let progress =
            if scene.tick == self.pacer().tick() { self.pacer().progress() } else { 0.0 };
        self.smoothing.iter().for_each(|smoothing| smoothing.apply(scene, progress));
        progress
    }
}
