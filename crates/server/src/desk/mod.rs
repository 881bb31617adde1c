//! The front of the server: every connection, and the record of who belongs in which room.

mod admission;
mod control;
mod drain;
mod overview;
mod visitors;

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Instant;

use hitstop_join::{DisconnectReason, RoomSecret};
use hitstop_net::{
    Allowance, Datagram, Keypair, Listener, ListenerConfig, ListenerEvent, Message, PeerId,
    PublicKey, Rate, Route, SendError, ServerStatus, Version,
};
use hitstop_protocol::{Line, Name, PlayerMessage, SEAT_HOLD, Upstream, VERSION, wire};
use tracing::{info, trace};

use self::drain::Drain;
pub use self::overview::{Overview, PlayerOverview, RoomOverview};
use self::visitors::Departure;
pub use self::visitors::Visitor;
use crate::order::{Order, Pulse, Report, RoomId};
use crate::{Access, SeatKey, Settings};

/// Twice what a client sends. Those beyond it are dropped, which costs an honest burst nothing, since
/// each message repeats the last.
const INPUTS: Rate = Rate { per_second: 120, burst: 240 };
/// A newcomer to a late run answers a pick with every snapshot. Past this a client is disconnected.
const REQUESTS: Rate = Rate { per_second: 40, burst: 120 };
/// The kicks that a room remembers.
const MOST_BARRED: usize = 1024;

struct Listing {
    /// As its first player typed it, and as names are compared. `None` for a public room.
    title: Option<Name>,
    name: Option<String>,
    secret: Option<RoomSecret>,
    hall: usize,
    pilots: usize,
    spectators: usize,
    /// Those who were kicked from it, and what they were told.
    barred: VecDeque<(PublicKey, DisconnectReason)>,
    closes_when_empty: bool,
    pulse: Pulse,
}

/// A pilot's or a spectator's place, which outlasts a pilot's connection.
struct Ticket {
    /// Its newest connection.
    peer: PeerId,
    room: RoomId,
    /// As the room shows it: no other there looks like it.
    name: Name,
    address: SocketAddr,
    spectates: bool,
    presence: Presence,
}

#[derive(Clone, Copy, PartialEq)]
enum Presence {
    Connected(PeerId),
    Held { until: Instant },
}

struct Caller {
    key: SeatKey,
    inputs: Allowance,
    requests: Allowance,
}

/// It does no I/O and reads no clock, and knows the rooms only by their orders and reports.
pub struct Desk {
    settings: Arc<Settings>,
    listener: Listener,
    rooms: BTreeMap<RoomId, Listing>,
    tickets: BTreeMap<SeatKey, Ticket>,
    callers: BTreeMap<PeerId, Caller>,
    /// Each with the number of its room's hall.
    orders: VecDeque<(usize, RoomId, Order)>,
    is_hall_strained: Vec<bool>,
    rooms_opened: u64,
    rooms_failed: u64,
    resyncs: u64,
    rules_fingerprint: u64,
    access: Access,
    motd: Vec<Line>,
    has_password: bool,
    /// The newest first.
    departures: VecDeque<Departure>,
    drain: Option<Drain>,
    started: Instant,
}

impl Desk {
    pub(crate) fn new(
        settings: Arc<Settings>,
        keypair: Keypair,
        halls: usize,
        now: Instant,
    ) -> Desk {
        let password = settings.password.clone();
        let config = ListenerConfig { version: Version(VERSION), keypair, password };
        let mut listener = Listener::new(config, now);
        listener.trust_sources(&settings.trusted_sources);
        let mut desk = Desk {
            access: settings.access.clone(),
            motd: settings.motd.clone(),
            has_password: settings.password.is_some(),
            departures: VecDeque::new(),
            settings,
            listener,
            rooms: BTreeMap::new(),
            tickets: BTreeMap::new(),
            callers: BTreeMap::new(),
            orders: VecDeque::new(),
            is_hall_strained: vec![false; halls],
            rooms_opened: 0,
            rooms_failed: 0,
            resyncs: 0,
            rules_fingerprint: hitstop_sim::rules_fingerprint(),
            drain: None,
            started: now,
        };
        desk.advertise();
        desk
    }

    pub(crate) fn handle_datagram(&mut self, now: Instant, from: impl Into<Route>, bytes: &[u8]) {
        self.listener.handle_datagram(now, from, bytes);
        self.handle_events(now);
    }

