use std::net::SocketAddr;
use std::time::{Duration, Instant};

use hitstop_clock::Tick;
use hitstop_net::{
    Datagram, DisconnectReason, Keypair, Listener, ListenerConfig, ListenerEvent, Message, PeerId,
    PublicKey, Version,
};
use hitstop_protocol::{JoinRequest, Name, RoomRules, VERSION, wire};
use hitstop_sim::Sim;
use tracing::info;

use crate::{Room, SeatKey, Settings};

/// Between a room's first player and its first tick of fighting.
const COUNTDOWN_SECONDS: f32 = 2.0;
/// With no room open, the connection's timers are all there is to run.
const IDLE_INTERVAL: Duration = Duration::from_millis(50);

/// Seats players in rooms and runs them. Feed it datagrams, [`update`](Self::update) it by
/// [`next_due`](Self::next_due), and send what [`poll_datagram`](Self::poll_datagram) yields.
pub struct Server {
    settings: Settings,
    listener: Listener,
    rooms: Vec<Room>,
    next_seed: u64,
}

impl Server {
    pub fn new(settings: Settings, keypair: Keypair, now: Instant) -> Server {
        let password = settings.password.clone();
        let config = ListenerConfig { version: Version(VERSION), keypair, password };
        let next_seed = settings.seed;
        Server { settings, listener: Listener::new(config, now), rooms: Vec::new(), next_seed }
    }

    /// Adds a room that the caller has prepared. Like any other, it closes when its last player leaves.
    pub fn open_room(&mut self, room: Room) {
        self.rooms.push(room);
    }

    /// In the order in which they opened.
    pub fn rooms(&mut self) -> &mut [Room] {
        &mut self.rooms
    }

    pub fn handle_datagram(&mut self, now: Instant, from: SocketAddr, bytes: &[u8]) {
        self.listener.handle_datagram(now, from, bytes);
        self.handle_events(now);
    }

    /// Runs whatever is due. `watch` sees each room's sim after each of its ticks.
    pub fn update(&mut self, now: Instant, mut watch: impl FnMut(&mut Sim)) {
        for room in &mut self.rooms {
            room.update(now, &mut self.listener, &mut watch);
        }
        self.listener.update(now);
        self.handle_events(now);
    }

    pub fn next_due(&self, now: Instant) -> Instant {
        self.rooms.iter().map(Room::next_due).fold(now + IDLE_INTERVAL, Instant::min)
    }

    pub fn poll_datagram(&mut self) -> Option<Datagram> {
        self.listener.poll_datagram()
    }

    /// Tells every player why they are being disconnected.
    pub fn shut_down(&mut self, now: Instant) {
        for room in self.rooms.drain(..) {
            for (_, player) in room.players() {
                self.listener.disconnect(now, player.peer, DisconnectReason::ShuttingDown);
            }
        }
    }

    fn handle_events(&mut self, now: Instant) {
        while let Some(event) = self.listener.poll_event() {
            match event {
                ListenerEvent::JoinRequest { peer, key, address, request } => {
                    if let Err(reason) = self.join(now, peer, key, address, &request) {
                        info!(%address, ?reason, "join refused");
                        self.listener.disconnect(now, peer, reason);
                    }
                }
                ListenerEvent::Message { peer, message } => {
                    if self.receive(now, peer, message).is_none() {
                        let reason = DisconnectReason::ProtocolViolation;
                        self.listener.disconnect(now, peer, reason.clone());
                        self.leave(peer, &reason);
                    }
                }
                ListenerEvent::Disconnected { peer, reason } => self.leave(peer, &reason),
            }
        }
    }

    fn receive(&mut self, now: Instant, peer: PeerId, message: Message) -> Option<()> {
        let room = self.rooms.iter_mut().find(|room| room.has_peer(peer))?;
        match message {
            Message::Unreliable(bytes) => {
                room.receive_inputs(peer, &wire::decode(&bytes).ok()?, now)
            }
            Message::Reliable(bytes) => room.receive_choice(peer, wire::decode(&bytes).ok()?),
        }
        Some(())
    }

    fn join(
        &mut self,
        now: Instant,
        peer: PeerId,
        key: PublicKey,
        address: SocketAddr,
        request: &[u8],
    ) -> Result<(), DisconnectReason> {
        let request: JoinRequest =
            wire::decode(request).map_err(|_| DisconnectReason::ProtocolViolation)?;
        let key = SeatKey { key, slot: request.slot };
        // A seat's owner gets it back first, so that a dead connection cannot keep them out.
        let index = match self.rooms.iter().position(|room| room.has_seat_of(key)) {
            Some(index) => index,
            None => {
                let index = self.find_room(request.room.clone(), now)?;
                self.rooms[index].add_seat(key, &request.class);
                index
            }
        };
        info!(name = ?request.name.as_str(), %address, "player joined");
        let displaced = self.rooms[index].admit(key, peer, request, &mut self.listener, now);
        if let Some(displaced) = displaced {
            self.listener.disconnect(now, displaced, DisconnectReason::Replaced);
        }
        Ok(())
    }

    /// The index of a room with a seat for a newcomer.
    fn find_room(&mut self, name: Option<Name>, now: Instant) -> Result<usize, DisconnectReason> {
        if self.rooms.iter().map(Room::seat_count).sum::<usize>() >= self.settings.max_players {
            return Err(DisconnectReason::ServerFull);
        }
        let has_space = |room: &Room| room.seat_count() < self.settings.room_size.into();
        match self.rooms.iter().position(|room| room.name == name && has_space(room)) {
            Some(index) => Ok(index),
            None if name.is_some() && self.rooms.iter().any(|room| room.name == name) => {
                Err(DisconnectReason::RoomFull)
            }
            None => {
                let room = self.new_room(name, now);
                self.rooms.push(room);
                Ok(self.rooms.len() - 1)
            }
        }
    }

    fn new_room(&mut self, name: Option<Name>, now: Instant) -> Room {
        let seed = self.next_seed;
        self.next_seed = seed.wrapping_add(1);
        info!(name = ?name.as_ref().map(Name::as_str), seed, "room opened");
        let Settings { opposition, freeze_budget, .. } = self.settings;
        let rules = RoomRules { seed, arena: true, opposition, freeze_budget };
        let mut room = Room::new(name, rules, &self.settings, Tick(0), now);
        room.sim.start(Tick(0).after_seconds(COUNTDOWN_SECONDS));
        room
    }

    fn leave(&mut self, peer: PeerId, reason: &DisconnectReason) {
        let Some(index) = self.rooms.iter().position(|room| room.has_peer(peer)) else { return };
        let name = self.rooms[index].release(peer, &mut self.listener);
        info!(name = ?name.as_ref().map_or("", Name::as_str), ?reason, "player left");
        if self.rooms[index].seat_count() == 0 {
            self.rooms.remove(index);
        }
    }
}
