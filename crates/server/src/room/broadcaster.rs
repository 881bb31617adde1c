//! Sends a room's players their snapshots, and the full snapshots that they need.

use std::sync::Arc;
use std::time::Instant;

use hitstop_clock::{ClockReport, Metronome};
use hitstop_net::{DATAGRAM_OVERHEAD, MAX_UNRELIABLE};
use hitstop_protocol::{Controls, SNAPSHOTS_PER_SECOND, ShipId};
use tracing::debug_span;

use super::player::Player;
use super::wingmen::Wingmen;
use super::world::World;
use crate::messages::RoomEvent;
use crate::replication::{Broadcast, Deflation};

const DIGESTS_PER_SECOND: u32 = 4;

pub(super) struct Broadcaster {
    /// The most in one snapshot.
    bytes: usize,
    digest_beat: Metronome,
    /// The full snapshot that is being made.
    deflation: Option<Deflation>,
    /// Reused memory.
    held_controls: Vec<(ShipId, Controls)>,
}

impl Broadcaster {
    pub fn new(bytes_per_second: usize, now: Instant) -> Broadcaster {
        let datagram = bytes_per_second / SNAPSHOTS_PER_SECOND as usize;
        Broadcaster {
            bytes: datagram.saturating_sub(DATAGRAM_OVERHEAD).min(MAX_UNRELIABLE),
            digest_beat: Metronome::per_second(DIGESTS_PER_SECOND, now),
            deflation: None,
            held_controls: Vec::new(),
        }
    }

    pub fn send_snapshots(
        &mut self,
        now: Instant,
        clock: ClockReport,
        world: &mut World,
        (players, wingmen): (&mut [Player], &Wingmen),
        events: &mut Vec<RoomEvent>,
    ) {
        let _span = debug_span!("snapshots").entered();
        if self.digest_beat.beat(now) && !players.is_empty() {
            world.add_digest();
        }
        world.trim_history(players.iter().filter_map(|player| player.replicator.next_step()));

        world.sim().list_controls(&mut self.held_controls);
        let upcoming = self.held_controls.iter().filter_map(|&(ship, held)| {
            let player = players.iter().find(|player| player.ship == Some(ship))?;
            Some(player.inputs.upcoming(ship, held, world.sim().tick()))
        });
        let upcoming = upcoming.filter(|_| players.len() > 1);
        let upcoming: Vec<_> = upcoming.chain(wingmen.upcoming(world.sim().tick())).collect();
        let broadcast = Broadcast {
            history: world.history(),
            upcoming: &upcoming,
            clock,
            bytes: self.bytes,
            now,
        };
        for player in players {
            let (ack, earliness) = (player.inputs.ack(now), player.inputs.take_earliness());
            let snapshot = player.replicator.snapshot(&broadcast, ack, earliness);
            events.push(RoomEvent::Unreliable(player.peer, snapshot));
        }
    }

    /// Does one slice of the work. A room makes one at a time, for all who want one when it begins.
    pub fn make_full_snapshot(&mut self, now: Instant, world: &World, players: &mut [Player]) {
        if self.deflation.is_none() {
            let (next_step, mut is_claimed) = (world.history().end(), false);
            for player in players.iter_mut() {
                is_claimed |= player.replicator.claim_full_snapshot(next_step, now);
            }
            if !is_claimed {
                return;
            }
        }
        let _span = debug_span!("full_snapshot").entered();
        self.deflation.get_or_insert_with(|| Deflation::begin(world.sim(), world.history().end()));
        if let Some(deflation) = self.deflation.take_if(Deflation::advance) {
            let full = Arc::new(deflation.finish());
            players
                .iter_mut()
                .for_each(|player| player.replicator.transfer.offer(&full, self.bytes));
        }
    }
}
