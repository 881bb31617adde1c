//! A room's snapshots, and its full snapshots.

use std::sync::Arc;
use std::time::Instant;

use hitstop_protocol::{PieceAck, RepairCause, Step};
use tracing::{info, warn};

use super::Room;
use crate::SeatKey;
use crate::order::Report;
use crate::replication::{Broadcast, Deflation};

impl Room {
    pub(super) fn send_snapshots(&mut self, now: Instant) {
        if self.digest_beat.beat(now) && !self.players.is_empty() {
            self.history.push(&Step::Digest(self.sim.digest()));
        }
        self.history.trim(self.players.iter().filter_map(|player| player.replicator.next_step()));

        self.sim.list_controls(&mut self.held_controls);
        let upcoming = self.held_controls.iter().filter_map(|&(ship, held)| {
            let player = self.players.iter().find(|player| player.ship == Some(ship))?;
            Some(player.inputs.upcoming(ship, held, self.sim.tick()))
        });
        let upcoming: Vec<_> = upcoming.filter(|_| self.players.len() > 1).collect();
        let broadcast = Broadcast {
            history: &self.history,
            upcoming: &upcoming,
            clock: self.pacer.report(),
            bytes: self.snapshot_bytes,
            now,
        };
        for player in &mut self.players {
            let (ack, earliness) = (player.inputs.ack(now), player.inputs.take_earliness());
            let snapshot = player.replicator.snapshot(&broadcast, ack, earliness);
            self.reports.push(Report::Unreliable(player.peer, snapshot));
        }
    }

    /// Does one slice of the work. A room makes one at a time, for all who want one when it begins.
    pub(super) fn make_full_snapshot(&mut self, now: Instant) {
        if self.deflation.is_none() {
            let (next_step, mut is_claimed) = (self.history.end(), false);
            for player in &mut self.players {
                is_claimed |= player.replicator.claim_full_snapshot(next_step, now);
            }
            self.deflation = is_claimed.then(|| Deflation::begin(&mut self.sim, next_step));
        }
        if let Some(deflation) = self.deflation.take_if(Deflation::advance) {
            let full = Arc::new(deflation.finish());
            for player in &mut self.players {
                player.replicator.transfer.offer(&full, self.snapshot_bytes);
            }
        }
    }

    pub(super) fn send_pieces(&mut self, now: Instant) {
        for player in &mut self.players {
            let pieces = player.replicator.transfer.send(now).into_iter();
            self.reports.extend(pieces.map(|piece| Report::Unreliable(player.peer, piece)));
        }
    }

    pub(super) fn receive_piece_ack(&mut self, key: SeatKey, ack: &PieceAck) {
        let Some(player) = self.players.iter_mut().find(|it| it.key == key) else { return };
        let Some(cause) = player.replicator.transfer.hear(ack) else { return };
        let name = player.name.as_str();
        match cause {
            RepairCause::Digest(tick) => {
                warn!(name, tick = tick.0, "resync: a client's world differs from the server's")
            }
            RepairCause::TooFarBehind => info!(name, "resync: a client is too far behind"),
        }
        self.reports.push(Report::Resync);
    }
}
