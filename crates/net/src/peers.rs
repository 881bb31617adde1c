//! The server's connections, from the end of each one's handshake.

use std::collections::{BTreeMap, HashMap, VecDeque};
use std::fmt;
use std::net::SocketAddr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use crate::connection::{Connection, Received};
use crate::cookie::CookieJar;
use crate::datagram::Outbox;
use crate::framing::frame::TunnelFrame;
use crate::framing::tunnel::{self, ConnectionId};
use crate::handshake::wire::{self, HandshakeStep};
use crate::{
    CloseReason, Datagram, MAX_DATAGRAM, MAX_GREETING, Message, PublicKey, Route, SendError,
};

/// Names one connection. A later one has a greater id, and none is reused in a process.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PeerId(u64);

impl PeerId {
    pub(crate) fn next() -> Self {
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
    /// [`Peers::accept`] or [`Peers::disconnect`] within ten seconds.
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
    /// Its traffic now goes to another address.
    Moved {
        peer: PeerId,
        address: SocketAddr,
    },
    /// The last event of an accepted peer, unless [`Peers::disconnect`] ended it.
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
pub(crate) enum Dropped {
    TooLarge,
    Malformed,
    /// A step that this end does not take, or not now.
    Unexpected,
    HandshakeRefused,
    UnknownConnection,
    /// Its connection has had more than its share.
    TooMany,
    /// Forged, replayed, too early or too late.
    NotAuthentic,
}

/// The connection that a datagram claims to belong to: a sealed one, or a repeat of a handshake's end.
pub(crate) fn connection_of(datagram: &[u8]) -> Option<ConnectionId> {
    tunnel::connection_id(datagram).or_else(|| match wire::decode(datagram)? {
        (_, Some(HandshakeStep::Finish(id, _))) => Some(id),
        _ => None,
    })
}

/// A connection on its way from a [`Listener`](crate::Listener) to another thread's [`Peers`].
pub struct HandedOver(pub(crate) PeerId, pub(crate) Box<Connection>);

/// Some of a server's connections. Its calls are those of a [`Listener`](crate::Listener), which has one.
/// A server with many threads gives each its own, so that they encrypt side by side.
pub struct Peers {
    cookies: CookieJar,
    /// Ordered, because the order of events and datagrams follows from it.
    connections: BTreeMap<PeerId, Box<Connection>>,
    ids: HashMap<ConnectionId, PeerId>,
    pub(crate) events: VecDeque<ListenerEvent>,
    pub(crate) outbox: Outbox,
    pub(crate) tally: ListenerTally,
}

impl Peers {
    pub fn new(now: Instant) -> Peers {
        Peers {
            cookies: CookieJar::new(now),
            connections: BTreeMap::new(),
            ids: HashMap::new(),
            events: VecDeque::new(),
            outbox: Outbox::new(),
            tally: ListenerTally::default(),
        }
    }

    pub fn adopt(&mut self, HandedOver(peer, connection): HandedOver) {
        self.ids.insert(connection.tunnel.id, peer);
        self.connections.insert(peer, connection);
    }

    pub(crate) fn remove(&mut self, peer: PeerId) -> Option<HandedOver> {
        let connection = self.connections.remove(&peer)?;
        self.ids.remove(&connection.tunnel.id);
        Some(HandedOver(peer, connection))
    }

    pub(crate) fn holds(&self, id: &ConnectionId) -> bool {
        self.ids.contains_key(id)
    }

    /// Whether it has no timer to run.
    pub fn is_empty(&self) -> bool {
        self.connections.is_empty()
    }

    pub fn tally(&self) -> ListenerTally {
        self.tally
    }

    /// Takes any datagram. One that is not understood or not authentic changes nothing.
    pub fn handle_datagram(&mut self, now: Instant, from: Route, bytes: &[u8]) {
        let taken = match connection_of(bytes) {
            _ if bytes.len() > MAX_DATAGRAM => Err(Dropped::TooLarge),
            Some(id) if tunnel::connection_id(bytes).is_some() => {
                self.handle_sealed(now, from, id, bytes)
            }
            Some(id) => self.handle_repeated_finish(now, from, id, bytes.len()),
            None => Err(Dropped::Malformed),
        };
        self.count(from, bytes, taken);
    }

    pub(crate) fn count(&mut self, from: Route, bytes: &[u8], taken: Result<(), Dropped>) {
        self.tally.bytes_received += bytes.len() as u64;
        if let Err(cause) = taken {
            self.tally.refused_datagrams += 1;
            tracing::trace!(from = %from.peer, ?cause, "datagram dropped");
        }
    }

    /// Sends queued reliable messages, and runs the timers for resends, keepalives and timeouts.
    /// `forget` is told of each connection that has nothing more to say, and is dropped.
    pub fn update(&mut self, now: Instant, mut forget: impl FnMut(PeerId)) {
        self.connections.retain(|&peer, connection| {
            self.events.extend(run_timers(now, peer, connection, &mut self.outbox));
            if connection.is_closed() {
                self.ids.remove(&connection.tunnel.id);
                forget(peer);
            }
            !connection.is_closed()
        });
    }

    /// The same for one peer, so that its reliable messages need not wait for the next update.
    pub fn flush(&mut self, now: Instant, peer: PeerId) {
        let connection = self.connections.get_mut(&peer);
        self.events.extend(connection.and_then(|it| run_timers(now, peer, it, &mut self.outbox)));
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
            | ListenerEvent::Moved { peer: subject, .. }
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

    /// The address may have changed while the welcome was on its way.
    fn handle_repeated_finish(
        &mut self,
        now: Instant,
        from: Route,
        id: ConnectionId,
        length: usize,
    ) -> Result<(), Dropped> {
        let peer = *self.ids.get(&id).ok_or(Dropped::UnknownConnection)?;
        let connection = self.connections.get(&peer);
        connection.filter(|it| it.is_welcome_unconfirmed()).ok_or(Dropped::Unexpected)?;
        self.check_address(now, peer, from, length);
        Ok(())
    }

    fn handle_sealed(
        &mut self,
        now: Instant,
        from: Route,
        id: ConnectionId,
        bytes: &[u8],
    ) -> Result<(), Dropped> {
        let peer = *self.ids.get(&id).ok_or(Dropped::UnknownConnection)?;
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
                self.events.push_back(ListenerEvent::Moved { peer, address: from.peer });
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

fn run_timers(
    now: Instant,
    peer: PeerId,
    connection: &mut Connection,
    outbox: &mut Outbox,
) -> Option<ListenerEvent> {
    let was_open = connection.is_open();
    let reason = connection.update(now, outbox).filter(|_| was_open)?;
    Some(ListenerEvent::Disconnected { peer, reason })
}
