//! The server's end: many connections behind one address.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::time::Instant;

use ipnet::IpNet;

use crate::connection::Connection;
use crate::cookie::CookieJar;
use crate::framing::tunnel::{ConnectionId, Tunnel};
use crate::handshake::noise::JoinAttempt;
use crate::handshake::pending::{HandshakeAnswer, PendingHandshakes};
use crate::handshake::wire::{self, HandshakeStep, Header};
use crate::peers::{Dropped, connection_of};
use crate::{
    CloseReason, Datagram, HandedOver, ListenerConfig, ListenerEvent, MAX_DATAGRAM, Password,
    PeerId, Peers, Rate, RateLimiter, Route, ServerStatus,
};

/// The limit on what is passed on for one connection, so that its peer cannot keep another thread busy.
const PASSED_ON: Rate = Rate { per_second: 2000, burst: 2000 };

struct Elsewhere {
    owner: usize,
    address: SocketAddr,
    from_address: RateLimiter,
    /// Apart, so that someone who has seen the connection's id cannot use up the peer's share.
    from_others: RateLimiter,
}

impl Elsewhere {
    fn admits(&mut self, now: Instant, from: SocketAddr) -> bool {
        if from == self.address { self.from_address.take(now) } else { self.from_others.take(now) }
    }
}

/// The server's end. See the [crate documentation](crate) for the order of calls.
pub struct Listener {
    config: ListenerConfig,
    cookies: CookieJar,
    pending: PendingHandshakes,
    /// The connections that have not been handed over.
    pub peers: Peers,
    handed_over: HashMap<ConnectionId, Elsewhere>,
    handed_over_ids: HashMap<PeerId, ConnectionId>,
    /// The answer to a query, encoded.
    status: Option<Vec<u8>>,
}

impl Listener {
    pub fn new(config: ListenerConfig, now: Instant) -> Self {
        Self {
            config,
            cookies: CookieJar::new(now),
            pending: PendingHandshakes::default(),
            peers: Peers::new(now),
            handed_over: HashMap::new(),
            handed_over_ids: HashMap::new(),
            status: None,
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

    /// Takes out a connection, for the [`Peers`] of another thread to adopt. `owner` is the caller's number
    /// for that thread.
    pub fn hand_over(&mut self, peer: PeerId, owner: usize) -> Option<HandedOver> {
        let connection = self.peers.remove(peer)?;
        let id = connection.1.tunnel.id;
        let address = connection.1.tunnel.route.peer;
        let [from_address, from_others] = [PASSED_ON; 2].map(RateLimiter::new);
        self.handed_over.insert(id, Elsewhere { owner, address, from_address, from_others });
        self.handed_over_ids.insert(peer, id);
        Some(connection)
    }

    /// For a connection that was handed over, and whose owner has had a [`ListenerEvent::Moved`].
    pub fn note_move(&mut self, peer: PeerId, address: SocketAddr) {
        let elsewhere = self.handed_over_ids.get(&peer).and_then(|id| self.handed_over.get_mut(id));
        elsewhere.into_iter().for_each(|it| it.address = address);
    }

    /// For a connection that was handed over, and that its owner has since dropped.
    pub fn forget(&mut self, peer: PeerId) {
        self.handed_over_ids.remove(&peer).and_then(|id| self.handed_over.remove(&id));
    }

    /// Takes any datagram. One that is not understood or not authentic changes nothing. For one that
    /// belongs to a connection that was handed over, it returns the owner to pass it to.
    pub fn handle_datagram(
        &mut self,
        now: Instant,
        from: impl Into<Route>,
        bytes: &[u8],
    ) -> Option<usize> {
        let (from, id) = (from.into(), connection_of(bytes));
        let taken = match id.and_then(|id| self.handed_over.get_mut(&id)) {
            _ if bytes.len() > MAX_DATAGRAM => Err(Dropped::TooLarge),
            Some(elsewhere) => match elsewhere.admits(now, from.peer) {
                true => return Some(elsewhere.owner),
                false => Err(Dropped::TooMany),
            },
            None if id.is_some_and(|id| self.peers.holds(&id)) => {
                self.peers.handle_datagram(now, from, bytes);
                return None;
            }
            None => wire::decode(bytes)
                .ok_or(Dropped::Malformed)
                .and_then(|(header, step)| self.handle_handshake(now, from, header, step)),
        };
        self.peers.count(from, bytes, taken);
        None
    }

    /// Sends queued reliable messages, and runs the timers for resends, keepalives and timeouts.
    pub fn update(&mut self, now: Instant) {
        self.pending.expire(now);
        self.peers.update(now, drop);
    }

    pub fn poll_event(&mut self) -> Option<ListenerEvent> {
        self.peers.poll_event()
    }

    pub fn poll_datagram(&mut self) -> Option<Datagram> {
        self.peers.poll_datagram()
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
                let in_use =
                    |id: &ConnectionId| self.peers.holds(id) || self.handed_over.contains_key(id);
                let answer = self.pending.respond(now, &self.config, from.peer, initiation, in_use);
                match answer.ok_or(Dropped::HandshakeRefused)? {
                    HandshakeAnswer::Response(response) => {
                        ours.encode(&HandshakeStep::Response(&response))
                    }
                    HandshakeAnswer::Throttled => {
                        self.peers.tally.refused_datagrams += 1;
                        ours.encode(&HandshakeStep::Throttled)
                    }
                }
            }
            Some(HandshakeStep::Hello | HandshakeStep::Initiate(..)) => {
                ours.encode(&HandshakeStep::Challenge(self.cookies.issue(now, from.peer)))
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
        self.peers.outbox.push_back(Datagram::new(from, bytes));
        Ok(())
    }

    fn handle_attempt(&mut self, now: Instant, tunnel: Tunnel, attempt: JoinAttempt) {
        let (peer, key, address) = (PeerId::next(), attempt.key, tunnel.route.peer);

        let mut connection = Connection::new(now, tunnel);
        match attempt.request {
            Ok(request) => {
                self.peers.events.push_back(ListenerEvent::JoinRequest {
                    peer,
                    key,
                    address,
                    request,
                });
            }
            Err(reason) => {
                if reason == CloseReason::WrongPassword {
                    tracing::warn!(%address, key = %key.fingerprint(), "wrong password");
                } else {
                    tracing::info!(%address, key = %key.fingerprint(), ?reason, "join refused");
                }
                connection.close(now, reason, &mut self.peers.outbox);
            }
        }
        self.peers.adopt(HandedOver(peer, Box::new(connection)));
    }
}
