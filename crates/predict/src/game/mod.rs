mod checkpoint;
mod readings;

use std::collections::VecDeque;
use std::mem;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hitstop_clock::{ClockReport, Follower, Metronome, Pacer, TICKS_PER_SECOND, Tick};
use hitstop_protocol::state::{Build, Picks, RunPhase, Scene};
use hitstop_protocol::{
    Acks, Controls, InputMessage, PlayerMessage, Presses, Sequence, ShipId, Snapshot, Welcome,
};
use hitstop_sim::{Content, Sim, Terrain};

use crate::effects::Effects;
use crate::effort::Effort;
use crate::input_log::InputLog;
use crate::prediction::Prediction;
use crate::replica::Replica;
use crate::smoothing::Smoothing;
use crate::{ClientEvent, Foresight};
pub(crate) use checkpoint::Checkpoint;
pub use readings::Readings;

/// Added to the handshake's round trip for a first lead, until the server reports on our inputs.
const FIRST_MARGIN: Duration = Duration::from_millis(60);
/// A handshake that took longer has more likely met a stall than a slow link.
const LONGEST_FIRST_TRIP: Duration = Duration::from_millis(400);

/// A client's view of its room.
pub struct Game {
    /// `None` for a spectator.
    ship: Option<ShipId>,
    viewed_ship: ShipId,
    readings: Readings,
    clock: Follower<ShipId>,
    last_frame: Instant,
    /// Snapshots that have arrived since the last frame, oldest first.
    arrived: Vec<Snapshot>,
    acks: Acks,
    next_freeze: Sequence,
    next_signal: Sequence,
    inputs: InputLog,
    input_beat: Metronome,
    replica: Replica,
    prediction: Option<Prediction>,
    smoothing: Option<Smoothing>,
    effects: Effects,
    effort: Effort,
    /// The number of the last offer that this player has answered.
    answered: Option<u16>,
}

impl Game {
    /// `None` if the first snapshot makes no sense.
    pub(crate) fn open(
        content: Arc<Content>,
        welcome: &Welcome,
        foresight: Foresight,
        first: Snapshot,
        round_trip: Duration,
        now: Instant,
        events: &mut VecDeque<ClientEvent>,
    ) -> Option<Game> {
        let header = &first.header;
        let mut game = Game {
            acks: Acks::first(header.sequence),
            // The ledger opens with these freezes already counted.
            next_freeze: header.freezes.first.plus(header.freezes.events.len()),
            next_signal: header.signals.first,
            ..Game::blank(
                content,
                welcome,
                foresight,
                &header.clock,
                round_trip.min(LONGEST_FIRST_TRIP) + FIRST_MARGIN,
                now,
            )
        };
        game.confirm(first, events)?;
        game.reconcile(events, &mut |_| {});
        Some(game)
    }

