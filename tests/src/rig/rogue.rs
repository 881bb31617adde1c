//! A client that has joined properly, and then sends whatever a test tells it to.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use hitstop_clock::{Tick, WallStamp};
use hitstop_join::DisconnectReason;
use hitstop_net::{Dialer, DialerConfig, DialerEvent, Keypair, Message, Version};
use hitstop_protocol::{
    Acks, Controls, Downstream, InputMessage, JoinRequest, Piece, PieceAck, PlayerMessage, Receipt,
    Sequence, Snapshot, Upstream, VERSION, wire,
};
use hitstop_server::Server;
use hitstop_sim::{Content, rules_fingerprint};

use crate::rig::test_rig::address;

/// Between the empty inputs that keep an idle rogue's ship in the fight.
const IDLE_INTERVAL: Duration = Duration::from_millis(200);

pub struct Rogue {
    pub dialer: Dialer,
    pub address: SocketAddr,
    pub welcome: Option<Vec<u8>>,
    pub snapshots: Vec<Snapshot>,
    pub pieces: Vec<Piece>,
    /// Of all that has come unreliably.
    pub bytes_received: usize,
    pub ended: Option<DisconnectReason>,
    now: Instant,
    sequence: Sequence,
    last_steered: Option<Instant>,
}

/// For a seat in any public room.
pub fn request(name: &str) -> JoinRequest {
    JoinRequest {
        name: name.parse().unwrap(),
        room: None,
        secret: None,
        spectates: false,
        unlocks: Default::default(),
        ended_run: None,
        presses: Default::default(),
        slot: 0,
        class: Default::default(),
        content_hash: Content::built_in().hash,
        rules_fingerprint: rules_fingerprint(),
    }
}

pub fn dialer_config(request: Vec<u8>) -> DialerConfig {
    DialerConfig {
        version: Version(VERSION),
        keypair: Keypair::generate(),
        password: None,
        addresses: vec![address(7777)],
        fallback: None,
        expected_key: None,
        request,
    }
}

impl Rogue {
    pub fn new(request: &JoinRequest, address: SocketAddr, now: Instant) -> Rogue {
        Rogue {
            dialer: Dialer::new(dialer_config(wire::encode(request)), now),
            address,
            welcome: None,
            snapshots: Vec::new(),
            pieces: Vec::new(),
            bytes_received: 0,
            ended: None,
            now,
            sequence: Sequence::default(),
            last_steered: None,
        }
    }

    /// What the connection will not take is dropped.
    pub fn send(&mut self, message: Message) {
        let sent = match message {
            Message::Reliable(bytes) => self.dialer.send_reliable(&bytes),
            Message::Unreliable(bytes) => self.dialer.send_unreliable(self.now, &bytes),
        };
        sent.unwrap_or_default();
    }

    pub fn ask(&mut self, message: &PlayerMessage) {
        self.send(Message::Reliable(wire::encode(message)));
    }

    pub fn steer(&mut self, acks: Acks, from: Tick, controls: impl IntoIterator<Item = Controls>) {
        (self.sequence, self.last_steered) = (self.sequence.plus(1), Some(self.now));
        let next_step = self.snapshots.last().map(|it| it.steps.first).unwrap_or_default();
        let receipt =
            Receipt { snapshots: acks, age_millis: 0, next_step, has_gap: false, can_see: true };
        let message = InputMessage::new(self.sequence, receipt, WallStamp(0), from, controls);
        self.send(Message::Unreliable(wire::encode(&Upstream::Inputs(message))));
    }

    pub fn acknowledge(&mut self, ack: PieceAck) {
        self.send(Message::Unreliable(wire::encode(&Upstream::PieceAck(ack))));
    }

    pub fn newest_snapshot(&self) -> Snapshot {
        self.snapshots.last().unwrap().clone()
    }

    pub(crate) fn turn(&mut self, now: Instant, server: &mut Server) {
        self.now = now;
        self.dialer.update(now);
        while let Some(event) = self.dialer.poll_event() {
            match event {
                DialerEvent::Connected { welcome, .. } => self.welcome = Some(welcome),
                DialerEvent::Message(Message::Unreliable(bytes)) => {
                    self.bytes_received += bytes.len();
                    match wire::decode(&bytes).unwrap() {
                        Downstream::Snapshot(snapshot) => self.snapshots.push(snapshot),
                        Downstream::Piece(piece) => self.pieces.push(piece),
                    }
                }
                DialerEvent::Message(Message::Reliable(_)) => {}
                DialerEvent::Disconnected(reason) => self.ended = Some(reason.into()),
            }
        }
        if self.welcome.is_some() && self.last_steered.is_none_or(|it| now - it >= IDLE_INTERVAL) {
            self.steer(Acks::first(Sequence(30_000)), Tick(0), []);
        }
        while let Some(datagram) = self.dialer.poll_datagram() {
            server.handle_datagram(now, self.address, &datagram.bytes);
        }
    }
}
