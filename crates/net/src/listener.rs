//! The server's end: many connections behind one address.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::fmt;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use ipnet::IpNet;

use crate::connection::{Connection, Received};
use crate::cookie::CookieJar;
use crate::datagram::Outbox;
use crate::framing::frame::TunnelFrame;
use crate::framing::tunnel::{self, ConnectionId, Tunnel};
use crate::handshake::noise::JoinAttempt;
use crate::handshake::pending::{HandshakeAnswer, PendingHandshakes};
use crate::handshake::wire::{self, HandshakeStep, Header};
use crate::{
    CloseReason, Datagram, ListenerConfig, MAX_DATAGRAM, MAX_GREETING, Message, Password,
    PublicKey, Route, SendError, ServerStatus,
};

/// Names one connection. A later one has a greater id, and none is reused in a process.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PeerId(u64);

impl PeerId {
    fn next() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

impl From<PeerId> for u64 {
    fn from(peer: PeerId) -> u64 {
        peer.0
    }
}

impl fmt::Display for PeerId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ListenerEvent {
    /// Comes once for a peer, which has proved its address, its key and the password. Answer with
    /// [`Listener::accept`] or [`Listener::disconnect`] within ten seconds.
    JoinRequest {
        peer: PeerId,
        key: PublicKey,
        address: SocketAddr,
        request: Vec<u8>,
    },
    Message {
        peer: PeerId,
        message: Message,
    },
    /// The last event of an accepted peer, unless [`Listener::disconnect`] ended it.
    Disconnected {
        peer: PeerId,
        reason: CloseReason,
    },
}

/// UDP payload so far, and the datagrams that were junk, forged, replayed or over a limit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ListenerTally {
    pub bytes_received: u64,
    pub bytes_sent: u64,
    pub refused_datagrams: u64,
}

/// Why a datagram changed nothing.
#[derive(Debug)]
enum Dropped {
    TooLarge,
    Malformed,
    /// A step that this end does not take, or not now.
    Unexpected,
    HandshakeRefused,
    UnknownConnection,
    /// Forged, replayed, too early or too late.
    NotAuthentic,
}

/// The server's end. See the [crate documentation](crate) for the order of calls.
pub struct Listener {
    config: ListenerConfig,
    cookies: CookieJar,
    pending: PendingHandshakes,
    /// Ordered, because the order of events and datagrams follows from it.
    connections: BTreeMap<PeerId, Connection>,
    peers: HashMap<ConnectionId, PeerId>,
    events: VecDeque<ListenerEvent>,
    outbox: Outbox,
    /// The answer to a query, encoded.
    status: Option<Vec<u8>>,
    tally: ListenerTally,
}

impl Listener {
    pub fn new(config: ListenerConfig, now: Instant) -> Self {
        Self {
            config,
            cookies: CookieJar::new(now),
            pending: PendingHandshakes::default(),
            connections: BTreeMap::new(),
            peers: HashMap::new(),
            events: VecDeque::new(),
            outbox: Outbox::new(),
            status: None,
            tally: ListenerTally::default(),
        }
    }

    /// Exempts these ranges, like loopback, from the limits on handshakes.
    pub fn trust_sources(&mut self, sources: &[IpNet]) {
        self.pending.trusted_sources.extend(sources);
    }

    /// For the handshakes that have not finished. Connections stay.
    pub fn set_password(&mut self, password: Option<Password>) {
        self.config.password = password;
    }

    /// Sets the answer to queries. Until then they get none.
    pub fn advertise(&mut self, status: &ServerStatus) {
        self.status = Some(status.encode());
    }

    pub fn tally(&self) -> ListenerTally {
        self.tally
    }

    /// Where a peer's traffic goes now.
    pub fn address_of(&self, peer: PeerId) -> Option<SocketAddr> {
        self.connections.get(&peer).map(|connection| connection.tunnel.route.peer)
    }

    /// Takes any datagram. One that is not understood or not authentic changes nothing.
    pub fn handle_datagram(&mut self, now: Instant, from: impl Into<Route>, bytes: &[u8]) {
        let from = from.into();
        let taken = match tunnel::connection_id(bytes) {
            _ if bytes.len() > MAX_DATAGRAM => Err(Dropped::TooLarge),
            Some(id) => self.handle_sealed(now, from, id, bytes),
            None => wire::decode(bytes)
                .ok_or(Dropped::Malformed)
                .and_then(|(header, step)| self.handle_handshake(now, from, header, step)),
        };
        self.tally.bytes_received += bytes.len() as u64;
        if let Err(cause) = taken {
            self.tally.refused_datagrams += 1;
            tracing::trace!(from = %from.peer, ?cause, "datagram dropped");
        }
    }

