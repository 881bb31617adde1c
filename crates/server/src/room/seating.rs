//! Players coming and going, and the seats that wait for them.

use std::time::Instant;

use hitstop_net::PeerId;
use hitstop_progress::{Unlock, is_open};
use hitstop_protocol::state::Ship;
use hitstop_protocol::{
    ClassChoice, Controls, DamageRecord, Intervention, JoinRequest, Line, MAX_SHIPS, Name,
    NetworkPath, RoomMessage, ShipClass, ShipId, Unlocks,
};
use hitstop_sim::Content;

use super::{Player, Room};
use crate::SeatKey;

/// The ships that a run keeps for players who have left it.
const MAX_DEPARTED: usize = 256;

pub(super) struct Seat {
    pub key: SeatKey,
    pub ship: ShipId,
    /// `None` while the seat is reserved.
    pub name: Option<Name>,
    pub path: NetworkPath,
    /// For the next run.
    pub class: ShipClass,
    /// Of the ship that a resumed run has given back, until that run starts.
    pub saved_class: Option<ShipClass>,
    pub unlocks: Unlocks,
    pub is_ready: bool,
    pub is_in_lobby: bool,
    /// The ship, while it is held out of the fight.
    pub stowed: Option<Ship>,
    /// `None` until its player has first seen the room.
    pub last_heard: Option<Instant>,
    pub last_damage: Option<DamageRecord>,
    /// Ticks of fighting that ran without this seat's input.
    pub late_ticks: u64,
}

impl Seat {
    pub fn is_present(&self) -> bool {
        self.stowed.is_none()
    }

    pub fn is_reserved(&self) -> bool {
        self.name.is_none()
    }
}

pub(super) fn class_for(
    content: &Content,
    choice: &ClassChoice,
    unlocks: &Unlocks,
    ship: ShipId,
) -> ShipClass {
    let wanted = match choice {
        ClassChoice::Plain => None,
        ClassChoice::Named(name) => content.ship_named(name.as_str()),
        ClassChoice::Varied => Some(ShipClass(ship.0 % content.ships.len() as u8)),
    };
    wanted.filter(|&class| is_open(Unlock::Ship(&content[class].name), unlocks)).unwrap_or_default()
}

impl Room {
    /// Keeps a seat, with this ship in it, for whoever joins with `key`.
    pub fn reserve(&mut self, key: SeatKey, ship: Ship) {
        self.seats.push(Seat {
            key,
            ship: ship.id,
            name: None,
            path: NetworkPath::default(),
            class: ship.build.class,
            saved_class: None,
            unlocks: Unlocks::All,
            is_ready: false,
            is_in_lobby: self.is_between_runs(),
            stowed: Some(ship),
            last_heard: None,
            last_damage: None,
            late_ticks: 0,
        });
        self.settle_presence();
    }

    pub(super) fn admit(
        &mut self,
        key: SeatKey,
        peer: PeerId,
        request: &JoinRequest,
        greeting: Vec<Line>,
    ) {
        self.players.retain(|player| player.key != key);
        let ship = if request.spectates { None } else { self.take_seat(key, request) };
        self.settle_wingmen(0);
        let newcomer = Player::new(key, peer, ship, request);
        self.welcome(&newcomer, request.content_hash, greeting);
        self.players.push(newcomer);
        self.settle_presence();
        if request.spectates {
            self.notify_all(&format!("{} is watching.", request.name));
        }
    }

    pub(super) fn set_path(&mut self, key: SeatKey, path: NetworkPath) {
        if let Some(seat) = self.seats.iter_mut().find(|it| it.key == key && it.path != path) {
            let name = seat.name.as_ref().map(Name::as_str);
            tracing::debug!(name, path = path.name(), "player has a new path");
            seat.path = path;
        }
        self.announce_roster();
    }

    pub(super) fn hold(&mut self, key: SeatKey) {
        self.players.retain(|player| player.key != key);
        self.settle_presence();
    }

    pub(super) fn release(&mut self, key: SeatKey) {
        self.players.retain(|player| player.key != key);
        let Some(index) = self.seat_of(key) else { return };
        self.stow(index);
        let seat = self.seats.remove(index);
        let ship = seat.ship;
        seat.stowed.iter().for_each(|stowed| self.leave_log(stowed));
        // One who never saw the fight has nothing to come back to.
        if seat.last_heard.is_some() && (self.world.is_fighting() || self.world.has_ended()) {
            self.departed.push_back(seat);
            self.departed.drain(..self.departed.len().saturating_sub(MAX_DEPARTED));
        }
        self.roster.retain(|member| member.ship != ship);
        self.tell_all(&RoomMessage::Left { ship });
    }

