//! The front of the server: every connection, and the record of who belongs in which room.

mod admission;
mod control;
mod drain;
mod overview;
mod recent_players;

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Instant;

use hitstop_join::{DisconnectReason, RoomSecret};
use hitstop_net::{
    Datagram, Keypair, Listener, ListenerConfig, ListenerEvent, Message, PeerId, PublicKey, Rate,
    RateLimiter, Route, SendError, ServerStatus, Version,
};
use hitstop_protocol::{Line, Name, PlayerMessage, SEAT_HOLD, Upstream, VERSION, wire};
use tracing::{info, trace};

use self::drain::Drain;
pub use self::overview::{Overview, PlayerOverview, RoomOverview};
use self::recent_players::Departure;
pub use self::recent_players::RecentPlayer;
use crate::messages::{RoomCommand, RoomEvent, RoomId, RoomStats};
use crate::{Access, SeatKey, Settings};

/// Twice what a client sends. Those beyond it are dropped, which costs an honest burst nothing, since
/// each message repeats the last.
const INPUTS: Rate = Rate { per_second: 120, burst: 240 };
/// A newcomer to a late run answers a pick with every snapshot. Past this a client is disconnected.
const REQUESTS: Rate = Rate { per_second: 40, burst: 120 };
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
    barred: VecDeque<(PublicKey, DisconnectReason)>,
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

struct Peer {
    key: SeatKey,
    inputs: RateLimiter,
    requests: RateLimiter,
}

/// Every connection, and who belongs in which room. It does no I/O and reads no clock, and knows the rooms
/// only by commands and events.
pub struct Sessions {
    settings: Arc<Settings>,
    listener: Listener,
    rooms: BTreeMap<RoomId, RoomEntry>,
    sessions: BTreeMap<SeatKey, Session>,
    peers: BTreeMap<PeerId, Peer>,
    /// Commands for rooms, each with the number of its room's pool.
    commands: VecDeque<(usize, RoomId, RoomCommand)>,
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
            settings,
            listener,
            rooms: BTreeMap::new(),
            sessions: BTreeMap::new(),
            peers: BTreeMap::new(),
            commands: VecDeque::new(),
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

    pub(crate) fn handle_datagram(&mut self, now: Instant, from: impl Into<Route>, bytes: &[u8]) {
        self.listener.handle_datagram(now, from, bytes);
        self.handle_events(now);
    }

    /// Runs the timers, and sends the reliable messages that wait.
    pub(crate) fn update(&mut self, now: Instant) {
        let has_lapsed =
            |it: &Session| matches!(it.presence, Presence::Held { until } if now >= until);
        self.end_sessions_where(now, |_, session| {
            has_lapsed(session).then_some(DisconnectReason::TimedOut)
        });
        self.update_drain(now);
        self.listener.update(now);
        self.handle_events(now);
    }

