use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hitstop_clock::Tick;
use hitstop_net::{
    Datagram, Destination, Dialer, DialerConfig, DialerEvent, DisconnectReason, Keypair, Message,
    Password, Version,
};
use hitstop_protocol::{
    ClassChoice, Controls, JoinRequest, Name, PlayerMessage, RoomMessage, ShipId, Snapshot,
    VERSION, Welcome, wire,
};
use hitstop_sim::{Content, Sim};
use tracing::{debug, trace};

use crate::capture::Recorder;
use crate::download::Download;
use crate::{ClientEvent, Game};

/// How much work a client does between snapshots.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foresight {
    /// Keeps a replica and nothing more: a light bot.
    Replica,
    /// Predicts the ticks in flight.
    Prediction,
    /// Predicts, smooths corrections for drawing, and keeps a rolling capture.
    Picture,
}

#[derive(Clone, Debug)]
pub struct ClientConfig {
    pub destination: Destination,
    pub keypair: Keypair,
    pub slot: u8,
    pub password: Option<Password>,
    pub name: Name,
    pub room: Option<Name>,
    pub class: ClassChoice,
    pub foresight: Foresight,
}

impl ClientConfig {
    /// For a player with a new key, who wants any public room.
    pub fn guest(destination: Destination, name: Name, foresight: Foresight) -> ClientConfig {
        let keypair = Keypair::generate();
        ClientConfig {
            destination,
            keypair,
            slot: 0,
            password: None,
            name,
            room: None,
            class: ClassChoice::Plain,
            foresight,
        }
    }
}

/// UDP payload so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traffic {
    pub bytes_down: u64,
    pub bytes_up: u64,
}

enum Stage {
    Dialling,
    Downloading(Welcome, Download),
    Seated(Welcome),
    Playing(Welcome, Box<Game>),
    Ended,
}

/// One player's connection and game. Feed it datagrams, [`update`](Self::update) it once a frame, and
/// then drain [`poll_datagram`](Self::poll_datagram) and [`poll_event`](Self::poll_event).
pub struct Client {
    dialer: Dialer,
    content: Arc<Content>,
    foresight: Foresight,
    stage: Stage,
    names: BTreeMap<ShipId, Name>,
    events: VecDeque<ClientEvent>,
    traffic: Traffic,
    recorder: Option<Recorder>,
}

impl Client {
    pub fn new(config: ClientConfig, now: Instant) -> Client {
        let content = Content::built_in();
        let ClientConfig { destination, keypair, slot, password, name, room, class, foresight } =
            config;
        let request =
            wire::encode(&JoinRequest { name, room, slot, class, content_hash: content.hash });
        let config = DialerConfig {
            version: Version(VERSION),
            keypair,
            password,
            addresses: destination.addresses,
            expected_key: destination.fingerprint,
            request,
        };
        Client {
            dialer: Dialer::new(config, now),
            content,
            foresight,
            stage: Stage::Dialling,
            names: BTreeMap::new(),
            events: VecDeque::new(),
            traffic: Traffic::default(),
            recorder: (foresight == Foresight::Picture).then(Recorder::default),
        }
    }

    pub fn handle_datagram(&mut self, now: Instant, from: SocketAddr, bytes: &[u8]) {
        self.traffic.bytes_down += bytes.len() as u64;
        self.dialer.handle_datagram(now, from, bytes);
        self.handle_events(now);
    }

    /// Runs one frame. `controls` gives those for a tick, which for a player are the ones held now.
    /// `watch` sees each tick when it is first predicted.
    pub fn update(
        &mut self,
        now: Instant,
        controls: impl Fn(Tick) -> Controls,
        watch: impl FnMut(&mut Sim),
    ) {
        if self.play_frame(now, controls, watch).is_none() {
            self.give_up(now, DisconnectReason::ProtocolViolation);
        }
        self.dialer.update(now);
        self.handle_events(now);
    }

    pub fn poll_datagram(&mut self) -> Option<Datagram> {
        let datagram = self.dialer.poll_datagram()?;
        self.traffic.bytes_up += datagram.bytes.len() as u64;
        Some(datagram)
    }

    pub fn poll_event(&mut self) -> Option<ClientEvent> {
        self.events.pop_front()
    }

    /// Takes the choice at `index` of [`Game::unanswered_offer`], if there is one.
    pub fn pick(&mut self, index: u8) {
        if let Some(message) = self.game().and_then(|game| game.answer_offer(index)) {
            self.send(message);
        }
    }

    /// A lone player's room pauses at once, and a named room when all its players ask.
    pub fn want_pause(&mut self, wanted: bool) {
        self.send(PlayerMessage::WantPause(wanted));
    }

    /// A send fails only on a connection that has ended, which is reported as an event.
    fn send(&mut self, message: PlayerMessage) {
        if let Err(error) = self.dialer.send_reliable(&wire::encode(&message)) {
            trace!(%error, "choice not sent");
        }
    }

    /// Says goodbye, in datagrams that can be polled at once.
    pub fn leave(&mut self, now: Instant) {
        self.dialer.disconnect(now);
        self.stage = Stage::Ended;
    }

