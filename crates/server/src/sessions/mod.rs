//! The front of the server: handshakes, and the record of who belongs in which room.

mod admission;
mod control;
mod drain;
mod overview;
mod paths;
mod recent_players;
mod saved_rooms;

use std::collections::{BTreeMap, VecDeque};
use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;
use std::time::Instant;

use hitstop_join::{DisconnectReason, RoomSecret};
use hitstop_net::{
    Datagram, Fingerprint, Keypair, Listener, ListenerConfig, ListenerEvent, ListenerTally, PeerId,
    Route, ServerStatus, Version,
};
use hitstop_protocol::{Line, Name, PlayerMessage, SEAT_HOLD, VERSION};
use tracing::info;

use self::drain::Drain;
pub use self::overview::{Overview, PlayerOverview, RoomOverview};
use self::recent_players::Departure;
pub use self::recent_players::RecentPlayer;
pub use self::saved_rooms::SavedRoom;
use self::saved_rooms::Saving;
use crate::messages::{PoolCommand, PoolEvent, RoomCommand, RoomEvent, RoomId, RoomStats};
use crate::room_pool::RoomPool;
use crate::{Access, SeatKey, Settings};

/// The kicks that a room remembers.
const MAX_BARRED: usize = 1024;

struct RoomEntry {
    /// As its first player typed it, and as names are compared. `None` for a public room.
    title: Option<Name>,
    name: Option<String>,
    secret: Option<RoomSecret>,
    pool: usize,
    pilots: usize,
    spectators: usize,
    /// Those who were kicked from it, and what they were told.
    barred: VecDeque<(Fingerprint, DisconnectReason)>,
    saving: Saving,
    closes_when_empty: bool,
    stats: RoomStats,
}

/// A pilot's or a spectator's place, which outlasts a pilot's connection.
struct Session {
    /// Its newest connection.
    peer: PeerId,
    room: RoomId,
    /// As the room shows it: no other there looks like it.
    name: Name,
    address: SocketAddr,
    spectates: bool,
    presence: Presence,
}

#[derive(Clone, Copy, PartialEq)]
enum Presence {
    Connected(PeerId),
    Held { until: Instant },
}

/// Who may join, and who belongs in which room. It does no I/O and reads no clock, and knows the rooms
/// only by commands and events.
pub struct Sessions {
    settings: Arc<Settings>,
    listener: Listener,
    rooms: BTreeMap<RoomId, RoomEntry>,
    /// Saved rooms that have yet to be asked for.
    waiting_rooms: Vec<SavedRoom>,
    sessions: BTreeMap<SeatKey, Session>,
    /// Whose each connection is, and the number of the pool that holds it.
    peers: BTreeMap<PeerId, (SeatKey, usize)>,
    /// The real addresses of the bridged peers that have a direct path.
    direct_ips: BTreeMap<SocketAddr, IpAddr>,
    /// Each with the number of its pool.
    commands: VecDeque<(usize, PoolCommand)>,
    /// The traffic of each pool, as it last told.
    pool_traffic: Vec<ListenerTally>,
    is_pool_overloaded: Vec<bool>,
    rooms_opened: u64,
    rooms_failed: u64,
    resyncs: u64,
    rules_fingerprint: u64,
    access: Access,
    motd: Vec<Line>,
    has_password: bool,
    /// The newest first.
    departures: VecDeque<Departure>,
    drain: Option<Drain>,
    started: Instant,
}

impl Sessions {
    pub(crate) fn new(
        settings: Arc<Settings>,
        keypair: Keypair,
        pools: usize,
        now: Instant,
    ) -> Sessions {
        let password = settings.password.clone();
        let config = ListenerConfig { version: Version(VERSION), keypair, password };
        let mut listener = Listener::new(config, now);
        listener.trust_sources(&settings.trusted_sources);
        let mut sessions = Sessions {
            access: settings.access.clone(),
            motd: settings.motd.clone(),
            has_password: settings.password.is_some(),
            departures: VecDeque::new(),
            waiting_rooms: settings.saved_rooms.clone(),
            settings,
            listener,
            rooms: BTreeMap::new(),
            sessions: BTreeMap::new(),
            peers: BTreeMap::new(),
            direct_ips: BTreeMap::new(),
            commands: VecDeque::new(),
            pool_traffic: vec![ListenerTally::default(); pools],
            is_pool_overloaded: vec![false; pools],
            rooms_opened: 0,
            rooms_failed: 0,
            resyncs: 0,
            rules_fingerprint: hitstop_sim::rules_fingerprint(),
            drain: None,
            started: now,
        };
        sessions.advertise();
        sessions
    }

