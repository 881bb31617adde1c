//! Players coming and going, and the ships that wait for them.

use std::time::{Duration, Instant};

use hitstop_clock::ticks;
use hitstop_net::PeerId;
use hitstop_protocol::state::Ship;
use hitstop_protocol::{
    ClassChoice, Controls, DamageRecord, InputMessage, JoinRequest, MAX_SHIPS, Name, RoomMessage,
    ShipClass, ShipId,
};
use hitstop_sim::{Content, Intervention, new_ship};

use super::{Player, Room};
use crate::SeatKey;

/// A ship leaves the fight after this long without input, well before the connection times out.
const SILENCE_LIMIT: Duration = Duration::from_secs(2);
/// A stall of the server's own is not the player's silence.
const LONGEST_COUNTED_FRAME: Duration = Duration::from_millis(250);
/// Shorter than the silence that it takes to get it, so that dropping out is no way to dodge.
const RETURN_GRACE: u16 = ticks(1.0);

pub(super) struct Seat {
    pub key: SeatKey,
    pub ship: ShipId,
    /// `None` while the seat is reserved.
    pub name: Option<Name>,
    /// For the next run.
    pub class: ShipClass,
    pub is_ready: bool,
    /// The ship, while it is held out of the fight.
    pub stowed: Option<Ship>,
    pub last_damage: Option<DamageRecord>,
    /// Ticks of fighting that ran without this seat's input.
    pub late_ticks: u64,
}

impl Seat {
    pub fn is_present(&self) -> bool {
        self.stowed.is_none()
    }
}

pub(super) fn class_for(content: &Content, choice: &ClassChoice, ship: ShipId) -> ShipClass {
    match choice {
        ClassChoice::Plain => ShipClass::default(),
        ClassChoice::Named(name) => content.ship_named(name.as_str()).unwrap_or_default(),
        ClassChoice::Varied => ShipClass(ship.0 % content.ships.len() as u8),
    }
}

impl Room {
    /// Keeps a seat, with this ship in it, for whoever joins with `key`.
    pub fn reserve(&mut self, key: SeatKey, ship: Ship) {
        self.seats.push(Seat {
            key,
            ship: ship.id,
            name: None,
            class: ship.build.class,
            is_ready: false,
            stowed: None,
            last_damage: None,
            late_ticks: 0,
        });
        self.intervene(Intervention::PutShip(Box::new(ship)));
    }

    pub(super) fn admit(&mut self, key: SeatKey, peer: PeerId, mut request: JoinRequest) {
        self.players.retain(|player| player.key != key);
        request.name = self.unique_name(key, &request.name);
        let ship = if request.spectates { None } else { self.take_seat(key, &request) };
        let newcomer = Player::new(key, peer, ship, &request);
        self.welcome(&newcomer, request.content_hash);
        self.players.push(newcomer);
        if request.spectates {
            self.notify_all(&format!("{} is watching.", request.name));
        }
        self.announce_roster();
    }

    pub(super) fn receive_inputs(
        &mut self,
        key: SeatKey,
        message: &InputMessage,
        arrived: Instant,
    ) {
        let Some(player) = self.players.iter_mut().find(|it| it.key == key) else { return };
        player.inputs.receive(message, &self.pacer, arrived - self.last_frame, arrived);
        player.replicator.acknowledge(message.snapshots, arrived);
        player.silence = Some(Duration::ZERO);
        self.bring_back(key);
    }

    pub(super) fn notice_silence(&mut self, elapsed: Duration) {
        for index in 0..self.players.len() {
            let Player { key, silence: Some(silence), .. } = &mut self.players[index] else {
                continue;
            };
            *silence += elapsed.min(LONGEST_COUNTED_FRAME);
            if *silence >= SILENCE_LIMIT {
                let key = *key;
                self.stow(key);
            }
        }
    }

    pub(super) fn hold(&mut self, key: SeatKey) {
        self.players.retain(|player| player.key != key);
        self.stow(key);
    }