    /// `None` before the first snapshot and after a disconnect.
    pub fn game(&mut self) -> Option<&mut Game> {
        if let Stage::Playing(_, game) = &mut self.stage { Some(game) } else { None }
    }

    /// The last 15 to 30 seconds, as the bytes of a [`Capture`](crate::Capture) file.
    pub fn capture(&self) -> Option<Vec<u8>> {
        let Stage::Playing(welcome, _) = &self.stage else { return None };
        self.recorder.as_ref()?.save(welcome, &self.content)
    }

    pub fn names(&self) -> &BTreeMap<ShipId, Name> {
        &self.names
    }

    pub fn traffic(&self) -> Traffic {
        self.traffic
    }

    fn handle_events(&mut self, now: Instant) {
        while let Some(event) = self.dialer.poll_event() {
            if !matches!(self.stage, Stage::Ended)
                && let Err(error) = self.handle_event(now, event)
            {
                debug!(%error, "the server sent something unreadable");
                self.give_up(now, DisconnectReason::ProtocolViolation);
            }
        }
    }

    fn handle_event(&mut self, now: Instant, event: DialerEvent) -> Result<(), wire::WireError> {
        match event {
            DialerEvent::Connected { server_key, welcome } => {
                let welcome: Welcome = wire::decode(&welcome)?;
                self.stage = if welcome.content_hash == self.content.hash {
                    Stage::Seated(welcome)
                } else {
                    Stage::Downloading(welcome, Download::default())
                };
                self.events
                    .push_back(ClientEvent::Accepted { server_key: server_key.fingerprint() });
            }
            DialerEvent::Message(Message::Reliable(bytes)) => {
                self.handle_room_message(now, wire::decode(&bytes)?);
            }
            DialerEvent::Message(Message::Unreliable(bytes)) => {
                self.handle_snapshot(now, &bytes)?;
            }
            DialerEvent::Disconnected(reason) => {
                self.stage = Stage::Ended;
                self.events.push_back(ClientEvent::Disconnected(reason));
            }
        }
        Ok(())
    }

    fn handle_room_message(&mut self, now: Instant, message: RoomMessage) {
        match &message {
            RoomMessage::Joined { ship, name } => drop(self.names.insert(*ship, name.clone())),
            RoomMessage::Left { ship } => drop(self.names.remove(ship)),
            RoomMessage::Result { .. } => {}
            RoomMessage::Content { bytes, is_last } => {
                if self.download(bytes, *is_last).is_none() {
                    self.give_up(now, DisconnectReason::ContentMismatch);
                }
                return;
            }
        }
        self.events.push_back(ClientEvent::Room(message));
    }

    fn download(&mut self, piece: &[u8], is_last: bool) -> Option<()> {
        let Stage::Downloading(welcome, download) = &mut self.stage else { return None };
        download.add(piece)?;
        if is_last {
            self.content = download.finish(welcome.content_hash)?;
            self.stage = Stage::Seated(welcome.clone());
        }
        Some(())
    }

    fn handle_snapshot(&mut self, now: Instant, bytes: &[u8]) -> Result<(), wire::WireError> {
        match &mut self.stage {
            Stage::Playing(_, game) => {
                game.receive(now, Snapshot::decode(bytes)?, &mut self.events);
                self.recorder.iter_mut().for_each(|recorder| recorder.snapshot(now, bytes));
            }
            Stage::Seated(welcome) => {
                let round_trip = self.dialer.handshake_round_trip().unwrap_or(Duration::ZERO);
                let (content, first) = (self.content.clone(), Snapshot::decode(bytes)?);
                match Game::open(
                    content,
                    welcome,
                    self.foresight,
                    first,
                    round_trip,
                    now,
                    &mut self.events,
                ) {
                    Some(game) => self.stage = Stage::Playing(welcome.clone(), Box::new(game)),
                    None => self.give_up(now, DisconnectReason::ProtocolViolation),
                }
            }
            Stage::Dialling | Stage::Downloading(..) | Stage::Ended => {}
        }
        Ok(())
    }

    /// `None` if a snapshot made no sense.
    fn play_frame(
        &mut self,
        now: Instant,
        controls: impl Fn(Tick) -> Controls,
        watch: impl FnMut(&mut Sim),
    ) -> Option<()> {
        let Stage::Playing(_, game) = &mut self.stage else { return Some(()) };
        let older_events = self.events.len();
        game.update(now, &controls, &mut self.events, watch)?;
        if let Some(recorder) = &mut self.recorder {
            recorder.frame(
                now,
                controls(game.pacer().tick()),
                self.events.range(older_events..),
                game,
            );
        }
        if let Some(input) = game.poll_input(now)
            && let Err(error) = self.dialer.send_unreliable(now, &wire::encode(&input))
        {
            trace!(%error, "input not sent");
        }
        Some(())
    }

    fn give_up(&mut self, now: Instant, reason: DisconnectReason) {
        self.leave(now);
        self.events.push_back(ClientEvent::Disconnected(reason));
    }
}