    /// Returns the number of the pool to pass it to, if it is for a connection that one holds.
    pub(crate) fn handle_datagram(
        &mut self,
        now: Instant,
        from: Route,
        bytes: &[u8],
    ) -> Option<usize> {
        let pool = self.listener.handle_datagram(now, from, bytes);
        self.handle_events(now);
        pool
    }

    /// Runs the timers.
    pub(crate) fn update(&mut self, now: Instant) {
        let has_lapsed =
            |it: &Session| matches!(it.presence, Presence::Held { until } if now >= until);
        self.end_sessions_where(now, |_, session| {
            has_lapsed(session).then_some(DisconnectReason::TimedOut)
        });
        self.update_drain(now);
        self.give_up_waiting(now);
        self.listener.update(now);
        self.handle_events(now);
    }

    pub(crate) fn note_traffic(&mut self, number: usize, pool: &RoomPool) {
        self.pool_traffic[number] = pool.connections.peers.tally();
    }

    /// Takes all that a pool has to tell.
    pub(crate) fn hear_from(&mut self, now: Instant, number: usize, pool: &mut RoomPool) {
        self.note_traffic(number, pool);
        for event in pool.connections.events.drain(..) {
            match event {
                PoolEvent::Room(room, event) => self.handle_room_event(now, room, event),
                PoolEvent::Chat(key, line) => self.pass_on_chat(now, key, line),
                PoolEvent::Moved(peer, address) => {
                    self.listener.note_move(peer, address);
                    let session =
                        self.peers.get(&peer).and_then(|(key, _)| self.sessions.get_mut(key));
                    session.into_iter().for_each(|session| session.address = address);
                    self.review_path(now, address);
                }
                PoolEvent::Lost(peer, reason) => self.handle_lost_peer(now, peer, reason),
                PoolEvent::Forgotten(peer) => self.listener.forget(peer),
            }
        }
    }

    fn handle_room_event(&mut self, now: Instant, room: RoomId, event: RoomEvent) {
        match event {
            RoomEvent::Welcome(..)
            | RoomEvent::Reliable(..)
            | RoomEvent::Unreliable(..)
            | RoomEvent::Unresponsive(_) => unreachable!("the pool deals with these"),
            RoomEvent::Resync => self.resyncs += 1,
            RoomEvent::Kick(key, reason) => self.bar(now, room, key, reason),

            RoomEvent::Stats(stats) => drop(self.rooms.get_mut(&room).map(|it| it.stats = stats)),
            RoomEvent::Checkpoint(checkpoint) => {
                self.rooms.entry(room).and_modify(|entry| entry.saving.checkpoint = checkpoint);
            }
            RoomEvent::Finished if self.drain.is_some() => {
                self.clear_room(now, room, DisconnectReason::ShuttingDown)
            }
            // The drain was cancelled while this was on its way.
            RoomEvent::Finished => {}
            RoomEvent::Failed => {
                self.rooms_failed += 1;
                self.clear_room(now, room, DisconnectReason::RoomFailed);
            }
        }
    }

    pub(crate) fn poll_command(&mut self) -> Option<(usize, PoolCommand)> {
        self.commands.pop_front()
    }

    pub(crate) fn poll_datagram(&mut self) -> Option<Datagram> {
        self.listener.poll_datagram()
    }

    pub(crate) fn set_overloaded(&mut self, pool: usize, is_overloaded: bool) {
        self.is_pool_overloaded[pool] = is_overloaded;
    }

    /// The listener holds a connection only until it is admitted or refused.
    fn handle_events(&mut self, now: Instant) {
        while let Some(event) = self.listener.poll_event() {
            if let ListenerEvent::JoinRequest { peer, key, address, request } = event
                && let Err(reason) = self.admit(now, peer, key, address, &request)
            {
                info!(%address, key = %key.fingerprint(), ?reason, "join refused");
                self.listener.peers.disconnect(now, peer, reason);
            }
        }
    }

    fn pass_on_chat(&mut self, now: Instant, key: SeatKey, line: Line) {
        let Some(&Session { room, address, .. }) = self.sessions.get(&key) else { return };
        if self.access.mute_of(key.key.fingerprint(), address.ip()).is_some() {
            self.tell_of_mute(now, key);
        } else {
            self.command(room, RoomCommand::Request { key, message: PlayerMessage::Chat(line) });
        }
    }

