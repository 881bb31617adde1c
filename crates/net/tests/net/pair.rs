//! A listener and a dialer, joined by a conditioned link on a virtual clock.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use hitstop_net::*;

pub const VERSION: Version = Version(7);
pub const REQUEST: &[u8] = b"a pilot asks to join";
pub const WELCOME: &[u8] = b"the server says welcome";

pub fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// An address from the range kept for documentation. Nothing is ever sent to it.
pub fn address(host: u8) -> SocketAddr {
    SocketAddr::from(([192, 0, 2, host], 7777))
}

/// The server and the client as they see each other by the fallback.
pub fn fallback() -> SocketAddr {
    bridged_address([1; 7], 1)
}

pub fn clean() -> LinkConditions {
    LinkConditions { round_trip: ms(60), ..LinkConditions::default() }
}

pub fn rough() -> LinkConditions {
    LinkConditions { round_trip: ms(150), jitter: ms(40), loss: 0.2, duplicate: 0.1 }
}

pub fn dead() -> LinkConditions {
    LinkConditions { loss: 1.0, ..clean() }
}

pub fn configs() -> (ListenerConfig, DialerConfig) {
    let listener =
        ListenerConfig { version: VERSION, keypair: Keypair::generate(), password: None };
    let dialer = DialerConfig {
        version: VERSION,
        keypair: Keypair::generate(),
        password: None,
        addresses: vec![address(1)],
        fallback: None,
        expected_key: None,
        request: REQUEST.to_vec(),
    };
    (listener, dialer)
}

/// What one end has sent and been told.
#[derive(Default)]
pub struct Log {
    pub sent: Vec<Datagram>,
    pub reliable: Vec<Vec<u8>>,
    pub unreliable: Vec<Vec<u8>>,
    pub ended: Option<CloseReason>,
}

impl Log {
    fn message(&mut self, message: Message) {
        assert_eq!(self.ended, None, "a message came after the end");
        match message {
            Message::Reliable(bytes) => self.reliable.push(bytes),
            Message::Unreliable(bytes) => self.unreliable.push(bytes),
        }
    }

    fn end(&mut self, reason: CloseReason) {
        assert_eq!(self.ended.replace(reason), None, "it ended twice");
    }

    fn send(&mut self, datagram: &Datagram) {
        assert!(datagram.bytes.len() <= MAX_DATAGRAM);
        self.sent.push(datagram.clone());
    }
}

pub struct Pair {
    pub now: Instant,
    pub listener: Listener,
    pub dialer: Dialer,
    pub up: Conditioner,
    pub down: Conditioner,
    pub client_address: SocketAddr,
    /// Whether datagrams get through at the server's address. By the fallback they always do.
    pub is_address_open: bool,
    /// How the server answers a join request; `None` for not at all.
    pub verdict: Option<Result<Vec<u8>, CloseReason>>,
    pub requests: Vec<(PeerId, PublicKey, SocketAddr, Vec<u8>)>,
    /// Where the server last said that the client is.
    pub known_address: Option<SocketAddr>,
    pub connected: Option<(PublicKey, Vec<u8>)>,
    pub server: Log,
    pub client: Log,
}

impl Pair {
    pub fn new(configs: (ListenerConfig, DialerConfig), link: LinkConditions, seed: u64) -> Self {
        let now = Instant::now();
        Self {
            now,
            listener: Listener::new(configs.0, now),
            dialer: Dialer::new(configs.1, now),
            up: Conditioner::new(link, seed),
            down: Conditioner::new(link, !seed),
            client_address: address(2),
            is_address_open: true,
            verdict: Some(Ok(WELCOME.to_vec())),
            requests: Vec::new(),
            known_address: None,
            connected: None,
            server: Log::default(),
            client: Log::default(),
        }
    }

    /// A pair whose handshake is over, with empty logs.
    pub fn connected(link: LinkConditions, seed: u64) -> Self {
        let mut pair = Self::new(configs(), clean(), seed);
        assert_eq!(pair.join(), Ok(()));
        pair.run(ms(100));
        pair.set_link(link);
        (pair.server, pair.client) = Default::default();
        pair
    }

