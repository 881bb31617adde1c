//! One squad's game.

mod audience;
mod kicking;
mod lobby;
mod pace;
mod player;
mod presence;
mod requests;
mod seating;

use std::collections::VecDeque;
use std::time::{Duration, Instant};
use std::vec::Drain;

use hitstop_clock::{Metronome, Pacer, Rates, Tick};
use hitstop_net::{DATAGRAM_OVERHEAD, MAX_UNRELIABLE};
use hitstop_protocol::state::{RunPhase, Scene, Ship};
use hitstop_protocol::{
    Audience, Member, RoomMessage, RoomRules, SNAPSHOTS_PER_SECOND, ShipId, TimedSignal,
};
use hitstop_sim::{Intervention, Sim, Stages};
use tracing::trace;

use self::kicking::Vote;
use self::lobby::Countdown;
use self::player::Player;
use self::seating::Seat;
use crate::Settings;
use crate::order::{Order, Report};
use crate::replay::Recorder;
use crate::replication::{Scratch, Shared};

/// Between the start of a run and its first tick of fighting.
const COUNTDOWN_SECONDS: f32 = 2.0;
/// About a tick.
const LONGEST_HEAD_START: Duration = Duration::from_millis(17);

/// A room shares nothing with any other. It takes orders, and leaves reports.
pub struct Room {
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
    /// The signals for onlookers since the last snapshot.
    sights: Vec<TimedSignal>,
    scene: Scene,
    shared: Shared,
    scratch: Scratch,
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
            sim: Sim::new(settings.content.clone(), rules, Stages::Authority, tick),
            pacer: Pacer::new(tick, Rates::NORMAL),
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
            sights: Vec::new(),
            scene: Scene::default(),
            shared: Shared::default(),
            scratch: Scratch::default(),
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
        if self.snapshot_beat.beat(now + head_start) {
            self.tend_lobby(now);
            self.announce_roster();
            self.beats += 1;
        }
        if self.beats >= stride {
            self.beats = 0;
            self.send_snapshots(now);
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

    /// Every change to the sim between ticks passes here.
    fn intervene(&mut self, intervention: Intervention) {
        self.recorder.iter_mut().for_each(|recorder| recorder.intervene(&intervention));
        self.sim.intervene(intervention);
    }

    fn is_gathering(&self) -> bool {
        self.sim.run().phase == RunPhase::Gathering
    }

    fn has_ended(&self) -> bool {
        matches!(self.sim.run().phase, RunPhase::Ended { .. })
    }

    fn run_tick(&mut self, tick: Tick) {
        let (was_fighting, had_ended) = (self.sim.run().is_fighting(tick), self.has_ended());
        for player in &mut self.players {
            let (controls, in_time) = player.inputs.take(tick);
            if let Some(seat) = self.seats.iter_mut().find(|seat| seat.key == player.key) {
                seat.late_ticks += u64::from(was_fighting && !in_time);
                self.sim.set_controls(seat.ship, controls);
                self.recorder.iter_mut().for_each(|recorder| recorder.steer(seat.ship, controls));
            }
        }

        let outcome = self.sim.step();
        if let Some(freeze) = outcome.freeze {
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
        let sights =
            outcome.signals.iter().filter(|s| matches!(s.audience(), Audience::Onlookers(_)));
        self.sights.extend(sights.map(|&signal| TimedSignal { tick, signal }));
        self.players.iter_mut().for_each(|player| player.replicator.record(tick, outcome));
        self.recorder.take_if(|recorder| !recorder.record_tick(&mut self.sim, &self.roster));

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