    /// A pilot who said no goodbye may well be back.
    fn handle_lost_peer(&mut self, now: Instant, peer: PeerId, reason: DisconnectReason) {
        let Some((key, _)) = self.peers.remove(&peer) else { return };
        match self.sessions.get_mut(&key) {
            Some(session) if reason == DisconnectReason::TimedOut && !session.spectates => {
                session.presence = Presence::Held { until: now + SEAT_HOLD };
                let (name, room) = (session.name.as_str(), session.room);
                info!(name, key = %key.key.fingerprint(), room = room.0, "player dropped; holding the seat");
                self.command(room, RoomCommand::Hold(key));
            }
            _ => self.end_session(now, key, reason),
        }
    }

    /// Ends a session, and closes the room if that was its last pilot.
    fn end_session(&mut self, now: Instant, key: SeatKey, reason: DisconnectReason) {
        let Some(session) = self.sessions.remove(&key) else { return };
        let Session { room, spectates, presence, address, .. } = session;
        info!(name = session.name.as_str(), key = %key.key.fingerprint(), %address, room = room.0, ?reason, "player left");
        self.note_departure(now, key, session);
        self.close_peer(presence, reason);
        self.command(room, RoomCommand::Release(key));
        self.advertise();
        let Some(entry) = self.rooms.get_mut(&room) else { return };
        *(if spectates { &mut entry.spectators } else { &mut entry.pilots }) -= 1;
        if entry.pilots == 0 && entry.closes_when_empty {
            self.clear_room(now, room, DisconnectReason::NoSuchRoom);
        }
    }

    /// Ends each session for which `verdict` has a reason, and returns how many that was.
    fn end_sessions_where(
        &mut self,
        now: Instant,
        verdict: impl Fn(&SeatKey, &Session) -> Option<DisconnectReason>,
    ) -> usize {
        let judged = self
            .sessions
            .iter()
            .filter_map(|(key, it)| Some((it.spectates, *key, verdict(key, it)?)));
        let mut ending: Vec<_> = judged.collect();
        // Spectators first, or the closing of their room would give them the wrong reason.
        ending.sort_by_key(|&(spectates, ..)| !spectates);
        let count = ending.len();
        ending.into_iter().for_each(|(_, key, reason)| self.end_session(now, key, reason));
        count
    }

    fn clear_room(&mut self, now: Instant, room: RoomId, reason: DisconnectReason) {
        self.command(room, RoomCommand::Close);
        if self.rooms.remove(&room).is_some() {
            self.end_sessions_where(now, |_, session| {
                (session.room == room).then(|| reason.clone())
            });
            info!(room = room.0, "room closed");
        }
    }

    fn bar(&mut self, now: Instant, room: RoomId, key: SeatKey, reason: DisconnectReason) {
        if let Some(entry) = self.rooms.get_mut(&room) {
            entry.barred.push_front((key.key.fingerprint(), reason.clone()));
            entry.barred.truncate(MAX_BARRED);
        }
        if self.sessions.get(&key).is_some_and(|session| session.room == room) {
            self.end_session(now, key, reason);
        }
    }

    fn close_peer(&mut self, presence: Presence, reason: DisconnectReason) {
        if let Presence::Connected(peer) = presence
            && let Some((_, pool)) = self.peers.remove(&peer)
        {
            self.commands.push_back((pool, PoolCommand::Disconnect(peer, reason)));
        }
    }

    fn command(&mut self, room: RoomId, command: RoomCommand) {
        let pool = self.rooms.get(&room).map(|entry| entry.pool);
        self.commands.extend(pool.map(|pool| (pool, PoolCommand::Room(room, command))));
    }

    /// A game that is by invitation only does not answer strangers' queries.
    fn advertise(&mut self) {
        let count = |number: usize| u16::try_from(number).unwrap_or(u16::MAX);
        if self.settings.only_room.is_none() {
            self.listener.advertise(&ServerStatus {
                name: self.settings.name.to_string(),
                version: env!("CARGO_PKG_VERSION").to_owned(),
                protocol: Version(VERSION),
                players: count(self.sessions.len()),
                max_players: count(self.settings.max_players),
                has_password: self.has_password,
            });
        }
    }
}