    pub fn peer(&self) -> PeerId {
        self.requests[0].0
    }

    pub fn set_link(&mut self, link: LinkConditions) {
        self.up.set_conditions(link);
        self.down.set_conditions(link);
    }

    pub fn join(&mut self) -> Result<(), CloseReason> {
        self.run_until(|pair| pair.connected.is_some() || pair.client.ended.is_some());
        self.client.ended.clone().map_or(Ok(()), Err)
    }

    pub fn run(&mut self, duration: Duration) {
        (0..duration.as_millis()).for_each(|_| self.step());
    }

    /// Runs with a game's traffic: about 60 datagrams a second up, and 30 down.
    pub fn play(&mut self, duration: Duration) {
        for millisecond in 0..duration.as_millis() {
            if millisecond % 16 == 0 {
                self.dialer.send_unreliable(self.now, b"input").unwrap();
            }
            if millisecond % 33 == 0 {
                self.listener.peers.send_unreliable(self.now, self.peer(), b"snapshot").unwrap();
            }
            self.step();
        }
    }

    /// Returns how long it took.
    pub fn run_until(&mut self, done: impl Fn(&Self) -> bool) -> Duration {
        let start = self.now;
        while !done(self) {
            assert!(self.now - start < Duration::from_secs(120), "it never happened");
            self.step();
        }
        self.now - start
    }

    /// One millisecond.
    pub fn step(&mut self) {
        self.transmit();
        self.now += ms(1);
        while let Some(datagram) = self.up.pop(self.now) {
            if datagram.peer == fallback() {
                self.listener.handle_datagram(self.now, fallback(), &datagram.bytes);
            } else if datagram.peer == address(1) && self.is_address_open {
                self.listener.handle_datagram(self.now, self.client_address, &datagram.bytes);
            }
        }
        while let Some(datagram) = self.down.pop(self.now) {
            if datagram.peer == fallback() {
                self.dialer.handle_datagram(self.now, fallback(), &datagram.bytes);
            } else if datagram.peer == self.client_address && self.is_address_open {
                self.dialer.handle_datagram(self.now, address(1), &datagram.bytes);
            }
        }
        self.listener.update(self.now);
        self.dialer.update(self.now);
        self.handle_events();
        self.transmit();
    }

    fn transmit(&mut self) {
        while let Some(datagram) = self.dialer.poll_datagram() {
            self.client.send(&datagram);
            self.up.push(self.now, datagram);
        }
        while let Some(datagram) = self.listener.poll_datagram() {
            self.server.send(&datagram);
            self.down.push(self.now, datagram);
        }
    }

    fn handle_events(&mut self) {
        while let Some(event) = self.listener.poll_event() {
            match event {
                ListenerEvent::JoinRequest { peer, key, address, request } => {
                    self.requests.push((peer, key, address, request));
                    self.known_address = Some(address);
                    match self.verdict.clone() {
                        Some(Ok(welcome)) => self.listener.peers.accept(self.now, peer, &welcome),
                        Some(Err(reason)) => self.listener.peers.disconnect(self.now, peer, reason),
                        None => {}
                    }
                }
                ListenerEvent::Message { message, .. } => self.server.message(message),
                ListenerEvent::Moved { address, .. } => self.known_address = Some(address),
                ListenerEvent::Disconnected { reason, .. } => self.server.end(reason),
            }
        }
        while let Some(event) = self.dialer.poll_event() {
            match event {
                DialerEvent::Connected { server_key, welcome } => {
                    assert_eq!(self.connected.replace((server_key, welcome)), None);
                }
                DialerEvent::Message(message) => {
                    assert!(self.connected.is_some(), "a message came before the welcome");
                    self.client.message(message);
                }
                DialerEvent::Disconnected(reason) => self.client.end(reason),
            }
        }
    }
}
