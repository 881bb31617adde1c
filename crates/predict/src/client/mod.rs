mod checkpoints;
mod config;
mod observer;
mod redial;
mod requests;

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use hitstop_clock::Tick;
use hitstop_join::DisconnectReason;
use hitstop_net::{Datagram, Dialer, DialerEvent, Message, Rate, RateLimiter};
use hitstop_progress::{LevelLog, Profile, RunUpdate};
use hitstop_protocol::{
    Controls, Downstream, MAX_SHIPS, Member, Presses, RepairCause, RoomMessage, RunOptions, ShipId,
    Snapshot, Step, Upstream, Welcome, wire,
};
use hitstop_sim::{Content, Sim};
use tracing::{info, trace, warn};

use self::checkpoints::CheckpointAssembly;
pub use self::checkpoints::OwnCheckpoint;
pub use self::config::ClientConfig;
pub use self::observer::Observer;
pub use self::redial::Redial;
use self::requests::StandingRequests;
use crate::assembly::Assembly;
use crate::capture::CaptureRecorder;
use crate::confirmed::WorldHandle;
use crate::download::{Download, DownloadError};
use crate::violation::Violation;
use crate::{ClientEvent, Game, SimulationLevel};

/// The limit on snapshots taken: four times what a server sends, with a burst of all that can wait in a
/// socket.
const SNAPSHOTS: Rate = Rate { per_second: 120, burst: 360 };

/// UDP payload so far.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Traffic {
    pub bytes_down: u64,
    pub bytes_up: u64,
}

enum ClientStage {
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
    stage: ClientStage,
    redial: Option<Redial>,
    /// The counts in the last frame played.
    presses: Presses,
    standing: StandingRequests,
    roster: BTreeMap<ShipId, Member>,
    /// The room's, and the most wingmen that it allows.
    options: Option<(RunOptions, u8)>,
    checkpoints: CheckpointAssembly,
    /// With the checkpoint that it counts on from. It outlasts the connection.
    level_log: Option<(OwnCheckpoint, LevelLog)>,
    events: VecDeque<ClientEvent>,
    traffic: Traffic,
    snapshots: RateLimiter,
    assembly: Assembly,
    recorder: Option<CaptureRecorder>,
    observer: Option<Box<dyn Observer>>,
}

impl Client {
    pub fn new(config: ClientConfig, now: Instant) -> Client {
        let content = Content::built_in();
        Client {
            dialer: Dialer::new(config.to_dial(content.hash, Presses::default()), now),
            content,
            config,
            stage: ClientStage::Dialling,
            redial: None,
            presses: Presses::default(),
            standing: StandingRequests::default(),
            roster: BTreeMap::new(),
            options: None,
            checkpoints: CheckpointAssembly::new(),
            level_log: None,
            events: VecDeque::new(),
            traffic: Traffic::default(),
            snapshots: RateLimiter::new(SNAPSHOTS),
            assembly: Assembly::new(now),
            recorder: None,
            observer: None,
        }
    }

    pub fn handle_datagram(&mut self, now: Instant, from: SocketAddr, bytes: &[u8]) {
        self.traffic.bytes_down += bytes.len() as u64;
        self.dialer.handle_datagram(now, from, bytes);
        self.contain(now, |client| client.handle_events(now));
    }

    /// Runs one frame. `controls` gives those for a tick, which for a player are the ones held now.
    pub fn update(&mut self, now: Instant, controls: impl Fn(Tick) -> Controls) {
        self.contain(now, |client| {
            if let Err(violation) = client.play_frame(now, controls) {
                client.reject(now, &violation);
            }
        });
        if let Some(ack) = self.assembly.poll_ack(now) {
            self.send_unreliable(now, &Upstream::PieceAck(ack));
        }
        self.dialer.update(now);
        self.handle_events(now);
        if let (Some(redial), ClientStage::Dialling) = (&mut self.redial, &self.stage)
            && redial.paused_until.take_if(|until| now >= *until).is_some()
        {
            self.dialer = Dialer::new(self.config.to_dial(self.content.hash, self.presses), now);
        }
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
        self.stage = ClientStage::Ended;
    }

    /// `None` unless it is reconnecting.
    pub fn redial(&self) -> Option<Redial> {
        self.redial.filter(|_| matches!(self.stage, ClientStage::Dialling))
    }

    /// Where to dial from the next attempt on. The server must still prove the same key.
    pub fn redirect(&mut self, addresses: Vec<SocketAddr>) {
        self.config.destination.addresses = addresses;
    }

    pub fn set_observer(&mut self, observer: Option<Box<dyn Observer>>) {
        self.observer = observer;
    }

    /// `None` before the world has arrived and after a disconnect.
    pub fn game(&mut self) -> Option<&mut Game> {
        if let ClientStage::Playing(_, game) = &mut self.stage { Some(game) } else { None }
    }

