//! Players coming and going.

use std::time::Instant;

use hitstop_net::{Listener, PeerId};
use hitstop_protocol::state::Ship;
use hitstop_protocol::{
    ClassChoice, Controls, JoinRequest, Name, RoomMessage, ShipClass, Welcome, wire,
};
use hitstop_sim::new_ship;

use super::Room;
use crate::SeatKey;
use crate::seat::{Player, Seat};

impl Room {
    /// Keeps a seat, with this ship in it, for whoever joins with `key`.
    pub fn reserve(&mut self, key: SeatKey, ship: Ship) {
        self.seats.push(Seat { key, ship: ship.id, player: None, late_ticks: 0 });
        self.sim.put_ship(ship);
    }

    pub(crate) fn seat_count(&self) -> usize {
        self.seats.len()
    }

    pub(crate) fn has_seat_of(&self, key: SeatKey) -> bool {
        self.seats.iter().any(|seat| seat.key == key)
    }

    pub(crate) fn has_peer(&self, peer: PeerId) -> bool {
        self.seat_of(peer).is_some()
    }

    /// Gives `key` a new ship. The room must have a free seat.
    pub(crate) fn add_seat(&mut self, key: SeatKey, class: &ClassChoice) {
        let Some(id) = self.sim.run().seats.first_free() else { return };
        let (position, content) = (self.sim.entry_point(id), self.sim.content());
        let class = match class {
            ClassChoice::Plain => ShipClass::default(),
            ClassChoice::Named(name) => content.ship_named(name.as_str()).unwrap_or_default(),
            ClassChoice::Varied => ShipClass(id.0 % content.ships.len() as u8),
        };
        self.reserve(key, new_ship(content, id, class, position));
    }

    /// Connects a player to the seat of `key`, and returns the peer that this puts out of it.
    pub(crate) fn admit(
        &mut self,
        key: SeatKey,
        peer: PeerId,
        request: JoinRequest,
        listener: &mut Listener,
        now: Instant,
    ) -> Option<PeerId> {
        let index = self.seats.iter().position(|seat| seat.key == key)?;
        let (ship, displaced) = (self.seats[index].ship, self.seats[index].player.take());
        let (content, newcomer) =
            (self.sim.content(), Player::new(peer, request.name.clone(), ship));
        let welcome = Welcome { ship, rules: self.rules, content_hash: content.hash };
        listener.accept(now, peer, &wire::encode(&welcome));
        if request.content_hash != content.hash {
            let pack = content.sources.pack();
            let pieces = pack.chunks(RoomMessage::CONTENT_PIECE);
            for (left, piece) in (0..pieces.len()).rev().zip(pieces) {
                newcomer.tell(
                    listener,
                    &RoomMessage::Content { bytes: piece.to_vec(), is_last: left == 0 },
                );
            }
        }
        for (ship, player) in self.players() {
            newcomer.tell(listener, &RoomMessage::Joined { ship, name: player.name.clone() });
        }

        self.results().iter().for_each(|result| newcomer.tell(listener, result));

        // A new connection counts its presses from zero.
        let mut state = self.sim.ship(ship)?;
        state.controls = Controls::default();
        state.flight.acted_on = state.controls.presses;
        self.sim.put_ship(state);

        self.seats[index].player = Some(newcomer);
        self.tell_all(listener, &RoomMessage::Joined { ship, name: request.name });
        displaced.map(|player| player.peer)
    }

    /// Frees the seat of `peer`, and returns the name of who sat in it.
    pub(crate) fn release(&mut self, peer: PeerId, listener: &mut Listener) -> Option<Name> {
        let seat = self.seats.remove(self.seat_of(peer)?);
        self.sim.remove_ship(seat.ship);
        self.tell_all(listener, &RoomMessage::Left { ship: seat.ship });
        seat.player.map(|player| player.name)
    }

    pub(super) fn seat_of(&self, peer: PeerId) -> Option<usize> {
        self.seats
            .iter()
            .position(|seat| seat.player.as_ref().is_some_and(|player| player.peer == peer))
    }
}
