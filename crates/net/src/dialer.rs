//! The client's end: one connection, and the handshake that leads to it.

use std::collections::VecDeque;
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use crate::connection::repeat::Repeat;
use crate::connection::{Connection, Received, TIMEOUT};
use crate::cookie::Cookie;
use crate::datagram::Outbox;
use crate::framing::frame::TunnelFrame;
use crate::framing::tunnel::{self, Tunnel};
use crate::handshake::noise::Initiator;
use crate::handshake::wire::{self, HandshakeStep, Header, Token};
use crate::identity::random_bytes;
use crate::{
    CloseReason, Datagram, Fingerprint, Keypair, MAX_DATAGRAM, MAX_GREETING, Message, Password,
    PublicKey, SendError, Version,
};

/// How long to wait for any answer at all.
const UNREACHABLE_AFTER: Duration = Duration::from_secs(4);

/// How long the addresses have to answer before the fallback is tried too.
const HEAD_START: Duration = Duration::from_millis(200);
/// What the fallback is given beyond [`UNREACHABLE_AFTER`], since it may have to connect first.
const FALLBACK_SETUP: Duration = Duration::from_secs(2);
/// Three missed keepalives. After this silence, datagrams go by both the address and the fallback.
const FAILOVER_AFTER: Duration = Duration::from_millis(750);

/// Addresses may come from a stranger, who must not be able to turn a client into a flood.
pub(crate) const MAX_ADDRESSES: usize = 16;

#[derive(Clone, Debug)]
pub struct DialerConfig {
    pub version: Version,
    pub keypair: Keypair,
    /// Used only after the server has proved that it holds `expected_key`.
    pub password: Option<Password>,
    /// The first 16 are tried together, and the first to answer wins.
    pub addresses: Vec<SocketAddr>,
    /// A costlier way to the same server, such as a relay. It is used if no address answers soon, or
    /// if the one that did falls silent.
    pub fallback: Option<SocketAddr>,
    /// With `None`, any server key is accepted.
    pub expected_key: Option<Fingerprint>,
    /// The join request, of at most [`MAX_GREETING`] bytes.
    pub request: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DialerEvent {
    /// Comes once, before any message.
    Connected {
        server_key: PublicKey,
        welcome: Vec<u8>,
    },
    Message(Message),
    /// The last event, unless [`Dialer::disconnect`] ended the connection.
    Disconnected(CloseReason),
}

/// One hello that was sent. Each has its own token, so an answer tells which address it came by and
/// how long it took, however many were lost.
#[derive(Clone, Copy)]
struct Hello {
    token: Token,
    address: SocketAddr,
    sent: Instant,
}

enum DialerStage {
    /// No address has answered yet.
    Calling {
        hellos: Vec<Hello>,
        deadline: Instant,
    },
    /// Waits for the server's key.
    Initiating {
        hello: Hello,
        cookie: Cookie,
        noise: Box<Initiator>,
        deadline: Instant,
        was_throttled: bool,
    },
    /// Has the keys. `finish` repeats until the verdict comes.
    Keyed {
        connection: Box<Connection>,
        finish: Datagram,
        server_key: PublicKey,
    },
    Ended,
}

/// The client's end. See the [crate documentation](crate) for the order of calls.
pub struct Dialer {
    config: DialerConfig,
    stage: DialerStage,
    repeat: Repeat,
    started: Instant,
    round_trip: Option<Duration>,
    /// The one of `config.addresses` that answered, and whether datagrams need to go both ways now.
    answered: Option<SocketAddr>,
    is_failing_over: bool,
    /// Why an address was given up while the fallback was still to be heard.
    refusal: Option<CloseReason>,
    /// The copy of the datagram last polled that goes the other way.
    copy: Option<Datagram>,
    events: VecDeque<DialerEvent>,
    outbox: Outbox,
}

impl Dialer {
    /// Starts to connect. The first datagrams can be polled at once.
    pub fn new(config: DialerConfig, now: Instant) -> Self {
        let setup = config.fallback.map_or(Duration::ZERO, |_| FALLBACK_SETUP);
        let deadline = now + UNREACHABLE_AFTER + setup;
        let mut dialer = Self {
            config,
            stage: DialerStage::Calling { hellos: Vec::new(), deadline },
            repeat: Repeat::after(now),
            started: now,
            round_trip: None,
            answered: None,
            is_failing_over: false,
            refusal: None,
            copy: None,
            events: VecDeque::new(),
            outbox: Outbox::new(),
        };
        if dialer.config.request.len() > MAX_GREETING {
            dialer.fail(CloseReason::GreetingTooLarge);
        }
        dialer.send_step(now);
        dialer
    }

