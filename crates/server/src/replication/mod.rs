//! Keeps each client's copy of a room's world exact.
//!
//! | Module | Job |
//! |---|---|
//! | `history` | The room's recent steps, encoded once |
//! | `step_sender` | Which of them a client's next snapshot holds |
//! | `backlog` | A client's freezes and signals, which repeat until acknowledged |
//! | `receipts` | Which snapshots have arrived, and what that says of the link |
//! | `full_snapshot` | Making one, a slice at a time |
//! | `transfer` | Sending one to a client, in pieces |

mod backlog;
mod full_snapshot;
mod history;
mod receipts;
mod step_sender;
mod transfer;

use std::time::{Duration, Instant};

use hitstop_clock::{ClockReport, Scope, Tick, WallStamp};
use hitstop_net::MAX_UNRELIABLE;
use hitstop_protocol::{
    Audience, Downstream, Freeze, InputAck, Receipt, ShipId, Snapshot, StepNumber, Steps,
    TimedSignal, Upcoming, wire,
};
use hitstop_sim::TickOutcome;

use self::backlog::Backlog;
pub(crate) use self::full_snapshot::Deflation;
pub(crate) use self::history::History;
use self::receipts::Receipts;
use self::step_sender::StepSender;
use self::transfer::Transfer;
use crate::messages::LinkQuality;

/// Every unacknowledged freeze goes in each snapshot. The frozen total covers any beyond these.
const MAX_FREEZES: usize = 24;
const MAX_SIGNALS: usize = 1024;
const SIGNALS_PER_SNAPSHOT: usize = 20;
/// A client's own world yields its effects, so its signals can wait for one snapshot in so many.
const SIGNALS_EVERY: u16 = 4;
/// What a snapshot's kind and its list of steps take besides the steps.
const FRAMING_BYTES: usize = 8;

/// What all of a room's snapshots are built from.
pub(crate) struct Broadcast<'a> {
    pub history: &'a History,
    pub upcoming: &'a [Upcoming],
    pub clock: ClockReport,
    /// The most in one snapshot, unless what must always go needs more.
    pub bytes: usize,
    pub now: Instant,
}

/// What one client has been sent, and has acknowledged.
pub(crate) struct Replicator {
    /// `None` for a spectator.
    ship: Option<ShipId>,
    receipts: Receipts,
    freezes: Backlog<Freeze>,
    signals: Backlog<TimedSignal>,
    steps: StepSender,
    pub transfer: Transfer,
}

impl Replicator {
    pub fn new(ship: Option<ShipId>) -> Replicator {
        Replicator {
            ship,
            receipts: Receipts::default(),
            freezes: Backlog::new(MAX_FREEZES),
            signals: Backlog::new(MAX_SIGNALS),
            steps: StepSender::default(),
            transfer: Transfer::default(),
        }
    }

    pub fn acknowledge(&mut self, receipt: &Receipt, history: &History, now: Instant) {
        self.receipts.acknowledge(
            receipt.snapshots,
            Duration::from_millis(receipt.age_millis.into()),
            now,
        );
        self.steps.acknowledge(receipt, history, self.receipts.next());
    }

    pub fn link(&self) -> LinkQuality {
        LinkQuality { round_trip: self.receipts.round_trip(), loss: self.receipts.loss() }
    }

    /// The oldest step that this client may lack.
    pub fn next_step(&self) -> Option<StepNumber> {
        self.steps.acked()
    }

    /// Says whether this client is to have a full snapshot of the world as it is before `next_step`.
    pub fn claim_full_snapshot(&mut self, next_step: StepNumber, now: Instant) -> bool {
        let is_claimed = self.transfer.claim(now);
        if is_claimed && !self.transfer.can_play_meanwhile() {
            self.steps.begin_at(next_step);
        }
        is_claimed
    }

    /// Queues the events of one tick that this client must hear exactly once.
    pub fn record(&mut self, tick: Tick, outcome: &TickOutcome) {
        for &freeze in &outcome.freezes {
            if freeze.scope == Scope::Room || Some(freeze.ship) == self.ship {
                self.freezes.push(freeze);
            }
        }
        let is_owed =
            |to: Audience| self.ship.map_or(to == Audience::Everyone, |ship| to.is_owed_to(ship));
        for &signal in outcome.signals.iter().filter(|signal| is_owed(signal.audience())) {
            self.signals.push(TimedSignal { tick, signal });
        }
    }

    /// The next snapshot, encoded. Upcoming controls go only in the room that the steps leave.
    pub fn snapshot(
        &mut self,
        broadcast: &Broadcast,
        input_ack: Option<InputAck>,
        input_earliness: Option<WallStamp>,
    ) -> Vec<u8> {
        let (sequence, receipts) = (self.receipts.issue(broadcast.now), &self.receipts);
        let signals =
            if sequence.0.is_multiple_of(SIGNALS_EVERY) { SIGNALS_PER_SNAPSHOT } else { 0 };
        let mut snapshot = Snapshot {
            sequence,
            clock: broadcast.clock,
            input_ack,
            input_earliness,
            freezes: self.freezes.send(sequence, receipts, MAX_FREEZES),
            signals: self.signals.send(sequence, receipts, signals),
            steps: Steps::default(),
            upcoming: Vec::new(),
        };
        let used = wire::encoded_len(&snapshot) + FRAMING_BYTES;
        let [room, most] = [broadcast.bytes, MAX_UNRELIABLE].map(|it| it.saturating_sub(used));
        snapshot.steps = self.steps.send(broadcast.history, room, most);
        if snapshot.steps.bytes.len() + wire::encoded_len(&broadcast.upcoming) <= room {
            snapshot.upcoming = broadcast.upcoming.to_vec();
        }
        wire::encode(&Downstream::Snapshot(snapshot))
    }
}