    /// Sends queued reliable messages, and runs the timers for resends, keepalives and timeouts.
    pub fn update(&mut self, now: Instant) {
        self.pending.expire(now);
        self.connections.retain(|&peer, connection| {
            let was_open = connection.is_open();
            if let Some(reason) = connection.update(now, &mut self.outbox)
                && was_open
            {
                self.events.push_back(ListenerEvent::Disconnected { peer, reason });
            }
            if connection.is_closed() {
                self.peers.remove(&connection.tunnel.id);
            }
            !connection.is_closed()
        });
    }

    pub fn poll_event(&mut self) -> Option<ListenerEvent> {
        self.events.pop_front()
    }

    pub fn poll_datagram(&mut self) -> Option<Datagram> {
        self.outbox.pop_front().inspect(|it| self.tally.bytes_sent += it.bytes.len() as u64)
    }

    /// Grants a join request. If the peer has gone meanwhile, or `welcome` exceeds
    /// [`MAX_GREETING`], a [`ListenerEvent::Disconnected`] follows, so no seat is left occupied.
    pub fn accept(&mut self, now: Instant, peer: PeerId, welcome: &[u8]) {
        let reason = match self.connections.get_mut(&peer) {
            Some(connection) if connection.is_open() => return,
            Some(connection) if connection.is_pending() => {
                if welcome.len() <= MAX_GREETING {
                    return connection.send_welcome(now, welcome, &mut self.outbox);
                }
                connection.close(now, CloseReason::GreetingTooLarge, &mut self.outbox);
                CloseReason::GreetingTooLarge
            }
            _ => CloseReason::Left,
        };
        self.events.push_back(ListenerEvent::Disconnected { peer, reason });
    }

    /// Ends a connection or refuses a join request, and tells the peer why. The first goodbyes can
    /// be polled at once. Events of this peer that have not been polled are dropped.
    pub fn disconnect(&mut self, now: Instant, peer: PeerId, reason: impl Into<CloseReason>) {
        if let Some(connection) = self.connections.get_mut(&peer) {
            connection.close(now, reason.into(), &mut self.outbox);
        }
        self.events.retain(|event| {
            let (ListenerEvent::JoinRequest { peer: subject, .. }
            | ListenerEvent::Message { peer: subject, .. }
            | ListenerEvent::Disconnected { peer: subject, .. }) = event;
            *subject != peer
        });
    }

    /// Makes exactly one datagram, [`DATAGRAM_OVERHEAD`](crate::DATAGRAM_OVERHEAD) bytes longer.
    pub fn send_unreliable(
        &mut self,
        now: Instant,
        peer: PeerId,
        bytes: &[u8],
    ) -> Result<(), SendError> {
        let connection = self.connections.get_mut(&peer).ok_or(SendError::NotConnected)?;
        connection.send_unreliable(now, bytes, &mut self.outbox)
    }

    /// Queues a message for [`Self::update`] to send. It arrives exactly once, in order.
    pub fn send_reliable(&mut self, peer: PeerId, bytes: &[u8]) -> Result<(), SendError> {
        self.connections.get_mut(&peer).ok_or(SendError::NotConnected)?.send_reliable(bytes)
    }