    /// For the start of a run. One who has their ship back from a checkpoint keeps it.
    pub(super) fn issue_new_ships(&mut self) {
        for index in 0..self.seats.len() {
            let seat = &mut self.seats[index];
            (seat.is_ready, seat.is_in_lobby) = (false, false);
            let (id, is_new) = (seat.ship, seat.saved_class.take().is_none());
            let Some(mut fresh) = is_new.then(|| self.enter_seat(index)).flatten() else {
                continue;
            };
            let (flown, stowed) = (self.world.sim().ship(id), &mut self.seats[index].stowed);
            if let Some(old) = flown.as_ref().or(stowed.as_ref()) {
                (fresh.controls, fresh.flight.acted_on) = (old.controls, old.controls.presses);
            }
            match stowed {
                Some(stowed) => *stowed = fresh,
                None => self.intervene(Intervention::PutShip(Box::new(fresh))),
            }
        }
    }

    pub(super) fn seat_of(&self, key: SeatKey) -> Option<usize> {
        self.seats.iter().position(|seat| seat.key == key)
    }

    pub(super) fn player(&self, key: SeatKey) -> Option<&Player> {
        self.players.iter().find(|player| player.key == key)
    }

    /// No more are admitted than a room holds, so there is always a seat.
    fn take_seat(&mut self, key: SeatKey, request: &JoinRequest) -> Option<ShipId> {
        if self.seat_of(key).is_none() {
            self.settle_wingmen(1);
            if !self.return_to_seat(key, request) {
                self.add_seat(key, request)?;
            }
        }
        let index = self.seat_of(key)?;
        self.stow(index);
        let seat = &mut self.seats[index];
        (seat.name, seat.unlocks) = (Some(request.name.clone()), request.unlocks.clone());
        self.enter_seat(index);
        let seat = &mut self.seats[index];
        let ship = seat.stowed.as_mut()?;
        ship.controls = Controls { presses: request.presses, ..Controls::default() };
        ship.flight.acted_on = request.presses;
        Some(ship.id)
    }

    /// For a newcomer, or for one of a resumed run's own pilots.
    fn add_seat(&mut self, key: SeatKey, request: &JoinRequest) -> Option<()> {
        let (id, JoinRequest { name, unlocks, .. }) = (self.free_id(None)?, request);
        let class = class_for(self.world.sim().content(), &request.class, unlocks, id);
        let (ship, was_saved) = self.enter_log(id, Some(key), name, class, unlocks);
        let saved_class = Some(ship.build.class).filter(|_| was_saved && self.world.is_gathering());
        self.reserve(key, ship);
        let seat = self.seats.last_mut()?;
        (seat.class, seat.saved_class) = (class, saved_class);
        if was_saved {
            // After a restart, the leader need not be the first who is back.
            if self.led_before_restart(id) {
                self.seats.rotate_right(1);
            }
            self.end_again(request.ended_run);
        }
        Some(())
    }

    /// Seats this player in the run's log, if they are not there yet. Returns a new ship for them.
    pub(super) fn enter_seat(&mut self, index: usize) -> Option<Ship> {
        let Seat { key, ship, class, ref name, ref unlocks, .. } = self.seats[index];
        let (name, unlocks) = (name.clone()?, unlocks.clone());
        Some(self.enter_log(ship, Some(key), &name, class, &unlocks).0)
    }

    /// Gives one who has left this run their ship as it was, even from another of their windows.
    fn return_to_seat(&mut self, key: SeatKey, request: &JoinRequest) -> bool {
        let find = |is_theirs: &dyn Fn(&Seat) -> bool| self.departed.iter().rposition(is_theirs);
        let index = find(&|it| it.key == key).or_else(|| find(&|it| it.key.key == key.key));
        let Some(mut seat) = index.and_then(|index| self.departed.remove(index)) else {
            return false;
        };
        let Some(id) = self.free_id(Some(seat.ship)) else { return false };
        seat.stowed.iter_mut().for_each(|ship| ship.id = id);
        if request.class != ClassChoice::Plain {
            seat.class =
                class_for(self.world.sim().content(), &request.class, &request.unlocks, id);
        }
        self.seats.push(Seat { key, ship: id, ..seat });
        true
    }

    /// Those that departed players had come last, so that they keep their colour if they return.
    pub(super) fn free_id(&self, wanted: Option<ShipId>) -> Option<ShipId> {
        let all = || (0..MAX_SHIPS as u8).map(ShipId);
        let unused = all().filter(|&id| self.departed.iter().all(|seat| seat.ship != id));
        let mut candidates = wanted.into_iter().chain(unused).chain(all());
        candidates
            .find(|&id| self.seats.iter().all(|seat| seat.ship != id) && !self.wingmen.has(id))
    }
}
