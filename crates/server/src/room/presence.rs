//! Which ships are in the fight. A ship is in it only while its player can see it, and is otherwise
//! held as it was.

use std::time::{Duration, Instant};

use hitstop_protocol::state::{Life, Ship};
use hitstop_protocol::{InputMessage, Intervention, ticks};
use hitstop_sim::ARRIVAL_GRACE;

use super::Room;
use super::seating::Seat;
use crate::SeatKey;
use crate::messages::RoomEvent;

/// A ship leaves the fight after this long without input, well before the connection times out.
const SILENCE_LIMIT: Duration = Duration::from_millis(750);
/// A connection that lives on without input is ended after this long, since the room may be waiting for it.
const MAX_SILENCE: Duration = Duration::from_secs(60);
/// A stall of the server's own is not the player's silence.
const MAX_COUNTED_FRAME: Duration = Duration::from_millis(250);
/// The most invulnerability for a ship that returns. It gets half of the time that it was away, so
/// dropping out is no way to dodge.
const MAX_RETURN_GRACE: Duration = Duration::from_secs(1);
/// After an outage of the whole squad, the first who is back waits this long for the others.
const RETURN_WAIT: Duration = Duration::from_secs(5);

fn is_wreck(ship: &Ship) -> bool {
    matches!(ship.vitals.life, Life::Wrecked { .. })
}

#[derive(Clone, Copy, PartialEq)]
enum Attendance {
    /// Connected, and yet to say that they can see the room.
    Arriving,
    Heard,
    Silent,
    Disconnected,
}

impl Room {
    pub(super) fn receive_inputs(
        &mut self,
        key: SeatKey,
        message: &InputMessage,
        arrived: Instant,
    ) {
        let Some(player) = self.players.iter_mut().find(|it| it.key == key) else { return };
        player.inputs.receive(message, &self.pacer, arrived - self.last_frame, arrived);
        player.replicator.acknowledge(&message.receipt, self.world.history(), arrived);
        if message.receipt.can_see {
            self.hear(key, arrived);
        }
    }

    /// Notes a sign that this player can see the room, and brings their ship into the fight.
    pub(super) fn hear(&mut self, key: SeatKey, now: Instant) {
        let Some(index) = self.seat_of(key) else { return };
        let was_heard = self.attendance(&self.seats[index]) == Attendance::Heard;
        let Some(player) = self.players.iter_mut().find(|it| it.key == key) else { return };
        if !player.has_arrived {
            tracing::debug!(name = player.name.as_str(), "player has the world");
        }
        (player.has_arrived, player.silence) = (true, Duration::ZERO);
        let seat = &mut self.seats[index];
        let last_heard = seat.last_heard.replace(now);
        if was_heard {
            return;
        }
        let Some(mut ship) = seat.stowed.take().or_else(|| self.world.sim().ship(seat.ship)) else {
            return;
        };
        if self.world.is_fighting() {
            let for_absence = |since| ticks(MAX_RETURN_GRACE.min((now - since) / 2).as_secs_f32());
            let grace = last_heard.map_or(ARRIVAL_GRACE, for_absence);
            ship.vitals.invulnerable_left = ship.vitals.invulnerable_left.max(grace);
        }
        self.intervene(Intervention::PutShip(Box::new(ship)));
    }

    pub(super) fn notice_silence(&mut self, elapsed: Duration) {
        let elapsed = elapsed.min(MAX_COUNTED_FRAME);
        for player in self.players.iter_mut().filter(|player| player.ship.is_some()) {
            let was_in_time = player.silence < MAX_SILENCE;
            player.silence += elapsed;
            if was_in_time && player.silence >= MAX_SILENCE {
                self.events.push(RoomEvent::Unresponsive(player.peer));
            }
        }
        self.attended_for =
            if self.is_anyone_heard() { self.attended_for + elapsed } else { Duration::ZERO };
    }

    /// Call this before any tick, so that no ship fights unseen and no run is lost too soon.
    pub(super) fn settle_presence(&mut self) {
        // One that is arriving is there while nothing can hurt it, so that its first picture has it.
        let is_harmless = !self.world.is_fighting() || !self.is_anyone_heard();
        let mut awaits_ship = false;
        for index in 0..self.seats.len() {
            let attendance = self.attendance(&self.seats[index]);
            if attendance == Attendance::Heard || attendance == Attendance::Arriving && is_harmless
            {
                if let Some(ship) = self.seats[index].stowed.take() {
                    self.intervene(Intervention::PutShip(Box::new(ship)));
                }
            } else {
                self.stow(index);
            }
            let is_expected =
                attendance != Attendance::Disconnected || self.attended_for < RETURN_WAIT;
            awaits_ship |=
                is_expected && self.seats[index].stowed.as_ref().is_some_and(|it| !is_wreck(it));
        }
        if awaits_ship != self.world.sim().run().awaits_ship {
            self.intervene(Intervention::AwaitShip(awaits_ship));
        }
    }

    /// Whether a run has players, and none of them could see a tick of it.
    pub(super) fn is_unattended(&self) -> bool {
        self.world.is_fighting()
            && self.seats.len() + self.departed.len() > 0
            && !self.is_anyone_heard()
    }

    /// The seats whose ships are in the room.
    pub(super) fn people_present(&self) -> impl Iterator<Item = &Seat> + Clone {
        self.seats.iter().filter(|seat| seat.is_present())
    }

    pub(super) fn stow(&mut self, index: usize) {
        let seat = &mut self.seats[index];
        if seat.is_present() {
            let id = seat.ship;
            seat.stowed = self.world.sim().ship(id);
            self.intervene(Intervention::RemoveShip(id));
        }
    }

    fn is_anyone_heard(&self) -> bool {
        self.seats.iter().any(|seat| self.attendance(seat) == Attendance::Heard)
    }

    fn attendance(&self, seat: &Seat) -> Attendance {
        match self.player(seat.key) {
            Some(player) if !player.has_arrived => Attendance::Arriving,
            Some(player) if player.silence < SILENCE_LIMIT => Attendance::Heard,
            Some(_) => Attendance::Silent,
            None if seat.is_reserved() => Attendance::Arriving,
            None => Attendance::Disconnected,
        }
    }
}
