mod seating;

use std::time::Instant;

use hitstop_clock::{Metronome, Pacer, Rates, Speed, Tick};
use hitstop_net::{DATAGRAM_OVERHEAD, Listener, MAX_UNRELIABLE, PeerId};
use hitstop_protocol::state::{RunPhase, Scene};
use hitstop_protocol::{
    Audience, InputMessage, Name, PlayerMessage, RoomMessage, RoomRules, SNAPSHOTS_PER_SECOND,
    ShipId, TimedSignal,
};
use hitstop_sim::{Sim, Stages};
use tracing::trace;

use crate::Settings;
use crate::replication::Moment;
use crate::seat::{Player, Seat};

/// One squad's game. A room shares nothing with any other.
pub struct Room {
    pub sim: Sim,
    pub pacer: Pacer,
    /// What the host asks of the clock. The run's own speed and slow motion multiply it.
    pub rates: Rates,
    /// Pauses the room whatever its players want.
    pub halted: bool,
    /// `None` for a public room.
    pub(crate) name: Option<Name>,
    rules: RoomRules,
    seats: Vec<Seat>,
    snapshot_bytes: usize,
    snapshot_beat: Metronome,
    last_frame: Instant,
    /// The signals for onlookers since the last snapshot.
    sights: Vec<TimedSignal>,
    scene: Scene,
}

impl Room {
    /// An empty room whose run has not started, and whose clock counts on from `tick`.
    pub fn new(
        name: Option<Name>,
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
            name,
            rules,
            seats: Vec::new(),
            snapshot_bytes: datagram.saturating_sub(DATAGRAM_OVERHEAD).min(MAX_UNRELIABLE),
            snapshot_beat: Metronome::per_second(SNAPSHOTS_PER_SECOND, now),
            last_frame: now,
            sights: Vec::new(),
            scene: Scene::default(),
        }
    }

    /// Ticks of fighting that ran without this ship's input.
    pub fn late_ticks(&self, ship: ShipId) -> u64 {
        self.seats.iter().find(|seat| seat.ship == ship).map_or(0, |seat| seat.late_ticks)
    }

    pub(crate) fn receive_inputs(&mut self, peer: PeerId, message: &InputMessage, now: Instant) {
        if let Some(player) = self.seat_of(peer).and_then(|index| self.seats[index].player.as_mut())
        {
            player.inputs.receive(message, &self.pacer, now - self.last_frame, now);
            player.replicator.acknowledge(message.snapshots);
        }
    }

    pub(crate) fn receive_choice(&mut self, peer: PeerId, message: PlayerMessage) {
        let Some(seat) = self.seat_of(peer).map(|index| &mut self.seats[index]) else { return };
        match message {
            PlayerMessage::Pick { offer_number, index } => {
                self.sim.pick(seat.ship, offer_number, index)
            }
            PlayerMessage::WantPause(wanted) => {
                seat.player.iter_mut().for_each(|player| player.wants_pause = wanted);
            }
        }
    }

    /// Runs the ticks that are due, showing each to `watch`. Snapshots keep to wall time, and so flow
    /// through a freeze.
    pub(crate) fn update(
        &mut self,
        now: Instant,
        listener: &mut Listener,
        watch: &mut impl FnMut(&mut Sim),
    ) {
        self.pacer.begin_frame(now - self.last_frame);
        self.last_frame = now;
        while let Some(tick) = self.pacer.next_tick() {
            self.run_tick(tick, listener);
            watch(&mut self.sim);
        }
        self.set_pace();
        if self.snapshot_beat.beat(now) {
            self.send_snapshots(now, listener);
        }
    }

    pub(crate) fn next_due(&self) -> Instant {
        self.snapshot_beat.next_beat().min(self.last_frame + self.pacer.idle_time())
    }

    pub(crate) fn players(&self) -> impl Iterator<Item = (ShipId, &Player)> {
        self.seats.iter().filter_map(|seat| Some((seat.ship, seat.player.as_ref()?)))
    }

    fn set_pace(&mut self) {
        let (level_speed, slow_motion) = self.sim.pace();
        let product = |a: Speed, b: Speed| Speed::from(f32::from(a) * f32::from(b));
        self.pacer.rates = Rates {
            test_speed: self.rates.test_speed,
            level_speed: product(self.rates.level_speed, level_speed),
            slow_motion: product(self.rates.slow_motion, slow_motion),
        };
        self.pacer.paused = self.halted || self.players_pause();
    }

    /// Nobody can pause a public room for others. A lone player's also waits for their picks.
    fn players_pause(&mut self) -> bool {
        let all_ask =
            self.seats.iter().all(|seat| seat.player.as_ref().is_some_and(|it| it.wants_pause));
        match self.seats[..] {
            [] => false,
            [Seat { ship, .. }] => {
                let fighting = self.sim.run().is_fighting(self.sim.tick());
                all_ask
                    || fighting
                        && self.sim.ship(ship).is_some_and(|it| !it.build.picks.offer.is_empty())
            }
            _ => all_ask && self.name.is_some(),
        }
    }

    fn run_tick(&mut self, tick: Tick, listener: &mut Listener) {
        let fighting = self.sim.run().is_fighting(tick);
        for seat in &mut self.seats {
            let Some(player) = &mut seat.player else { continue };
            let (controls, in_time) = player.inputs.take(tick);
            seat.late_ticks += u64::from(fighting && !in_time);
            self.sim.set_controls(seat.ship, controls);
        }

        let outcome = self.sim.step();
        if let Some(freeze) = outcome.freeze {
            self.pacer.freeze(freeze.impact.length());
        }
        for record in &outcome.damage_records {
            trace!(target: "hitstop::damage", tick = tick.0, ?record);
        }
        for record in &outcome.weapon_hits {
            trace!(target: "hitstop::weapon", tick = tick.0, ?record);
        }
        let sights =
            outcome.signals.iter().filter(|s| matches!(s.audience(), Audience::Onlookers(_)));
        self.sights.extend(sights.map(|&signal| TimedSignal { tick, signal }));
        for player in self.seats.iter_mut().filter_map(|seat| seat.player.as_mut()) {
            player.replicator.record(tick, outcome);
        }

        if fighting {
            self.results().iter().for_each(|result| self.tell_all(listener, result));
        }
    }

    /// Empty unless a run has just ended.
    fn results(&mut self) -> Vec<RoomMessage> {
        let has_ended = matches!(self.sim.run().phase, RunPhase::Ended { .. });
        let ships = if has_ended { self.sim.scene().ships } else { Vec::new() };
        ships
            .iter()
            .map(|ship| RoomMessage::Result { ship: ship.id, record: ship.record })
            .collect()
    }

    fn send_snapshots(&mut self, now: Instant, listener: &mut Listener) {
        self.sim.capture(&mut self.scene);
        let moment =
            Moment::new(&mut self.scene, self.sim.content(), self.pacer.report(), &self.sights);
        for player in self.seats.iter_mut().filter_map(|seat| seat.player.as_mut()) {
            let (ack, earliness) = (player.inputs.ack(now), player.inputs.take_earliness());
            let snapshot = player.replicator.snapshot(&moment, ack, earliness, self.snapshot_bytes);
            let sent = snapshot.map(|it| listener.send_unreliable(now, player.peer, &it.encode()));
            if let Some(Err(error)) = sent {
                trace!(peer = %player.peer, %error, "snapshot not sent");
            }
        }
        self.sights.clear();
    }

    fn tell_all(&self, listener: &mut Listener, message: &RoomMessage) {
        self.players().for_each(|(_, player)| player.tell(listener, message));
    }
}