    /// Runs the timers, and sends the reliable messages that wait.
    pub(crate) fn update(&mut self, now: Instant) {
        let has_lapsed =
            |it: &Ticket| matches!(it.presence, Presence::Held { until } if now >= until);
        self.dismiss_where(now, |_, ticket| {
            has_lapsed(ticket).then_some(DisconnectReason::TimedOut)
        });
        self.update_drain(now);
        self.listener.update(now);
        self.handle_events(now);
    }

    pub(crate) fn handle_report(&mut self, now: Instant, room: RoomId, report: Report) {
        match report {
            Report::Welcome(peer, bytes) => self.listener.accept(now, peer, &bytes),
            Report::Reliable(peer, bytes) => {
                let sent = self.listener.send_reliable(peer, &bytes);
                self.check_sent(now, peer, sent);
            }
            Report::Unreliable(peer, bytes) => {
                let sent = self.listener.send_unreliable(now, peer, &bytes);
                self.check_sent(now, peer, sent);
            }
            Report::Resync => self.resyncs += 1,
            Report::Kick(key, reason) => self.bar(now, room, key, reason),
            Report::Unresponsive(peer) => self.time_out(now, peer),
            Report::Pulse(pulse) => drop(self.rooms.get_mut(&room).map(|it| it.pulse = pulse)),
            Report::Finished if self.drain.is_some() => {
                self.clear_room(now, room, DisconnectReason::ShuttingDown)
            }
            // The drain was cancelled while this was on its way.
            Report::Finished => {}
            Report::Failed => {
                self.rooms_failed += 1;
                self.clear_room(now, room, DisconnectReason::RoomFailed);
            }
        }
    }

    /// A peer whose backlog is full would miss a message that it is owed, so it must start afresh.
    fn check_sent(&mut self, now: Instant, peer: PeerId, sent: Result<(), SendError>) {
        match sent {
            Ok(()) => {}
            Err(SendError::BacklogFull) => self.time_out(now, peer),
            Err(error) => trace!(%peer, %error, "message not sent"),
        }
    }

    fn time_out(&mut self, now: Instant, peer: PeerId) {
        self.listener.disconnect(now, peer, DisconnectReason::TimedOut);
        self.lose(now, peer, DisconnectReason::TimedOut);
    }

    pub(crate) fn poll_order(&mut self) -> Option<(usize, RoomId, Order)> {
        self.orders.pop_front()
    }

    pub(crate) fn poll_datagram(&mut self) -> Option<Datagram> {
        self.listener.poll_datagram()
    }

    pub(crate) fn has_callers(&self) -> bool {
        !self.callers.is_empty()
    }

    pub(crate) fn set_strained(&mut self, hall: usize, is_strained: bool) {
        self.is_hall_strained[hall] = is_strained;
    }

    fn handle_events(&mut self, now: Instant) {
        while let Some(event) = self.listener.poll_event() {
            match event {
                ListenerEvent::JoinRequest { peer, key, address, request } => {
                    if let Err(reason) = self.admit(now, peer, key, address, &request) {
                        info!(%address, key = %key.fingerprint(), ?reason, "join refused");
                        self.listener.disconnect(now, peer, reason);
                    }
                }
                ListenerEvent::Message { peer, message } => self.receive(now, peer, message),
                ListenerEvent::Disconnected { peer, reason } => self.lose(now, peer, reason.into()),
            }
        }
    }

    fn receive(&mut self, now: Instant, peer: PeerId, message: Message) {
        let Some(Caller { key, inputs, requests }) = self.callers.get_mut(&peer) else { return };
        let key = *key;
        let order = match message {
            Message::Unreliable(_) if !inputs.take(now) => return,
            Message::Reliable(_) if !requests.take(now) => {
                return self.dismiss(now, key, DisconnectReason::Flooding);
            }
            Message::Unreliable(bytes) => wire::decode(&bytes).map(|upstream| match upstream {
                Upstream::Inputs(message) => Order::Inputs { key, message, arrived: now },
                Upstream::PieceAck(ack) => Order::PieceAck { key, ack },
            }),
            Message::Reliable(bytes) => {
                wire::decode(&bytes).map(|message| Order::Request { key, message })
            }
        };
        match (order, self.tickets.get(&key)) {
            (Ok(Order::Request { message: PlayerMessage::Chat(_), .. }), Some(ticket))
                if self.access.mute_of(key.key.fingerprint(), ticket.address.ip()).is_some() =>
            {
                self.tell_of_mute(now, key);
            }
            (Ok(order), Some(ticket)) => self.order(ticket.room, order),
            _ => self.dismiss(now, key, DisconnectReason::ProtocolViolation),
        }
    }

