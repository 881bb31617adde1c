mod config;
mod requests;

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use hitstop_clock::Tick;
use hitstop_net::{Allowance, Datagram, Dialer, DialerEvent, DisconnectReason, Message, Rate};
use hitstop_protocol::{
    Controls, MAX_SHIPS, Member, Presses, RoomMessage, SEAT_HOLD, ShipId, Snapshot, Welcome, wire,
};
use hitstop_sim::{Content, Sim};
use tracing::{debug, trace};

pub use self::config::{ClientConfig, Foresight};
use self::requests::Wishes;
use crate::capture::Recorder;
use crate::download::Download;
use crate::{ClientEvent, Game};

/// Four times what a server sends, after all that can wait in a socket. The rest are dropped.
const SNAPSHOTS: Rate = Rate { per_second: 120, burst: 360 };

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
    config: ClientConfig,
    stage: Stage,
    /// Set while reconnecting.
    redial_until: Option<Instant>,
    /// The counts in the last frame played.
    presses: Presses,
    wishes: Wishes,
    roster: BTreeMap<ShipId, Member>,
    events: VecDeque<ClientEvent>,
    traffic: Traffic,
    snapshots: Allowance,
    recorder: Option<Recorder>,
}

impl Client {
    pub fn new(config: ClientConfig, now: Instant) -> Client {
        let content = Content::built_in();
        Client {
            dialer: Dialer::new(config.to_dial(content.hash, Presses::default()), now),
            content,
            config,
            stage: Stage::Dialling,
            redial_until: None,
            presses: Presses::default(),
            wishes: Wishes::default(),
            roster: BTreeMap::new(),
            events: VecDeque::new(),
            traffic: Traffic::default(),
            snapshots: Allowance::new(SNAPSHOTS),
            recorder: None,
        }
    }

    pub fn handle_datagram(&mut self, now: Instant, from: SocketAddr, bytes: &[u8]) {
        self.traffic.bytes_down += bytes.len() as u64;
        self.dialer.handle_datagram(now, from, bytes);
        self.contain(now, |client| client.handle_events(now));
    }

    /// Runs one frame. `controls` gives those for a tick, which for a player are the ones held now.
    /// `watch` sees each tick when it is first predicted.
    pub fn update(
        &mut self,
        now: Instant,
        controls: impl Fn(Tick) -> Controls,
        watch: impl FnMut(&mut Sim),
    ) {
        self.contain(now, |client| {
            if client.play_frame(now, controls, watch).is_none() {
                client.give_up(now, DisconnectReason::ProtocolViolation);
            }
        });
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

    /// Says goodbye, in datagrams that can be polled at once.
    pub fn leave(&mut self, now: Instant) {
        self.dialer.disconnect(now);
        self.stage = Stage::Ended;
    }

    pub fn is_reconnecting(&self) -> bool {
        self.redial_until.is_some() && matches!(self.stage, Stage::Dialling)
    }

    /// Where to dial from the next attempt on. The server must still prove the same key.
    pub fn redirect(&mut self, addresses: Vec<SocketAddr>) {
        self.config.destination.addresses = addresses;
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

    pub fn roster(&self) -> &BTreeMap<ShipId, Member> {
        &self.roster
    }

    pub fn traffic(&self) -> Traffic {
        self.traffic
    }

    /// The game runs on a stranger's state. If that makes it panic, it is dropped whole.
    fn contain(&mut self, now: Instant, work: impl FnOnce(&mut Client)) {
        if catch_unwind(AssertUnwindSafe(|| work(self))).is_err() {
            self.give_up(now, DisconnectReason::GameFailed);
        }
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
                // Whoever answers a later call must be the same server, before it hears a password.
                let server_key = server_key.fingerprint();
                (self.config.destination.fingerprint, self.redial_until) = (Some(server_key), None);
                self.recorder =
                    (self.config.foresight == Foresight::Picture).then(Recorder::default);
                self.roster.clear();
                self.repeat_wishes();
                self.events.push_back(ClientEvent::Accepted { server_key });
            }
            DialerEvent::Message(Message::Reliable(bytes)) => {
                self.handle_room_message(now, wire::decode(&bytes)?);
            }
            DialerEvent::Message(Message::Unreliable(bytes)) => {
                self.handle_snapshot(now, &bytes)?;
            }
            DialerEvent::Disconnected(reason) => self.handle_disconnection(now, reason),
        }
        Ok(())
    }

    /// Only silence is worth another call: any other reason would be given again.
    fn handle_disconnection(&mut self, now: Instant, reason: DisconnectReason) {
        let is_silence =
            matches!(reason, DisconnectReason::TimedOut | DisconnectReason::Unreachable);
        if is_silence && self.config.reconnects && !matches!(self.stage, Stage::Dialling) {
            self.redial_until = Some(now + SEAT_HOLD);
            self.events.push_back(ClientEvent::Reconnecting);
        }
        if is_silence && self.redial_until.is_some_and(|until| now < until) {
            self.dialer = Dialer::new(self.config.to_dial(self.content.hash, self.presses), now);
            self.stage = Stage::Dialling;
        } else {
            self.stage = Stage::Ended;
            self.events.push_back(ClientEvent::Disconnected(reason));
        }
    }

    fn handle_room_message(&mut self, now: Instant, message: RoomMessage) {
        match &message {
            RoomMessage::Member(Member { ship, .. }) | RoomMessage::Result { ship, .. }
                if usize::from(ship.0) >= MAX_SHIPS =>
            {
                return self.give_up(now, DisconnectReason::ProtocolViolation);
            }
            RoomMessage::Member(member) => drop(self.roster.insert(member.ship, member.clone())),
            RoomMessage::Left { ship } => drop(self.roster.remove(ship)),
            RoomMessage::Result { .. }
            | RoomMessage::Chat { .. }
            | RoomMessage::Countdown(_)
            | RoomMessage::Notice(_)
            | RoomMessage::DamageTrace(_) => {}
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
            _ if !self.snapshots.take(now) => {}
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
                    self.config.foresight,
                    first,
                    round_trip,
                    now,
                    &mut self.events,
                ) {
                    Some(mut game) => {
                        game.count_presses_on_from(self.presses);
                        self.stage = Stage::Playing(welcome.clone(), Box::new(game));
                    }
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
        let held = controls(game.pacer().tick());
        self.presses = held.presses;
        if let Some(recorder) = &mut self.recorder {
            recorder.frame(now, held, self.events.range(older_events..), game);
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