    /// The last 15 to 30 seconds, as the bytes of a [`Capture`](crate::Capture) file.
    pub fn capture(&self) -> Option<Vec<u8>> {
        let ClientStage::Playing(welcome, _) = &self.stage else { return None };
        self.recorder.as_ref()?.save(welcome, &self.content)
    }

    /// The server's, once that has arrived.
    pub fn content(&self) -> &Arc<Content> {
        &self.content
    }

    pub fn roster(&self) -> &BTreeMap<ShipId, Member> {
        &self.roster
    }

    /// For the room's next run, with the most wingmen that its leader can ask for. `None` until it has said.
    pub fn options(&self) -> Option<(RunOptions, u8)> {
        self.options
    }

    /// What this player has done in a run that has yet to end, through the last confirmed tick.
    pub fn run_so_far(&mut self, profile: &Profile) -> Option<RunUpdate> {
        self.level_log.as_mut()?.1.update_for(profile)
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
            if !matches!(self.stage, ClientStage::Ended)
                && let Err(violation) = self.handle_event(now, event)
            {
                self.reject(now, &violation);
            }
        }
    }

    fn handle_event(&mut self, now: Instant, event: DialerEvent) -> Result<(), Violation> {
        match event {
            DialerEvent::Connected { server_key, welcome } => {
                let welcome: Welcome = wire::decode(&welcome)?;
                if !welcome.rules.are_within_limits() {
                    return Err(Violation::Rules);
                }
                self.assembly = Assembly::new(now);
                self.observer.iter_mut().for_each(|observer| observer.restart());
                self.stage = if welcome.content_hash == self.content.hash {
                    ClientStage::Seated(welcome)
                } else {
                    ClientStage::Downloading(welcome, Download::default())
                };
                // Whoever answers a later call must be the same server, before it hears a password.
                let server_key = server_key.fingerprint();
                (self.config.destination.fingerprint, self.redial) = (Some(server_key), None);
                self.recorder = matches!(self.config.simulation, SimulationLevel::Picture)
                    .then(CaptureRecorder::default);
                self.roster.clear();
                (self.options, self.checkpoints) = (None, CheckpointAssembly::new());
                self.repeat_standing_requests();
                self.events.push_back(ClientEvent::Accepted { server_key });
            }
            DialerEvent::Message(Message::Reliable(bytes)) => {
                self.handle_room_message(now, wire::decode(&bytes)?)?;
            }
            DialerEvent::Message(Message::Unreliable(bytes)) => match wire::decode(&bytes)? {
                Downstream::Snapshot(snapshot) => self.handle_snapshot(now, snapshot)?,
                Downstream::Piece(piece) => self.assembly.add(piece)?,
            },
            DialerEvent::Disconnected(reason) => self.handle_disconnection(now, reason.into()),
        }
        Ok(())
    }

    fn handle_disconnection(&mut self, now: Instant, reason: DisconnectReason) {
        if matches!(self.stage, ClientStage::Dialling) {
            self.redial = self.redial.and_then(|redial| redial.carry_on(now, &reason));
        } else {
            self.redial = Redial::begin(now, &reason).filter(|_| self.config.reconnects);
            self.events.extend(self.redial.map(|_| ClientEvent::Reconnecting));
        }
        if self.redial.is_some() {
            self.stage = ClientStage::Dialling;
        } else {
            self.stage = ClientStage::Ended;
            self.events.push_back(ClientEvent::Disconnected(reason));
        }
    }

    fn handle_room_message(&mut self, now: Instant, message: RoomMessage) -> Result<(), Violation> {
        match &message {
            RoomMessage::Member(Member { ship, .. }) | RoomMessage::Ping { ship, .. }
                if usize::from(ship.0) >= MAX_SHIPS =>
            {
                return Err(Violation::Seat);
            }
            &RoomMessage::Options { options, max_wingmen } => {
                self.options = Some((options, max_wingmen))
            }
            RoomMessage::CheckpointPiece(piece) => return Ok(self.checkpoints.add(piece)?),
            &RoomMessage::CheckpointEnd { pilot, made_at } => {
                let own = self.checkpoints.finish(now, pilot)?;
                own.into_iter().for_each(|own| self.take_checkpoint(own, made_at));
                return Ok(());
            }
            RoomMessage::Member(member) => drop(self.roster.insert(member.ship, member.clone())),
            RoomMessage::Left { ship } => drop(self.roster.remove(ship)),
            RoomMessage::Chat { .. }
            | RoomMessage::Countdown(_)
            | RoomMessage::Ping { .. }
            | RoomMessage::Notice(_)
            | RoomMessage::DamageTrace(_) => {}
            RoomMessage::Content { bytes, is_last } => {
                if let Err(error) = self.download(bytes, *is_last) {
                    warn!(error = error.to_string(), "the server's content was refused");
                    self.give_up(now, DisconnectReason::ContentMismatch);
                }
                return Ok(());
            }
        }
        self.events.push_back(ClientEvent::Room(message));
        Ok(())
    }

    fn take_checkpoint(&mut self, own: OwnCheckpoint, made_at: Tick) {
        if own.checkpoint.outcome.is_some() && own.pilot.is_some() {
            self.config.ended_run = Some(own.checkpoint.run);
        }
        // Each new connection brings the level's checkpoint again.
        if self.level_log.as_ref().is_none_or(|(start, _)| *start != own) {
            // A client with a shared world does not see every tick.
            let counts = !matches!(self.config.simulation, SimulationLevel::Confirmed(_));
            let pilot = own.pilot.filter(|_| counts && own.checkpoint.outcome.is_none());
            let log = pilot.map(|it| LevelLog::new((*own.checkpoint).clone(), made_at, it));
            self.level_log = log.map(|log| (own.clone(), log));
        }
        // Being ready was for the run that this is of.
        self.standing.ready = false;
        self.events.push_back(ClientEvent::Checkpoint(own));
    }

    fn download(&mut self, piece: &[u8], is_last: bool) -> Result<(), DownloadError> {
        let ClientStage::Downloading(welcome, download) = &mut self.stage else {
            return Err(DownloadError::Unasked);
        };
        download.add(piece)?;
        if is_last {
            self.content = download.finish(welcome.content_hash)?;
            self.stage = ClientStage::Seated(welcome.clone());
        }
        Ok(())
    }

    fn handle_snapshot(&mut self, now: Instant, snapshot: Snapshot) -> Result<(), Violation> {
        match &mut self.stage {
            _ if !self.snapshots.take(now) => {}
            ClientStage::Playing(_, game) => {
                self.recorder.iter_mut().for_each(|recorder| recorder.snapshot(now, &snapshot));
                game.receive(now, snapshot, &mut self.events);
            }
            ClientStage::Seated(welcome) => {
                let Some(full) = self.assembly.take() else { return Ok(()) };
                let (content, simulation) = (self.content.clone(), &self.config.simulation);
                let world = match simulation {
                    SimulationLevel::Confirmed(worlds) => {
                        worlds.open(content, welcome.rules, &full)?
                    }
                    _ => WorldHandle::new(full.restore(content, welcome.rules)?, full.next_step),
                };
                let round_trip = self.dialer.handshake_round_trip().unwrap_or(Duration::ZERO);
                let start = (world, full.next_step);
                let mut game =
                    Game::open(welcome.ship, simulation, start, snapshot, round_trip, now);
                game.count_presses_on_from(self.presses);
                self.stage = ClientStage::Playing(welcome.clone(), Box::new(game));
            }
            ClientStage::Dialling | ClientStage::Downloading(..) | ClientStage::Ended => {}
        }
        Ok(())
    }

    fn play_frame(
        &mut self,
        now: Instant,
        controls: impl Fn(Tick) -> Controls,
    ) -> Result<(), Violation> {
        let ClientStage::Playing(welcome, game) = &mut self.stage else { return Ok(()) };
        if let Some(full) = self.assembly.take() {
            game.repair(&full)?;
            self.observer.iter_mut().for_each(|observer| observer.restart());
            if let Some(recorder) = &mut self.recorder {
                recorder.repair(now, full);
            }
        }

        let roster: Vec<Member> =
            self.observer.iter().flat_map(|_| self.roster.values().cloned()).collect();
        let mut apply = |step: &Step, sim: &mut Sim| {
            match &mut self.observer {
                Some(observer) => observer.apply(step, sim, &roster),
                None => sim.apply(step),
            }
            if let (Step::Tick, Some((_, log)), Some(ship)) =
                (step, &mut self.level_log, welcome.ship)
            {
                log.observe(sim, ship);
            }
        };
        let older_events = self.events.len();
        game.update(now, &controls, &mut apply, &mut self.events)?;
        let held = controls(game.pacer().tick());
        self.presses = held.presses;
        if let Some(recorder) = &mut self.recorder {
            recorder.frame(now, held, self.events.range(older_events..), game);
        }

        match game.needs_repair().filter(|&cause| self.assembly.ask(cause, now)) {
            Some(RepairCause::Digest(tick)) => {
                warn!(tick = tick.0, "resync: this world differs from the server's")
            }
            Some(RepairCause::TooFarBehind) => info!("resync: too far behind the server"),
            None => {}
        }
        if let Some(input) = game.poll_input(now) {
            self.send_unreliable(now, &Upstream::Inputs(input));
        }
        Ok(())
    }

    fn send_unreliable(&mut self, now: Instant, message: &Upstream) {
        if let Err(error) = self.dialer.send_unreliable(now, &wire::encode(message)) {
            trace!(%error, "message not sent");
        }
    }

    fn reject(&mut self, now: Instant, violation: &Violation) {
        warn!(%violation, "the server broke the protocol");
        self.give_up(now, DisconnectReason::ProtocolViolation);
    }

    fn give_up(&mut self, now: Instant, reason: DisconnectReason) {
        self.leave(now);
        self.events.push_back(ClientEvent::Disconnected(reason));
    }
}