    /// A pilot who said no goodbye may well be back.
    fn lose(&mut self, now: Instant, peer: PeerId, reason: DisconnectReason) {
        let Some(Caller { key, .. }) = self.callers.remove(&peer) else { return };
        match self.tickets.get_mut(&key) {
            Some(ticket) if reason == DisconnectReason::TimedOut && !ticket.spectates => {
                ticket.presence = Presence::Held { until: now + SEAT_HOLD };
                let room = ticket.room;
                info!(
                                    name = ticket.name.as_str(),
                key = %key.key.fingerprint(),
                room = room.0,
                                    "player dropped; holding the seat"
                                );
                self.order(room, Order::Hold(key));
            }
            _ => self.dismiss(now, key, reason),
        }
    }

    /// Takes away a ticket, and closes the room if that was its last pilot.
    fn dismiss(&mut self, now: Instant, key: SeatKey, reason: DisconnectReason) {
        let Some(ticket) = self.tickets.remove(&key) else { return };
        let Ticket { room, spectates, presence, peer, .. } = ticket;
        let address = self.listener.address_of(peer).unwrap_or(ticket.address);
        info!(name = ticket.name.as_str(), key = %key.key.fingerprint(), %address, room = room.0, ?reason, "player left");
        self.note_departure(now, key, Ticket { address, ..ticket });
        self.hang_up(now, presence, reason);
        self.order(room, Order::Release(key));
        self.advertise();
        let Some(listing) = self.rooms.get_mut(&room) else { return };
        *(if spectates { &mut listing.spectators } else { &mut listing.pilots }) -= 1;
        if listing.pilots == 0 && listing.closes_when_empty {
            self.clear_room(now, room, DisconnectReason::NoSuchRoom);
        }
    }

    /// Dismisses each for whom `verdict` has a reason, and returns how many that was.
    fn dismiss_where(
        &mut self,
        now: Instant,
        verdict: impl Fn(&SeatKey, &Ticket) -> Option<DisconnectReason>,
    ) -> usize {
        let judged = self
            .tickets
            .iter()
            .filter_map(|(key, it)| Some((it.spectates, *key, verdict(key, it)?)));
        let mut doomed: Vec<_> = judged.collect();
        // Spectators first, or the closing of their room would give them the wrong reason.
        doomed.sort_by_key(|&(spectates, ..)| !spectates);
        let count = doomed.len();
        doomed.into_iter().for_each(|(_, key, reason)| self.dismiss(now, key, reason));
        count
    }

    fn clear_room(&mut self, now: Instant, room: RoomId, reason: DisconnectReason) {
        self.order(room, Order::Close);
        if self.rooms.remove(&room).is_some() {
            self.dismiss_where(now, |_, ticket| (ticket.room == room).then(|| reason.clone()));
            info!(room = room.0, "room closed");
        }
    }

    fn bar(&mut self, now: Instant, room: RoomId, key: SeatKey, reason: DisconnectReason) {
        if let Some(listing) = self.rooms.get_mut(&room) {
            listing.barred.push_front((key.key, reason.clone()));
            listing.barred.truncate(MOST_BARRED);
        }
        if self.tickets.get(&key).is_some_and(|ticket| ticket.room == room) {
            self.dismiss(now, key, reason);
        }
    }

    fn hang_up(&mut self, now: Instant, presence: Presence, reason: DisconnectReason) {
        if let Presence::Connected(peer) = presence {
            self.callers.remove(&peer);
            self.listener.disconnect(now, peer, reason);
        }
    }

    fn order(&mut self, room: RoomId, order: Order) {
        self.orders.extend(self.rooms.get(&room).map(|listing| (listing.hall, room, order)));
    }

    /// A game that is by invitation only does not answer strangers' queries.
    fn advertise(&mut self) {
        let count = |number: usize| u16::try_from(number).unwrap_or(u16::MAX);
        if self.settings.only_room.is_none() {
            self.listener.advertise(&ServerStatus {
                name: self.settings.name.to_string(),
                version: env!("CARGO_PKG_VERSION").to_owned(),
                protocol: Version(VERSION),
                players: count(self.tickets.len()),
                max_players: count(self.settings.max_players),
                has_password: self.has_password,
            });
        }
    }
}