    pub(crate) fn handle_room_event(&mut self, now: Instant, room: RoomId, event: RoomEvent) {
        match event {
            RoomEvent::Welcome(peer, bytes) => self.listener.accept(now, peer, &bytes),
            RoomEvent::Reliable(peer, bytes) => {
                let sent = self.listener.send_reliable(peer, &bytes);
                self.check_sent(now, peer, sent);
            }
            RoomEvent::Unreliable(peer, bytes) => {
                let sent = self.listener.send_unreliable(now, peer, &bytes);
                self.check_sent(now, peer, sent);
            }
            RoomEvent::Resync => self.resyncs += 1,
            RoomEvent::Kick(key, reason) => self.bar(now, room, key, reason),
            RoomEvent::Unresponsive(peer) => self.time_out(now, peer),
            RoomEvent::Stats(stats) => drop(self.rooms.get_mut(&room).map(|it| it.stats = stats)),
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

    /// A peer whose backlog is full would miss a message that it is owed, so it must start afresh.
    fn check_sent(&mut self, now: Instant, peer: PeerId, sent: Result<(), SendError>) {
        match sent {
            Ok(()) => {}
            Err(SendError::BacklogFull) => self.time_out(now, peer),
            Err(error) => trace!(%peer, %error, "message not sent"),
        }
    }

    fn time_out(&mut self, now: Instant, peer: PeerId) {
        self.listener.disconnect(now, peer, DisconnectReason::TimedOut);
        self.handle_lost_peer(now, peer, DisconnectReason::TimedOut);
    }

    pub(crate) fn poll_command(&mut self) -> Option<(usize, RoomId, RoomCommand)> {
        self.commands.pop_front()
    }

    pub(crate) fn poll_datagram(&mut self) -> Option<Datagram> {
        self.listener.poll_datagram()
    }

    pub(crate) fn has_peers(&self) -> bool {
        !self.peers.is_empty()
    }

    pub(crate) fn set_overloaded(&mut self, pool: usize, is_overloaded: bool) {
        self.is_pool_overloaded[pool] = is_overloaded;
    }

    fn handle_events(&mut self, now: Instant) {
        while let Some(event) = self.listener.poll_event() {
            match event {
                ListenerEvent::JoinRequest { peer, key, address, request } => {
                    if let Err(reason) = self.admit(now, peer, key, address, &request) {
                        info!(%address, key = %key.fingerprint(), ?reason, "join refused");
                        self.listener.disconnect(now, peer, reason);
                    }
                }
                ListenerEvent::Message { peer, message } => self.receive(now, peer, message),
                ListenerEvent::Disconnected { peer, reason } => {
                    self.handle_lost_peer(now, peer, reason.into())
                }
            }
        }
    }

    fn receive(&mut self, now: Instant, peer: PeerId, message: Message) {
        let Some(Peer { key, inputs, requests }) = self.peers.get_mut(&peer) else { return };
        let key = *key;
        let command = match message {
            Message::Unreliable(_) if !inputs.take(now) => return,
            Message::Reliable(_) if !requests.take(now) => {
                return self.end_session(now, key, DisconnectReason::Flooding);
            }
            Message::Unreliable(bytes) => wire::decode(&bytes).map(|upstream| match upstream {
                Upstream::Inputs(message) => RoomCommand::Inputs { key, message, arrived: now },
                Upstream::PieceAck(ack) => RoomCommand::PieceAck { key, ack },
            }),
            Message::Reliable(bytes) => {
                wire::decode(&bytes).map(|message| RoomCommand::Request { key, message })
            }
        };
        match (command, self.sessions.get(&key)) {
            (Ok(RoomCommand::Request { message: PlayerMessage::Chat(_), .. }), Some(session))
                if self.access.mute_of(key.key.fingerprint(), session.address.ip()).is_some() =>
            {
                self.tell_of_mute(now, key);
            }
            (Ok(command), Some(session)) => self.command(session.room, command),
            _ => self.end_session(now, key, DisconnectReason::ProtocolViolation),
        }
    }

    /// A pilot who said no goodbye may well be back.
    fn handle_lost_peer(&mut self, now: Instant, peer: PeerId, reason: DisconnectReason) {
        let Some(Peer { key, .. }) = self.peers.remove(&peer) else { return };
        match self.sessions.get_mut(&key) {
            Some(session) if reason == DisconnectReason::TimedOut && !session.spectates => {
                session.presence = Presence::Held { until: now + SEAT_HOLD };
                let room = session.room;
                info!(
                                    name = session.name.as_str(),
                key = %key.key.fingerprint(),
                room = room.0,
                                    "player dropped; holding the seat"
                                );
                self.command(room, RoomCommand::Hold(key));
            }
            _ => self.end_session(now, key, reason),
        }
    }

    /// Ends a session, and closes the room if that was its last pilot.
    fn end_session(&mut self, now: Instant, key: SeatKey, reason: DisconnectReason) {
        let Some(session) = self.sessions.remove(&key) else { return };
        let Session { room, spectates, presence, peer, .. } = session;
        let address = self.listener.address_of(peer).unwrap_or(session.address);
        info!(name = session.name.as_str(), key = %key.key.fingerprint(), %address, room = room.0, ?reason, "player left");
        self.note_departure(now, key, Session { address, ..session });
        self.close_peer(now, presence, reason);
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
            entry.barred.push_front((key.key, reason.clone()));
            entry.barred.truncate(MAX_BARRED);
        }
        if self.sessions.get(&key).is_some_and(|session| session.room == room) {
            self.end_session(now, key, reason);
        }
    }

    fn close_peer(&mut self, now: Instant, presence: Presence, reason: DisconnectReason) {
        if let Presence::Connected(peer) = presence {
            self.peers.remove(&peer);
            self.listener.disconnect(now, peer, reason);
        }
    }

    fn command(&mut self, room: RoomId, command: RoomCommand) {
        self.commands.extend(self.rooms.get(&room).map(|entry| (entry.pool, room, command)));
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