    fn handle_handshake(
        &mut self,
        now: Instant,
        from: Route,
        header: Header,
        step: Option<HandshakeStep>,
    ) -> Result<(), Dropped> {
        let ours = Header { version: self.config.version, ..header };
        let bytes = match step {
            // Two servers must not be able to keep each other talking.
            Some(HandshakeStep::WrongVersion | HandshakeStep::Status(_)) => {
                return Err(Dropped::Unexpected);
            }
            Some(HandshakeStep::Query) => ours
                .encode(&HandshakeStep::Status(self.status.as_ref().ok_or(Dropped::Unexpected)?)),
            _ if header.version != ours.version => ours.encode(&HandshakeStep::WrongVersion),
            Some(HandshakeStep::Initiate(cookie, initiation))
                if self.cookies.verify(now, from.peer, &cookie) =>
            {
                let in_use = |id: &ConnectionId| self.peers.contains_key(id);
                let answer = self.pending.respond(now, &self.config, from.peer, initiation, in_use);
                match answer.ok_or(Dropped::HandshakeRefused)? {
                    HandshakeAnswer::Response(response) => {
                        ours.encode(&HandshakeStep::Response(&response))
                    }
                    HandshakeAnswer::Throttled => {
                        self.tally.refused_datagrams += 1;
                        ours.encode(&HandshakeStep::Throttled)
                    }
                }
            }
            Some(HandshakeStep::Hello | HandshakeStep::Initiate(..)) => {
                ours.encode(&HandshakeStep::Challenge(self.cookies.issue(now, from.peer)))
            }
            // The address may have changed while the welcome was on its way.
            Some(HandshakeStep::Finish(id, finish)) if self.peers.contains_key(&id) => {
                let peer = *self.peers.get(&id).ok_or(Dropped::UnknownConnection)?;
                self.connections
                    .get(&peer)
                    .filter(|it| it.is_welcome_unconfirmed())
                    .ok_or(Dropped::Unexpected)?;
                self.check_address(now, peer, from, finish.len());
                return Ok(());
            }
            Some(HandshakeStep::Finish(id, finish)) => {
                let (tunnel, attempt) = self
                    .pending
                    .finish(&self.config, from.local, id, finish)
                    .ok_or(Dropped::HandshakeRefused)?;
                self.handle_attempt(now, tunnel, attempt);
                return Ok(());
            }
            Some(
                HandshakeStep::Challenge(_) | HandshakeStep::Response(_) | HandshakeStep::Throttled,
            ) => {
                return Err(Dropped::Unexpected);
            }
            None => return Err(Dropped::Malformed),
        };
        self.outbox.push_back(Datagram::new(from, bytes));
        Ok(())
    }

    fn handle_attempt(&mut self, now: Instant, tunnel: Tunnel, attempt: JoinAttempt) {
        let (peer, key, address) = (PeerId::next(), attempt.key, tunnel.route.peer);
        self.peers.insert(tunnel.id, peer);
        let mut connection = Connection::new(now, tunnel);
        match attempt.request {
            Ok(request) => {
                self.events.push_back(ListenerEvent::JoinRequest { peer, key, address, request });
            }
            Err(reason) => {
                if reason == CloseReason::WrongPassword {
                    tracing::warn!(%address, key = %key.fingerprint(), "wrong password");
                } else {
                    tracing::info!(%address, key = %key.fingerprint(), ?reason, "join refused");
                }
                connection.close(now, reason, &mut self.outbox);
            }
        }
        self.connections.insert(peer, connection);
    }

    fn handle_sealed(
        &mut self,
        now: Instant,
        from: Route,
        id: ConnectionId,
        bytes: &[u8],
    ) -> Result<(), Dropped> {
        let peer = *self.peers.get(&id).ok_or(Dropped::UnknownConnection)?;
        let connection = self.connections.get_mut(&peer).ok_or(Dropped::UnknownConnection)?;
        let was_open = connection.is_open();
        match connection.receive(now, bytes, &mut self.outbox).ok_or(Dropped::NotAuthentic)? {
            Received::Messages(messages) => {
                let events =
                    messages.into_iter().map(|message| ListenerEvent::Message { peer, message });
                self.events.extend(events);
                if from != connection.tunnel.route {
                    self.check_address(now, peer, from, bytes.len());
                }
            }
            Received::AddressCheck(cookie) if self.cookies.verify(now, from.peer, &cookie) => {
                connection.tunnel.route = from;
            }
            Received::Ended(reason) if was_open => {
                self.events.push_back(ListenerEvent::Disconnected { peer, reason });
            }
            _ => {}
        }
        Ok(())
    }

    /// A source address can be forged, so traffic moves only after an answer from it. The question
    /// takes at most `budget` bytes.
    fn check_address(&mut self, now: Instant, peer: PeerId, from: Route, budget: usize) {
        let tunnel = self.connections.get_mut(&peer).map(|connection| &mut connection.tunnel);
        if let Some(tunnel) = tunnel.filter(|tunnel| tunnel.route != from) {
            let check = tunnel.seal(&TunnelFrame::AddressCheck(self.cookies.issue(now, from.peer)));
            let check = Datagram::new(from, check.bytes);
            self.outbox.extend((check.bytes.len() <= budget).then_some(check));
        }
    }
}