    /// Takes any datagram. One that is not understood or not authentic changes nothing.
    ///
    /// The source only tells whether it came by the fallback. It proves nothing, and a server with
    /// several addresses may answer from another than the one dialled.
    pub fn handle_datagram(&mut self, now: Instant, from: SocketAddr, bytes: &[u8]) {
        if bytes.len() > MAX_DATAGRAM {
            return;
        }
        if tunnel::connection_id(bytes).is_some() {
            self.handle_sealed(now, from, bytes);
        } else if let Some((header, Some(step))) = wire::decode(bytes) {
            self.handle_handshake(now, header, step);
        }
    }

    /// Sends queued reliable messages, and runs the timers for resends, keepalives and timeouts.
    pub fn update(&mut self, now: Instant) {
        match &mut self.stage {
            DialerStage::Calling { deadline, .. } if now >= *deadline => {
                let reason = self.refusal.take().unwrap_or(CloseReason::Unreachable);
                self.fail(reason);
            }
            DialerStage::Initiating { deadline, was_throttled: true, .. } if now >= *deadline => {
                self.fail(CloseReason::Throttled);
            }
            DialerStage::Initiating { deadline, .. } if now >= *deadline => {
                self.fail(CloseReason::TimedOut);
            }
            DialerStage::Keyed { connection, .. } => {
                self.is_failing_over = now - connection.last_heard() >= FAILOVER_AFTER;
                let ended = connection.update(now, &mut self.outbox);
                self.events.extend(ended.map(DialerEvent::Disconnected));
            }
            _ => {}
        }
        if self.repeat.fire(now) {
            self.send_step(now);
        }
    }

    pub fn poll_event(&mut self) -> Option<DialerEvent> {
        self.events.pop_front()
    }

    pub fn poll_datagram(&mut self) -> Option<Datagram> {
        self.copy.take().or_else(|| {
            let datagram = self.outbox.pop_front()?;
            let ways = self.answered.zip(self.config.fallback).filter(|_| self.is_failing_over);
            self.copy = ways.map(|(address, fallback)| {
                let other = if datagram.peer == fallback { address } else { fallback };
                Datagram::new(other, datagram.bytes.clone())
            });
            Some(datagram)
        })
    }

    /// Makes exactly one datagram, [`DATAGRAM_OVERHEAD`](crate::DATAGRAM_OVERHEAD) bytes longer.
    pub fn send_unreliable(&mut self, now: Instant, bytes: &[u8]) -> Result<(), SendError> {
        let DialerStage::Keyed { connection, .. } = &mut self.stage else {
            return Err(SendError::NotConnected);
        };
        connection.send_unreliable(now, bytes, &mut self.outbox)
    }

    /// Queues a message for [`Self::update`] to send. It arrives exactly once, in order.
    pub fn send_reliable(&mut self, bytes: &[u8]) -> Result<(), SendError> {
        let DialerStage::Keyed { connection, .. } = &mut self.stage else {
            return Err(SendError::NotConnected);
        };
        connection.send_reliable(bytes)
    }

    /// Leaves, and raises no event. The first goodbyes can be polled at once.
    pub fn disconnect(&mut self, now: Instant) {
        match &mut self.stage {
            DialerStage::Keyed { connection, .. } => {
                connection.close(now, CloseReason::Left, &mut self.outbox);
            }
            _ => self.stage = DialerStage::Ended,
        }
    }

    /// Known once the server has proved that it holds it, which is before any request is polled.
    pub fn server_key(&self) -> Option<PublicKey> {
        if let DialerStage::Keyed { server_key, .. } = self.stage { Some(server_key) } else { None }
    }

    /// The round trip of the first hello that was answered.
    pub fn handshake_round_trip(&self) -> Option<Duration> {
        self.round_trip
    }

    /// Sends the current step of the handshake, if there still is one.
    fn send_step(&mut self, now: Instant) {
        let version = self.config.version;
        self.repeat = Repeat::after(now);
        match &mut self.stage {
            DialerStage::Calling { hellos, .. } => {
                let fallback = self.config.fallback.filter(|_| now >= self.started + HEAD_START);
                for &address in self.config.addresses.iter().take(MAX_ADDRESSES).chain(&fallback) {
                    let token = random_bytes();
                    hellos.push(Hello { token, address, sent: now });
                    let bytes = Header { version, token }.encode(&HandshakeStep::Hello);
                    self.outbox.push_back(Datagram::new(address, bytes));
                }
            }
            DialerStage::Initiating { hello, cookie, noise, .. } => {
                let step = HandshakeStep::Initiate(*cookie, noise.initiation);
                let bytes = Header { version, token: hello.token }.encode(&step);
                self.outbox.push_back(Datagram::new(hello.address, bytes));
            }
            DialerStage::Keyed { connection, finish, .. } if connection.is_pending() => {
                self.outbox.push_back(finish.clone());
            }
            DialerStage::Keyed { .. } | DialerStage::Ended => {}
        }
    }

