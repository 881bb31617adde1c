//! One squad's game.

mod audience;
mod kicking;
mod lobby;
mod pace;
mod player;
mod presence;
mod requests;
mod seating;
mod snapshots;

use hitstop_protocol::AfterSeconds;
use hitstop_protocol::TICKS_PER_SECOND;
use std::collections::VecDeque;
use std::time::{Duration, Instant};
use std::vec::Drain;

use hitstop_clock::{Metronome, Pacer, Rates, Tick};
use hitstop_net::{DATAGRAM_OVERHEAD, MAX_UNRELIABLE};
use hitstop_protocol::state::{RunPhase, Ship};
use hitstop_protocol::{
    Controls, Intervention, Member, RoomMessage, RoomRules, SNAPSHOTS_PER_SECOND, ShipId, Step,
};
use hitstop_sim::{Sim, steering};
use tracing::trace;

use self::kicking::Vote;
use self::lobby::Countdown;
use self::player::Player;
use self::seating::Seat;
use crate::Settings;
use crate::order::{Order, Report};
use crate::replication::{Deflation, History};
use hitstop_replay::Recorder;

/// Between the start of a run and its first tick of fighting.
const COUNTDOWN_SECONDS: f32 = 2.0;
const DIGESTS_PER_SECOND: u32 = 4;
/// About a tick.
const LONGEST_HEAD_START: Duration = Duration::from_millis(17);

/// A room shares nothing with any other. It takes orders, and leaves reports.
pub struct Room {
    /// Once a client has it, change it only through [`Room::intervene`].
    pub sim: Sim,
    pub pacer: Pacer,
    /// What the host asks of the clock. The run's own speed and slow motion multiply it.
    pub rates: Rates,
    /// Pauses the room whatever its players want.
    pub halted: bool,
    pub(crate) recorder: Option<Recorder>,
    is_named: bool,
    /// Its leader is the one whose game runs the server.
    is_hosted: bool,
    is_draining: bool,
    rules: RoomRules,
    countdown: Option<Countdown>,
    votes: Vec<Vote>,
    /// The seats of those who have left this run, the oldest first.
    departed: VecDeque<Seat>,
    /// Since the last moment at which no player was heard.
    attended_for: Duration,
    /// The longest seated first.
    seats: Vec<Seat>,
    /// Everyone who is connected, spectators too.
    players: Vec<Player>,
    /// The roster as the players last heard it.
    roster: Vec<Member>,
    reports: Vec<Report>,
    snapshot_bytes: usize,
    snapshot_beat: Metronome,
    /// Beats since the last snapshot.
    beats: u32,
    pulse_beat: Metronome,
    frozen_at_pulse: Duration,
    last_frame: Instant,
    digest_beat: Metronome,
    history: History,
    deflation: Option<Deflation>,
    /// Interventions for later ticks, in order of tick.
    planned: VecDeque<(Tick, Intervention)>,
    /// Only memory to work in.
    held_controls: Vec<(ShipId, Controls)>,
}

impl Room {
    /// An empty room whose run has not started, and whose clock counts on from `tick`.
    pub fn new(
        is_named: bool,
        rules: RoomRules,
        settings: &Settings,
        tick: Tick,
        now: Instant,
    ) -> Room {
        let datagram = settings.bytes_per_second / SNAPSHOTS_PER_SECOND as usize;
        Room {
            sim: Sim::new(settings.content.clone(), rules, tick),
            pacer: Pacer::new(TICKS_PER_SECOND, tick, Rates::NORMAL),
            rates: Rates::NORMAL,
            halted: false,
            recorder: None,
            is_named,
            is_draining: false,
            rules,
            is_hosted: settings.only_room.is_some(),
            countdown: None,
            votes: Vec::new(),
            departed: VecDeque::new(),
            attended_for: Duration::ZERO,
            seats: Vec::new(),
            players: Vec::new(),
            roster: Vec::new(),
            reports: Vec::new(),
            snapshot_bytes: datagram.saturating_sub(DATAGRAM_OVERHEAD).min(MAX_UNRELIABLE),
            snapshot_beat: Metronome::per_second(SNAPSHOTS_PER_SECOND, now),
            beats: 0,
            pulse_beat: Metronome::per_second(1, now),
            frozen_at_pulse: Duration::ZERO,
            last_frame: now,
            digest_beat: Metronome::per_second(DIGESTS_PER_SECOND, now),
            history: History::default(),
            deflation: None,
            planned: VecDeque::new(),
            held_controls: Vec::new(),
        }
    }

    /// Ticks of fighting that ran without this ship's input.
    pub fn late_ticks(&self, ship: ShipId) -> u64 {
        let mut seats = self.seats.iter().chain(&self.departed);
        seats.find(|seat| seat.ship == ship).map_or(0, |seat| seat.late_ticks)
    }

    /// Every ship of this run: in the fight, held out of it, or left behind by its player.
    pub fn ships(&mut self) -> Vec<Ship> {
        let stowed = self.seats.iter().chain(&self.departed).filter_map(|seat| seat.stowed.clone());
        self.sim.scene().ships.into_iter().chain(stowed).collect()
    }

    pub(crate) fn start(&mut self) {
        self.intervene(Intervention::Start(self.sim.tick().after_seconds(COUNTDOWN_SECONDS)));
    }

