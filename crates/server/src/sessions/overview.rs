//! How the server stands, for an operator and for metrics. It holds no secret.

use std::net::SocketAddr;
use std::time::Instant;

use hitstop_net::ListenerTally;
use hitstop_protocol::{Name, NetworkPath, VERSION};
use serde::Serialize;

use super::{Presence, RoomEntry, Session, Sessions};
use crate::{Activity, RoomId, SeatKey};

#[derive(Clone, Debug, Serialize)]
pub struct Overview {
    pub name: String,
    pub version: &'static str,
    pub protocol: u16,
    pub uptime_seconds: u64,
    /// Connected pilots.
    pub players: usize,
    pub held_seats: usize,
    pub spectators: usize,
    /// For pilots, held seats and spectators together.
    pub max_players: usize,
    pub rooms: usize,
    pub rooms_failed: u64,
    /// Full snapshots that clients have asked for after their first.
    pub resyncs: u64,
    pub enemies: usize,
    pub threads: usize,
    /// Every thread is overrunning, so new rooms are refused.
    pub busy: bool,
    pub drain_seconds_left: Option<u64>,
    /// UDP payload since the start, as of up to a second ago.
    pub bytes_received: u64,
    pub bytes_sent: u64,
    pub refused_datagrams: u64,
}

/// What a room says of itself is up to a second old.
#[derive(Clone, Debug, Serialize)]
pub struct RoomOverview {
    pub id: RoomId,
    /// `None` for a public room.
    pub name: Option<Name>,
    pub locked: bool,
    pub thread: usize,
    /// Held seats count.
    pub players: usize,
    pub spectators: usize,
    pub activity: Activity,
    pub level: Option<u8>,
    pub enemies: usize,
    pub test_speed: f32,
    pub frozen_share: f32,
}

#[derive(Clone, Debug, Serialize)]
pub struct PlayerOverview {
    /// Names one connection. `None` while the seat is held.
    pub id: Option<u64>,
    /// As the game shows it.
    pub name: Name,
    /// The fingerprint of their key.
    pub key: String,
    /// A made-up one, for a player who came by a relay.
    pub address: SocketAddr,
    pub path: NetworkPath,
    pub room: RoomId,
    pub spectator: bool,
    pub muted: bool,
    pub rtt_ms: Option<f32>,
    /// The share of recent snapshots.
    pub loss: f32,
}

impl Sessions {
    pub fn overview(&self, now: Instant) -> Overview {
        let spectators = self.rooms.values().map(|entry| entry.spectators).sum();
        let total = |count: fn(&ListenerTally) -> u64| {
            count(&self.listener.peers.tally()) + self.pool_traffic.iter().map(count).sum::<u64>()
        };
        Overview {
            name: self.settings.name.to_string(),
            version: env!("CARGO_PKG_VERSION"),
            protocol: VERSION,
            uptime_seconds: (now - self.started).as_secs(),
            players: self.peers.len() - spectators,
            held_seats: self.sessions.len() - self.peers.len(),
            spectators,
            max_players: self.settings.max_players,
            rooms: self.rooms.len(),
            rooms_failed: self.rooms_failed,
            resyncs: self.resyncs,
            enemies: self.rooms.values().map(|entry| entry.stats.enemies).sum(),
            threads: self.is_pool_overloaded.len(),
            busy: self.is_pool_overloaded.iter().all(|&is_overloaded| is_overloaded),
            drain_seconds_left: self.drain.as_ref().map(|drain| (drain.deadline - now).as_secs()),
            bytes_received: total(|it| it.bytes_received),
            bytes_sent: total(|it| it.bytes_sent),
            refused_datagrams: total(|it| it.refused_datagrams),
        }
    }

    pub fn rooms(&self) -> Vec<RoomOverview> {
        let describe =
            |(&id, entry @ RoomEntry { stats, .. }): (&RoomId, &RoomEntry)| RoomOverview {
                id,
                name: entry.title.clone(),
                locked: entry.secret.is_some(),
                thread: entry.pool,
                players: entry.pilots,
                spectators: entry.spectators,
                activity: stats.activity,
                level: stats.level,
                enemies: stats.enemies,
                test_speed: stats.test_speed,
                frozen_share: stats.frozen_share,
            };
        self.rooms.iter().map(describe).collect()
    }

    /// By room, and then in the order in which they joined.
    pub fn players(&self) -> Vec<PlayerOverview> {
        let mut players: Vec<_> =
            self.sessions.iter().map(|(key, session)| self.describe(key, session)).collect();
        players.sort_by_key(|player| (player.room, player.id));
        players
    }

    fn describe(&self, seat: &SeatKey, session: &Session) -> PlayerOverview {
        let peer = if let Presence::Connected(peer) = session.presence { Some(peer) } else { None };
        let mut links = self.rooms.get(&session.room).into_iter().flat_map(|it| &it.stats.links);
        let link = links.find(|(of, _)| Some(*of) == peer).map(|it| it.1).unwrap_or_default();
        PlayerOverview {
            id: peer.map(u64::from),
            name: session.name.clone(),
            key: seat.key.fingerprint().to_string(),
            address: session.address,
            path: self.path_of(session.address),
            room: session.room,
            spectator: session.spectates,
            muted: self.access.mute_of(seat.key.fingerprint(), session.address.ip()).is_some(),
            rtt_ms: link.round_trip.map(|span| span.as_secs_f32() * 1000.0),
            loss: link.loss,
        }
    }
}