    /// An empty world, with a clock that is `lead` ahead of the report.
    fn blank(
        content: Arc<Content>,
        welcome: &Welcome,
        foresight: Foresight,
        report: &ClockReport,
        lead: Duration,
        now: Instant,
    ) -> Game {
        let clock = Follower::new(report, lead);
        let predicts = matches!(foresight, Foresight::Prediction | Foresight::Picture);
        Game {
            ship: welcome.ship,
            viewed_ship: welcome.ship.unwrap_or_default(),
            readings: Readings::new(*report),
            last_frame: now,
            arrived: Vec::new(),
            acks: Acks::first(Sequence::default()),
            next_freeze: Sequence::default(),
            next_signal: Sequence::default(),
            inputs: InputLog::new(clock.input_tick()),
            input_beat: Metronome::per_second(TICKS_PER_SECOND, now),
            clock,
            replica: Replica::new(content.clone(), welcome, foresight, report.tick),
            prediction: predicts.then(|| Prediction::new(content, welcome, report.tick)),
            smoothing: (foresight == Foresight::Picture).then(Smoothing::default),
            effects: Effects::default(),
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
        let round_trip =
            snapshot.header.input_ack.and_then(|ack| self.inputs.acknowledge(ack, now));
        events.push_back(ClientEvent::Snapshot { round_trip });
        let gap = snapshot.header.sequence.since(self.acks.newest);
        if self.acks.advance(snapshot.header.sequence) {
            self.readings.snapshots_missed += gap as u64 - 1;
            self.readings.late_inputs += u64::from(self.inputs.missed(snapshot.header.clock.tick));
            self.arrived.push(snapshot);
        }
    }

    /// Runs one frame. `None` if a snapshot made no sense.
    pub(crate) fn update(
        &mut self,
        now: Instant,
        controls: impl Fn(Tick) -> Controls,
        events: &mut VecDeque<ClientEvent>,
        mut watch: impl FnMut(&mut Sim),
    ) -> Option<()> {
        let elapsed = now - mem::replace(&mut self.last_frame, now);
        self.clock.begin_frame(elapsed);
        self.effort = Effort::default();
        self.smoothing.iter_mut().for_each(|smoothing| smoothing.fade(elapsed));

        if !self.arrived.is_empty() {
            for snapshot in mem::take(&mut self.arrived) {
                self.confirm(snapshot, events)?;
            }
            self.inputs.forget_after(self.clock.input_tick());
            self.reconcile(events, &mut watch);
        }
        while let Some(tick) = self.clock.next_tick() {
            self.inputs.hold_from(tick, controls(tick));
            self.predict(events, &mut watch);
        }
        self.inputs.extend_to(self.clock.input_tick(), controls(self.clock.input_tick()));
        events.extend(std::iter::from_fn(|| self.clock.poll_verdict()).map(ClientEvent::Freeze));
        Some(())
    }

    fn confirm(&mut self, snapshot: Snapshot, events: &mut VecDeque<ClientEvent>) -> Option<()> {
        let header = &snapshot.header;
        (self.viewed_ship, self.readings.server_clock) = (header.viewed_ship.id, header.clock);
        self.readings.snapshots += 1;
        let freezes = header.freezes.news(&mut self.next_freeze);
        self.clock.hear(&header.clock, freezes, header.input_earliness);

        let signals = header.signals.news(&mut self.next_signal);
        events.extend(signals.iter().copied().map(ClientEvent::Signal));
        let unplayed = signals.iter().chain(&header.sights).filter(|&s| self.effects.confirm(s));
        events.extend(unplayed.map(|timed| ClientEvent::Effect(timed.signal)));

        let tick = header.clock.tick;
        self.replica.apply(snapshot, &self.inputs, &mut self.effort)?;
        self.inputs.forget_through(tick);
        self.effects.forget_before(tick);
        Some(())
    }

    /// Starts the prediction again from the replica.
    fn reconcile(&mut self, events: &mut VecDeque<ClientEvent>, watch: &mut impl FnMut(&mut Sim)) {
        let Some(prediction) = &mut self.prediction else { return };
        self.smoothing.iter_mut().for_each(|smoothing| smoothing.before(prediction.sim()));
        prediction.rewind(&mut self.replica);
        self.clock.rewind();
        self.predict(events, watch);
        let ship = self.ship();
        if let (Some(smoothing), Some(prediction)) = (&mut self.smoothing, &mut self.prediction) {
            self.readings.note_correction(smoothing.after(prediction.sim(), ship));
        }
    }

    /// Brings the prediction up to the clock.
    fn predict(&mut self, events: &mut VecDeque<ClientEvent>, watch: &mut impl FnMut(&mut Sim)) {
        let Some(prediction) = &mut self.prediction else { return };
        while let Some(is_new) =
            prediction.step_toward(self.clock.prediction(), &self.inputs, &mut self.effort)
        {
            let sim = prediction.sim();
            // A teammate's freeze rests on a guess at their controls, so it waits for the server.
            if let Some(freeze) = sim.outcome().freeze.filter(|it| Some(it.ship) == self.ship) {
                self.clock.predict(freeze);
            }
            if is_new {
                let signals = sim.outcome().signals.iter().copied();
                let unplayed = signals.filter(|signal| self.effects.predict(sim.tick(), signal));
                events.extend(unplayed.map(ClientEvent::Effect));
                events.extend(sim.outcome().cues.iter().copied().map(ClientEvent::Cue));
                watch(sim);
            }
        }
    }

    /// Inputs flow on wall time, through freezes.
    pub(crate) fn poll_input(&mut self, now: Instant) -> Option<InputMessage> {
        let due = self.input_beat.beat(now);
        due.then(|| self.inputs.message(self.acks, self.clock.input_stamp(), now))
    }

    /// This player's build, if its `picks.offer` is waiting for an answer.
    pub fn unanswered_offer(&self) -> Option<&Build> {
        let is_open =
            |picks: &Picks| !picks.offer.is_empty() && self.answered != Some(picks.offer_number);
        self.replica.own_ship().map(|ship| &ship.build).filter(|build| is_open(&build.picks))
    }

    pub(crate) fn answer_offer(&mut self, index: u8) -> Option<PlayerMessage> {
        let picks = &self.unanswered_offer()?.picks;
        let offer_number = picks.offer.get(usize::from(index)).map(|_| picks.offer_number)?;
        self.answered = Some(offer_number);
        Some(PlayerMessage::Pick { offer_number, index })
    }

    pub(crate) fn count_presses_on_from(&mut self, presses: Presses) {
        self.inputs.count_on_from(presses);
    }

    /// The player's own ship, or the one that a spectator follows.
    pub fn ship(&self) -> ShipId {
        self.ship.unwrap_or(self.viewed_ship)
    }

    /// The ship that snapshots are centred on. Nothing far from it is known.
    pub fn viewed_ship(&self) -> ShipId {
        self.viewed_ship
    }

    pub fn is_spectating(&self) -> bool {
        self.ship.is_none()
    }

    pub fn readings(&self) -> Readings {
        self.readings
    }

    pub fn content(&self) -> &Arc<Content> {
        self.replica.sim.content()
    }

    pub fn terrain(&self) -> &Arc<Terrain> {
        self.replica.sim.terrain()
    }

    /// The prediction's clock, with its `hit_freeze_timer` and `time_dilation`.
    pub fn pacer(&self) -> &Pacer {
        self.clock.prediction()
    }

    /// The time that the prediction has been frozen, less what it has repaid.
    pub fn paused_total(&self) -> Duration {
        self.clock.paused_total()
    }

    /// False in a lobby.
    pub fn has_run_begun(&self) -> bool {
        self.replica.run().phase != RunPhase::Gathering
    }

    pub fn enemies_known(&self) -> usize {
        self.replica.enemy_count()
    }

    /// The player's kills in this run, as the server has confirmed them.
    pub fn kills(&self) -> u32 {
        self.replica.own_ship().map_or(0, |ship| ship.tally.kills)
    }

    /// With [`Foresight::Sketch`], each thing as it was last reported.
    pub fn sketch(&self) -> Option<&Scene> {
        self.replica.sketch()
    }

    /// The world as the newest snapshot left it.
    pub fn confirmed(&mut self) -> &mut Sim {
        &mut self.replica.sim
    }

    /// The newest state that this client has: predicted, or without prediction, confirmed.
    pub fn present(&mut self) -> &mut Sim {
        self.prediction.as_mut().map_or(&mut self.replica.sim, Prediction::sim)
    }

    /// Fills `scene` with what to draw: the present, moved on between ticks, with corrections smoothed.
    pub fn picture(&mut self, scene: &mut Scene) {
        self.present().capture(scene);
        let pacer = self.clock.prediction();
        let progress = if scene.tick == pacer.tick() { pacer.progress() } else { 0.0 };
        self.smoothing.iter().for_each(|smoothing| smoothing.apply(scene, progress));
    }
}