    pub(crate) fn obey(&mut self, now: Instant, order: Order) {
        match order {
            Order::Admit { key, peer, request, greeting } => {
                self.admit(key, peer, &request, greeting)
            }
            Order::Inputs { key, message, arrived } => self.receive_inputs(key, &message, arrived),
            Order::PieceAck { key, ack } => self.receive_piece_ack(key, &ack),
            Order::Request { key, message } => self.grant(now, key, message),
            Order::Hold(key) => self.hold(key),
            Order::Release(key) => self.release(key),
            Order::Announce(line) => self.tell_all(&RoomMessage::Notice(line)),
            Order::SetSpeed(speed) => self.rates.test_speed = speed,
            Order::Tell(key, line) => self.notify(key, line.as_str()),
            Order::Drain(is_draining) => self.is_draining = is_draining,
            Order::Panic => panic!("a drill, at an operator's command"),
            Order::Open { .. } | Order::Close => unreachable!("these are for the hall"),
        }
    }

    /// Runs the ticks that are due, shows each to `watch`, and returns how many there were. Snapshots
    /// keep to wall time, and so flow through a freeze; one in `stride` is built.
    pub(crate) fn update(
        &mut self,
        now: Instant,
        stride: u32,
        watch: &mut impl FnMut(&mut Sim),
    ) -> u32 {
        let elapsed = now - std::mem::replace(&mut self.last_frame, now);
        self.notice_silence(elapsed);
        self.settle_presence();
        self.pacer.paused |= self.is_unattended();
        self.pacer.begin_frame(elapsed);
        let mut ticks = 0;
        while let Some(tick) = self.pacer.next_tick() {
            self.run_tick(tick);
            watch(&mut self.sim);
            ticks += 1;
        }
        self.set_pace();
        // A snapshot that would go before the next tick goes now: the same news, sooner, and while
        // the room is still in the processor's cache.
        let head_start = self.pacer.idle_time().min(LONGEST_HEAD_START) * ticks.min(1);
        let is_beat = self.snapshot_beat.beat(now + head_start);
        if is_beat || ticks > 0 {
            self.make_full_snapshot(now);
        }
        if is_beat {
            self.tend_lobby(now);
            self.announce_roster();
            self.send_pieces(now);
            self.beats += 1;
        }
        if self.beats >= stride {
            self.beats = 0;
            self.send_snapshots(now);
            self.send_damage_traces();
        }
        if self.pulse_beat.beat(now) {
            self.report_pulse();
        }
        ticks
    }

    pub(crate) fn next_due(&self) -> Instant {
        self.snapshot_beat.next_beat().min(self.last_frame + self.pacer.idle_time())
    }

    pub(crate) fn take_reports(&mut self) -> Drain<'_, Report> {
        self.reports.drain(..)
    }

    pub fn intervene(&mut self, intervention: Intervention) {
        self.apply(&Step::Intervene(intervention));
    }

    /// Intervenes just before `tick`, so that no client can foresee it.
    pub fn plan(&mut self, tick: Tick, intervention: Intervention) {
        let place = self.planned.partition_point(|(due, _)| tick.has_reached(*due));
        self.planned.insert(place, (tick, intervention));
    }

    /// Every change to the sim passes here, and so reaches the clients and the replay.
    fn apply(&mut self, step: &Step) {
        self.history.push(step);
        match &mut self.recorder {
            Some(recorder) => {
                if !recorder.apply(step, &mut self.sim, &self.roster) {
                    self.recorder = None;
                }
            }
            None => self.sim.apply(step),
        }
    }

    fn is_gathering(&self) -> bool {
        self.sim.run().phase == RunPhase::Gathering
    }

    fn has_ended(&self) -> bool {
        matches!(self.sim.run().phase, RunPhase::Ended { .. })
    }

    /// Gives each ship its player's controls for `tick`.
    fn steer_ships(&mut self, tick: Tick) {
        let (is_fighting, mut steps) = (self.sim.run().is_fighting(tick), Vec::new());
        self.sim.list_controls(&mut self.held_controls);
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
        steps.iter().for_each(|step| self.apply(step));
    }

    fn run_tick(&mut self, tick: Tick) {
        while let Some((_, intervention)) = self.planned.pop_front_if(|it| tick.has_reached(it.0)) {
            self.intervene(intervention);
        }
        let had_ended = self.has_ended();
        self.steer_ships(tick);
        self.apply(&Step::Tick);

        let outcome = self.sim.outcome();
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

        match (had_ended, self.has_ended()) {
            (false, true) => self.results().iter().for_each(|result| self.tell_all(result)),

            (true, false) => {
                self.reports.extend(self.is_draining.then_some(Report::Finished));
                self.departed.clear();
                self.issue_new_ships();
            }
            _ => {}
        }
    }

    /// Empty unless a run has just ended. Those who are away keep their part in it.
    fn results(&mut self) -> Vec<RoomMessage> {
        if !self.has_ended() {
            return Vec::new();
        }
        let flown = self.sim.scene().ships;
        let ships = flown.iter().chain(self.seats.iter().filter_map(|seat| seat.stowed.as_ref()));
        ships.map(|ship| RoomMessage::Result { ship: ship.id, record: ship.record }).collect()
    }
}