    pub(super) fn release(&mut self, key: SeatKey) {
        self.players.retain(|player| player.key != key);
        let Some(index) = self.seat_of(key) else { return };
        let ship = self.seats.remove(index).ship;
        self.intervene(Intervention::RemoveShip(ship));
        self.roster.retain(|member| member.ship != ship);
        self.tell_all(&RoomMessage::Left { ship });
    }

    /// Gives a fresh ship to each who is away from the start of a run, or has chosen another class.
    pub(super) fn issue_new_ships(&mut self) {
        for index in 0..self.seats.len() {
            let Seat { ship: id, class, .. } = self.seats[index];
            let flown = self.sim.ship(id);
            let position = flown.as_ref().map(|ship| ship.flight.position);
            let position = position.unwrap_or_else(|| self.sim.entry_point(id));
            let mut fresh = new_ship(self.sim.content(), id, class, position);
            match flown {
                None => self.seats[index].stowed = Some(fresh),
                Some(flown) if flown.build.class != class => {
                    (fresh.controls, fresh.flight) = (flown.controls, flown.flight);
                    fresh.build.picks.offer_number = flown.build.picks.offer_number;
                    self.intervene(Intervention::PutShip(Box::new(fresh)));
                }
                Some(_) => {}
            }
        }
    }

    pub(super) fn seat_of(&self, key: SeatKey) -> Option<usize> {
        self.seats.iter().position(|seat| seat.key == key)
    }

    pub(super) fn player(&self, key: SeatKey) -> Option<&Player> {
        self.players.iter().find(|player| player.key == key)
    }

    /// The desk admits no more than a room holds, so there is always a seat.
    fn take_seat(&mut self, key: SeatKey, request: &JoinRequest) -> Option<ShipId> {
        if self.seat_of(key).is_none() {
            let is_free = |id: &ShipId| self.seats.iter().all(|seat| seat.ship != *id);
            let id = (0..MAX_SHIPS as u8).map(ShipId).find(is_free)?;
            let (position, content) = (self.sim.entry_point(id), self.sim.content());
            self.reserve(
                key,
                new_ship(content, id, class_for(content, &request.class, id), position),
            );
        }
        self.bring_back(key);
        let seat = self.seats.iter_mut().find(|seat| seat.key == key)?;
        seat.name = Some(request.name.clone());

        let mut ship = self.sim.ship(seat.ship)?;
        ship.controls = Controls { presses: request.presses, ..Controls::default() };
        ship.flight.acted_on = request.presses;
        let id = ship.id;
        self.intervene(Intervention::PutShip(Box::new(ship)));
        Some(id)
    }

    fn unique_name(&self, key: SeatKey, wanted: &Name) -> Name {
        let is_free = |name: &Name| {
            let seated = self.seats.iter().filter_map(|seat| Some((seat.key, seat.name.as_ref()?)));
            let connected = self.players.iter().map(|player| (player.key, &player.name));
            seated.chain(connected).all(|(holder, held)| holder == key || held != name)
        };
        let mut candidates = (2..).map(|number| wanted.numbered(number));
        let numbered = || candidates.find(is_free).expect("a room holds few names");
        Some(wanted.clone()).filter(is_free).unwrap_or_else(numbered)
    }

    fn stow(&mut self, key: SeatKey) {
        let is_flown = |seat: &&mut Seat| seat.key == key && seat.is_present();
        let Some(seat) = self.seats.iter_mut().find(is_flown) else { return };
        let id = seat.ship;
        seat.stowed = self.sim.ship(id);
        self.intervene(Intervention::RemoveShip(id));
    }

    fn bring_back(&mut self, key: SeatKey) {
        let seat = self.seats.iter_mut().find(|seat| seat.key == key);
        if let Some(mut ship) = seat.and_then(|seat| seat.stowed.take()) {
            ship.vitals.invulnerable_left = ship.vitals.invulnerable_left.max(RETURN_GRACE);
            self.intervene(Intervention::PutShip(Box::new(ship)));
        }
    }
}
