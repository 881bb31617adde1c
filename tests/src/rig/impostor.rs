//! A server that lets a real client in, and then sends it whatever a test tells it to.

use std::io::Read;
use std::time::{Duration, Instant};

use flate2::Compression;
use flate2::read::DeflateEncoder;
use hitstop_join::DisconnectReason;
use hitstop_net::{Keypair, Listener, ListenerConfig, ListenerEvent, Message, PeerId, Version};
use hitstop_predict::{Client, ClientConfig, ClientEvent, SimulationLevel};
use hitstop_protocol::state::Scene;
use hitstop_protocol::{
    Angle, Controls, Downstream, Drive, GameMode, Piece, Snapshot, Step, StepNumber, Steps,
    VERSION, wire,
};

use crate::rig::rogue::request;
use crate::rig::test_rig::{TestRig, address, guest};

const FRAME: Duration = Duration::from_millis(33);
const PIECE_BYTES: usize = 1000;

pub struct Impostor {
    pub client: Client,
    /// What the client would draw.
    pub picture: Scene,
    /// Of the last frame.
    pub events: Vec<ClientEvent>,
    pub ended: Option<DisconnectReason>,
    listener: Listener,
    welcome: Vec<u8>,
    peer: Option<PeerId>,
    now: Instant,
}

/// What a real server sends to one who joins a fight, to forge other things from.
pub struct Greeting {
    pub welcome: Vec<u8>,
    /// As [`Sim::save`](hitstop_sim::Sim::save) wrote it.
    pub world: Vec<u8>,
    /// Each with only the steps that follow the last one's, numbered from 0.
    pub snapshots: Vec<Snapshot>,
}

pub fn honest_greeting() -> Greeting {
    let mut rig = TestRig::new(|settings| settings.mode = GameMode::Run);
    rig.add_rogue(&request("Ada"));
    rig.add_rogue(&request("Bo"));
    rig.run(12.0);
    let rogue = &mut rig.rogues[0];
    let (welcome, mut last) = (rogue.welcome.take().unwrap(), rogue.newest_snapshot());
    last.signals.events.clear();
    let (world, mut next_step) = (rig.sim().save(), StepNumber(0));
    last.clock.tick = rig.sim().tick();
    let snapshots = (0..24).map(|_| {
        let steer =
            Step::Steer(hitstop_protocol::ShipId(1), Drive::Fly(Angle::from(last.sequence.0)));
        last.steps = encode_steps(next_step, &[steer, Step::Tick, Step::Tick]);
        (last.sequence, last.clock.tick, next_step) =
            (last.sequence.plus(1), last.clock.tick + 2, next_step.plus(3));
        last.clone()
    });
    Greeting { welcome, world, snapshots: snapshots.collect() }
}

pub fn encode_steps(first: StepNumber, steps: &[Step]) -> Steps {
    Steps { first, is_too_late: false, bytes: steps.iter().flat_map(wire::encode).collect() }
}

impl Impostor {
    pub fn new(welcome: &[u8]) -> Impostor {
        let (now, keypair) = (Instant::now(), Keypair::generate());
        let config = ListenerConfig { version: Version(VERSION), keypair, password: None };
        let mut impostor = Impostor {
            client: Client::new(
                ClientConfig { simulation: SimulationLevel::Picture, ..guest("Ada") },
                now,
            ),
            picture: Scene::default(),
            events: Vec::new(),
            ended: None,
            listener: Listener::new(config, now),
            welcome: welcome.to_vec(),
            peer: None,
            now,
        };
        (0..5).for_each(|_| impostor.frame());
        impostor
    }

    /// What the connection will not take is dropped.
    pub fn send(&mut self, message: Message) {
        let peer = self.peer.unwrap();
        let sent = match message {
            Message::Reliable(bytes) => self.listener.peers.send_reliable(peer, &bytes),
            Message::Unreliable(bytes) => {
                self.listener.peers.send_unreliable(self.now, peer, &bytes)
            }
        };
        sent.unwrap_or_default();
    }

    pub fn send_downstream(&mut self, message: &Downstream) {
        self.send(Message::Unreliable(wire::encode(message)));
    }

    /// Sends a connection's first full snapshot, whose next step is number 0.
    pub fn send_world(&mut self, world: &[u8]) {
        let mut deflated = Vec::new();
        DeflateEncoder::new(world, Compression::fast()).read_to_end(&mut deflated).unwrap();
        let count = deflated.chunks(PIECE_BYTES).len() as u16;
        for (index, bytes) in (0..).zip(deflated.chunks(PIECE_BYTES)) {
            let piece = Piece {
                transfer: 0,
                next_step: StepNumber(0),
                index,
                count,
                bytes: bytes.to_vec(),
            };
            self.send_downstream(&Downstream::Piece(piece));
        }
    }

    /// Delivers what was sent, and runs the client for a thirtieth of a second.
    pub fn frame(&mut self) {
        self.now += FRAME;
        self.listener.update(self.now);
        while let Some(datagram) = self.listener.poll_datagram() {
            self.client.handle_datagram(self.now, address(7777), &datagram.bytes);
        }
        let controls = Controls { drive: Drive::Fly(Angle::default()), ..Controls::default() };
        self.client.update(self.now, |_| controls);
        if let Some(game) = self.client.game() {
            game.picture(&mut self.picture);
        }
        self.events = std::iter::from_fn(|| self.client.poll_event()).collect();
        for event in &self.events {
            if let ClientEvent::Disconnected(reason) = event {
                self.ended = Some(reason.clone());
            }
        }
        while let Some(datagram) = self.client.poll_datagram() {
            self.listener.handle_datagram(self.now, address(1), &datagram.bytes);
        }
        while let Some(event) = self.listener.poll_event() {
            if let ListenerEvent::JoinRequest { peer, .. } = event {
                self.listener.peers.accept(self.now, peer, &self.welcome);
                self.peer = Some(peer);
            }
        }
    }
}
