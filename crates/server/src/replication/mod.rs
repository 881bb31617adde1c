//! Builds each client's snapshots. The clock, the exactly-once events and the client's own ship always
//! go. Teammates, sights and then entities share what is left of the byte budget.

mod backlog;
mod delivery;
mod entities;
mod kinds;
mod lanes;
mod priority;
mod roll;
mod ships;
mod sights;
mod tracker;

use std::time::Instant;

use hitstop_clock::{ClockReport, Tick, WallStamp};
use hitstop_protocol::state::{Enemy, Object, Scene, Ship};
use hitstop_protocol::{
    Acks, Audience, Freeze, InputAck, ShipId, SnapshotHeader, TimedSignal, wire,
};
use hitstop_sim::{Content, TickOutcome};

use crate::order::LinkQuality;
use backlog::Backlog;
use delivery::Receipts;
use entities::Entities;
pub(crate) use entities::Scratch;
use priority::Focus;
use roll::Roll;
use ships::Ships;
use sights::Sights;

/// Every unacknowledged freeze goes in each snapshot. The frozen total covers any beyond these.
const MOST_FREEZES: usize = 24;
const MOST_SIGNALS: usize = 1024;
const SIGNALS_PER_SNAPSHOT: usize = 20;
/// Teammates may take half of what is left, and then sights a little: a client predicts most of them.
const TEAMMATES_DIVISOR: usize = 2;
const SIGHTS_DIVISOR: usize = 36;

/// Sustained loss may mean a full link, so the budget falls between these two shares of loss.
const BACK_OFF_LOSS: (f32, f32) = (0.15, 0.4);
const SMALLEST_SHARE: f32 = 0.45;

fn affordable_share(loss: f32) -> f32 {
    let strain = (loss - BACK_OFF_LOSS.0) / (BACK_OFF_LOSS.1 - BACK_OFF_LOSS.0);
    1.0 - (1.0 - SMALLEST_SHARE) * strain.clamp(0.0, 1.0)
}

/// The work that is done once for all of a room's clients.
#[derive(Default)]
pub(crate) struct Shared {
    enemies: Roll<Enemy>,
    objects: Roll<Object>,
    sights: Sights,
}

impl Shared {
    /// Every client must be given a snapshot after each update, or it would miss a departure.
    pub fn update(&mut self, scene: &Scene, content: &Content, sights: &[TimedSignal]) {
        self.enemies.update(&scene.enemies, scene.tick, content);
        self.objects.update(&scene.objects, scene.tick, content);
        self.sights.gather(sights, &self.enemies);
    }
}

/// What all of a room's snapshots are built from.
pub(crate) struct Moment<'a> {
    pub scene: &'a Scene,
    pub shared: &'a Shared,
    pub content: &'a Content,
    pub clock: ClockReport,
    pub now: Instant,
}

/// What one client has been sent, and has acknowledged.
pub(crate) struct Replicator {
    /// `None` for a spectator.
    ship: Option<ShipId>,
    receipts: Receipts,
    freezes: Backlog<Freeze>,
    signals: Backlog<TimedSignal>,
    ships: Ships,
    entities: Entities,
}

impl Replicator {
    pub fn new(ship: Option<ShipId>) -> Replicator {
        Replicator {
            ship,
            receipts: Receipts::default(),
            freezes: Backlog::new(MOST_FREEZES),
            signals: Backlog::new(MOST_SIGNALS),
            ships: Ships::default(),
            entities: Entities::default(),
        }
    }

    pub fn acknowledge(&mut self, acks: Acks, now: Instant) {
        self.receipts.acknowledge(acks, now);
    }

    pub fn link(&self) -> LinkQuality {
        LinkQuality { round_trip: self.receipts.round_trip(), loss: self.receipts.loss() }
    }

    /// Queues the events of one tick that this client must hear exactly once.
    pub fn record(&mut self, tick: Tick, outcome: &TickOutcome) {
        outcome.freeze.into_iter().for_each(|freeze| self.freezes.push(freeze));
        let is_owed =
            |to: Audience| self.ship.map_or(to == Audience::Everyone, |ship| to.is_owed_to(ship));
        for &signal in outcome.signals.iter().filter(|signal| is_owed(signal.audience())) {
            self.signals.push(TimedSignal { tick, signal });
        }
    }

    /// An encoded snapshot of at most `bytes`, unless what must always go needs more.
    pub fn snapshot(
        &mut self,
        moment: &Moment,
        viewed: &Ship,
        input_ack: Option<InputAck>,
        input_earliness: Option<WallStamp>,
        bytes: usize,
        scratch: &mut Scratch,
    ) -> Vec<u8> {
        let scene = moment.scene;
        let own = self.ship.filter(|&own| own != viewed.id).and_then(|own| scene.ship(own));
        let bytes = (bytes as f32 * affordable_share(self.receipts.loss())) as usize;
        let (sequence, receipts) = (self.receipts.issue(moment.now), &self.receipts);
        let mut header = SnapshotHeader {
            sequence,
            clock: moment.clock,
            run: scene.run,
            input_ack,
            input_earliness,
            freezes: self.freezes.send(sequence, receipts, MOST_FREEZES),
            signals: self.signals.send(sequence, receipts, SIGNALS_PER_SNAPSHOT),
            sights: Vec::new(),
            viewed_ship: self.ships.send_exact(viewed, sequence, receipts),
            teammates: Vec::from_iter(
                own.map(|own| self.ships.send_exact(own, sequence, receipts)),
            ),
        };
        let left = |header: &SnapshotHeader| bytes.saturating_sub(wire::encoded_len(header));
        let focus = Focus::on(&viewed.flight, moment.content);

        let share = left(&header) / TEAMMATES_DIVISOR;
        let others = scene.ships.iter().filter(|it| it.id != viewed.id && Some(it.id) != self.ship);
        header.teammates.extend(self.ships.send_teammates(
            others,
            focus.centre,
            sequence,
            receipts,
            share,
        ));
        header.sights = moment.shared.sights.choose(focus.centre, left(&header) / SIGHTS_DIVISOR);
        let mut snapshot = wire::encode(&header);
        let room = bytes.saturating_sub(snapshot.len());
        snapshot.reserve(room);
        self.entities.write((moment, &focus), (sequence, receipts), room, scratch, &mut snapshot);
        snapshot
    }
}
