//! A server that lets a real client in, and then sends it whatever a test tells it to.

use std::time::{Duration, Instant};

use hitstop_net::{
    DisconnectReason, Keypair, Listener, ListenerConfig, ListenerEvent, Message, PeerId, Version,
};
use hitstop_predict::{Client, ClientConfig, ClientEvent, Foresight};
use hitstop_protocol::state::Scene;
use hitstop_protocol::{Angle, Controls, Drive, Opposition, VERSION};

use crate::rogue::request;
use crate::table::{Table, address, guest};

const FRAME: Duration = Duration::from_millis(33);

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

/// A real server's welcome, and its snapshots from the start of a fight, to forge others from.
pub fn honest_greeting() -> (Vec<u8>, Vec<Vec<u8>>) {
    let mut table = Table::new(|settings| settings.opposition = Opposition::Horde(20));
    table.add_rogue(&request("Ada"));
    table.run(5.5);
    let mut rogue = table.rogues.remove(0);
    (rogue.welcome.unwrap(), rogue.snapshots.split_off(140))
}

impl Impostor {
    pub fn new(welcome: &[u8]) -> Impostor {
        let (now, keypair) = (Instant::now(), Keypair::generate());
        let config = ListenerConfig { version: Version(VERSION), keypair, password: None };
        let mut impostor = Impostor {
            client: Client::new(
                ClientConfig { foresight: Foresight::Picture, ..guest("Ada") },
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
            Message::Reliable(bytes) => self.listener.send_reliable(peer, &bytes),
            Message::Unreliable(bytes) => self.listener.send_unreliable(self.now, peer, &bytes),
        };
        sent.unwrap_or_default();
    }

    /// Delivers what was sent, and runs the client for a thirtieth of a second.
    pub fn frame(&mut self) {
        self.now += FRAME;
        self.listener.update(self.now);
        while let Some(datagram) = self.listener.poll_datagram() {
            self.client.handle_datagram(self.now, address(7777), &datagram.bytes);
        }
        let controls = Controls { drive: Drive::Fly(Angle::default()), ..Controls::default() };
        self.client.update(self.now, |_| controls, |_| {});
        self.client.game().into_iter().for_each(|game| game.picture(&mut self.picture));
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
                self.listener.accept(self.now, peer, &self.welcome);
                self.peer = Some(peer);
            }
        }
    }
}