    fn handle_handshake(&mut self, now: Instant, header: Header, step: HandshakeStep) {
        let hellos = match &self.stage {
            DialerStage::Calling { hellos, .. } => hellos,
            DialerStage::Initiating { hello, .. } => std::slice::from_ref(hello),
            DialerStage::Keyed { .. } | DialerStage::Ended => return,
        };
        let Some(&hello) = hellos.iter().find(|hello| hello.token == header.token) else { return };

        let (client, server) = (self.config.version, header.version);
        match step {
            HandshakeStep::WrongVersion if client != server => {
                self.give_up_on(hello.address, CloseReason::VersionMismatch { client, server });
            }
            HandshakeStep::Challenge(cookie) if client == server => {
                self.handle_challenge(now, hello, cookie)
            }
            HandshakeStep::Response(response) if client == server => {
                self.handle_response(now, response)
            }
            // The limit may ease before the deadline, so the step goes on repeating.
            HandshakeStep::Throttled => {
                if let DialerStage::Initiating { was_throttled, .. } = &mut self.stage {
                    *was_throttled = true;
                }
            }
            _ => {}
        }
    }

    fn handle_challenge(&mut self, now: Instant, hello: Hello, cookie: Cookie) {
        // The server found our cookie stale or damaged. The next repeat carries the new one.
        if let DialerStage::Initiating { cookie: held, .. } = &mut self.stage {
            *held = cookie;
            return;
        }
        self.round_trip = Some(now.duration_since(hello.sent));
        self.answered = Some(hello.address).filter(|&it| Some(it) != self.config.fallback);
        let noise = Box::new(Initiator::new(self.config.version, &self.config.keypair));
        let deadline = now + TIMEOUT;
        self.stage =
            DialerStage::Initiating { hello, cookie, noise, deadline, was_throttled: false };
        self.send_step(now);
    }

    fn handle_response(&mut self, now: Instant, response: &[u8]) {
        let DialerStage::Initiating { noise, hello, .. } = &mut self.stage else { return };
        let address = hello.address;
        let Some((id, server_key)) = noise.read_response(response) else { return };
        let found = server_key.fingerprint();
        if let Some(expected) = self.config.expected_key.filter(|&expected| expected != found) {
            return self.give_up_on(address, CloseReason::KeyChanged { expected, found });
        }

        if let DialerStage::Initiating { hello, noise, .. } =
            std::mem::replace(&mut self.stage, DialerStage::Ended)
        {
            let (finish, keys) = noise.finish(self.config.password.as_ref(), &self.config.request);
            let header = Header { version: self.config.version, token: hello.token };
            let finish =
                Datagram::new(hello.address, header.encode(&HandshakeStep::Finish(id, &finish)));
            let connection =
                Box::new(Connection::new(now, Tunnel::new(id, hello.address.into(), keys)));
            self.stage = DialerStage::Keyed { connection, finish, server_key };
            self.send_step(now);
        }
    }

    fn handle_sealed(&mut self, now: Instant, from: SocketAddr, bytes: &[u8]) {
        let DialerStage::Keyed { connection, server_key, .. } = &mut self.stage else { return };
        let received = connection.receive(now, bytes, &mut self.outbox);
        // The way that ends a silence is kept, and the server follows. If each followed the other, they
        // would never settle.
        let way = self.config.fallback.filter(|&it| it == from).or(self.answered);
        if let (Some(_), Some(way), true) = (&received, way, self.is_failing_over) {
            (connection.tunnel.route, self.is_failing_over) = (way.into(), false);
        }
        match received {
            Some(Received::Messages(messages)) => {
                self.events.extend(messages.into_iter().map(DialerEvent::Message));
            }
            Some(Received::Welcome(welcome)) if connection.is_pending() => {
                connection.confirm_welcome(now, &mut self.outbox);
                self.events.push_back(DialerEvent::Connected { server_key: *server_key, welcome });
            }
            Some(Received::AddressCheck(cookie)) => {
                self.outbox.push_back(connection.tunnel.seal(&TunnelFrame::AddressCheck(cookie)));
            }
            Some(Received::Ended(reason)) => {
                self.events.push_back(DialerEvent::Disconnected(reason))
            }
            Some(Received::Welcome(_)) | None => {}
        }
    }

    /// A private address may belong to another server in the client's own network, so only the
    /// fallback's answer is final.
    fn give_up_on(&mut self, address: SocketAddr, reason: CloseReason) {
        if self.config.fallback.is_none_or(|fallback| fallback == address) {
            return self.fail(reason);
        }
        self.config.addresses.retain(|&it| it != address);
        let deadline = self.started + UNREACHABLE_AFTER + FALLBACK_SETUP;
        self.stage = DialerStage::Calling { hellos: Vec::new(), deadline };
        self.refusal = Some(reason);
    }

    /// Gives up before there are keys to say goodbye with.
    fn fail(&mut self, reason: CloseReason) {
        self.stage = DialerStage::Ended;
        self.events.push_back(DialerEvent::Disconnected(reason));
    }
}
