use std::time::Instant;

use hitstop_clock::{Metronome, Pacer, Rates, Tick};
use hitstop_net::{DATAGRAM_OVERHEAD, Listener, MAX_UNRELIABLE, PeerId};
use hitstop_protocol::state::{Scene, Ship};
use hitstop_protocol::{
    Audience, Controls, InputMessage, Name, RoomMessage, RoomRules, SNAPSHOTS_PER_SECOND,
    ShipClass, ShipId, TimedSignal, Welcome, wire,
};
use hitstop_sim::{Sim, Stages, new_ship};
use tracing::trace;

use crate::inputs::InputQueue;
use crate::replication::{Moment, Replicator};
use crate::seat::{Player, Seat};
use crate::{SeatKey, Settings};

/// One squad's game. A room shares nothing with any other.
pub struct Room {
    pub sim: Sim,
    pub pacer: Pacer,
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

    /// Keeps a seat, with this ship in it, for whoever joins with `key`.
    pub fn reserve(&mut self, key: SeatKey, ship: Ship) {
        self.seats.push(Seat { key, ship: ship.id, player: None, late_ticks: 0 });
        self.sim.put_ship(ship);
    }

    /// Ticks of fighting that ran without this ship's input.
    pub fn late_ticks(&self, ship: ShipId) -> u64 {
        self.seats.iter().find(|seat| seat.ship == ship).map_or(0, |seat| seat.late_ticks)
    }

    pub(crate) fn seat_count(&self) -> usize {
        self.seats.len()
    }

    pub(crate) fn has_seat_of(&self, key: SeatKey) -> bool {
        self.seats.iter().any(|seat| seat.key == key)
    }

    pub(crate) fn has_peer(&self, peer: PeerId) -> bool {
        self.players().any(|(_, player)| player.peer == peer)
    }

    /// Gives `key` a new ship. The room must have a free seat.
    pub(crate) fn add_seat(&mut self, key: SeatKey) {
        if let Some(id) = self.sim.run().seats.first_free() {
            let position = self.sim.entry_point(id);
            self.reserve(key, new_ship(self.sim.content(), id, ShipClass::default(), position));
        }
    }

    /// Connects a player to the seat of `key`, and returns the peer that this puts out of it.
    pub(crate) fn admit(
        &mut self,
        key: SeatKey,
        peer: PeerId,
        name: Name,
        listener: &mut Listener,
        now: Instant,
    ) -> Option<PeerId> {
        let seat = self.seats.iter_mut().find(|seat| seat.key == key)?;
        let (ship, displaced) = (seat.ship, seat.player.take());
        listener.accept(now, peer, &wire::encode(&Welcome { ship, rules: self.rules }));
        for (ship, player) in self.players() {
            tell(listener, peer, &RoomMessage::Joined { ship, name: player.name.clone() });
        }

        // A new connection counts its presses from zero.
        let mut state = self.sim.ship(ship)?;
        state.controls = Controls::default();
        state.flight.acted_on = state.controls.presses;
        self.sim.put_ship(state);

        let (inputs, replicator) = (InputQueue::default(), Replicator::new(ship));
        let seat = self.seats.iter_mut().find(|seat| seat.key == key)?;
        seat.player = Some(Player { peer, name: name.clone(), inputs, replicator });
        self.tell_all(listener, &RoomMessage::Joined { ship, name });
        displaced.map(|player| player.peer)
    }

    /// Frees the seat of `peer`, and returns the name of who sat in it.
    pub(crate) fn release(&mut self, peer: PeerId, listener: &mut Listener) -> Option<Name> {
        let is_theirs =
            |seat: &Seat| seat.player.as_ref().is_some_and(|player| player.peer == peer);
        let seat = self.seats.remove(self.seats.iter().position(is_theirs)?);
        self.sim.remove_ship(seat.ship);
        self.tell_all(listener, &RoomMessage::Left { ship: seat.ship });
        seat.player.map(|player| player.name)
    }

    pub(crate) fn receive(&mut self, peer: PeerId, message: &InputMessage, now: Instant) {
        let mut players = self.seats.iter_mut().filter_map(|seat| seat.player.as_mut());
        if let Some(player) = players.find(|player| player.peer == peer) {
            player.inputs.receive(message, &self.pacer, now - self.last_frame, now);
            player.replicator.acknowledge(message.snapshots);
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
            self.run_tick(tick);
            watch(&mut self.sim);
        }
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

    fn run_tick(&mut self, tick: Tick) {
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
        let sights =
            outcome.signals.iter().filter(|s| matches!(s.audience(), Audience::Onlookers(_)));
        self.sights.extend(sights.map(|&signal| TimedSignal { tick, signal }));
        for player in self.seats.iter_mut().filter_map(|seat| seat.player.as_mut()) {
            player.replicator.record(tick, outcome);
        }
    }

    fn send_snapshots(&mut self, now: Instant, listener: &mut Listener) {
        self.sim.capture(&mut self.scene);
        let moment = Moment::new(&mut self.scene, self.pacer.report(), &self.sights);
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
        self.players().for_each(|(_, player)| tell(listener, player.peer, message));
    }
}

/// A send fails only for a peer that has gone or stopped acknowledging, which the listener reports.
fn tell(listener: &mut Listener, peer: PeerId, message: &RoomMessage) {
    if let Err(error) = listener.send_reliable(peer, &wire::encode(message)) {
        trace!(%peer, %error, "room message not sent");
    }
}
