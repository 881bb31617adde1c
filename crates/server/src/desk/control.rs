//! What an operator can do to a running server.

use std::time::Instant;

use hitstop_clock::Speed;
use hitstop_net::DisconnectReason;
use hitstop_protocol::Line;

use super::{Desk, Presence};
use crate::order::Order;
use crate::{Access, RoomId};

impl Desk {
    pub fn announce(&mut self, line: &Line) {
        self.order_all(None, || Order::Announce(line.clone()));
    }

    /// Sets the test speed of one room, or of all that are open. Returns how many that was.
    pub fn set_speed(&mut self, room: Option<RoomId>, speed: Speed) -> usize {
        self.order_all(room, || Order::SetSpeed(speed))
    }

    /// Makes a room panic. Returns whether there is such a room.
    pub fn drill(&mut self, room: RoomId) -> bool {
        self.order_all(Some(room), || Order::Panic) > 0
    }

    /// `id` is as in [`PlayerOverview`](super::PlayerOverview). Returns whether there is such a player.
    pub fn kick(&mut self, now: Instant, id: u64) -> bool {
        let is_meant = |it| matches!(it, Presence::Connected(peer) if u64::from(peer) == id);
        self.dismiss_where(now, |_, it| is_meant(it.presence).then_some(DisconnectReason::Kicked))
            > 0
    }

    /// Also removes those whom the new rules shut out, and returns how many they were.
    pub fn set_access(&mut self, now: Instant, access: Access) -> usize {
        self.follow_moves();
        let removed = self.dismiss_where(now, |seat, it| {
            access.check(seat.key.fingerprint(), it.address.ip()).err()
        });
        self.access = access;
        removed
    }

    /// Tells every player why they are being disconnected, and admits no more.
    pub fn shut_down(&mut self, now: Instant) {
        self.dismiss_where(now, |_, _| Some(DisconnectReason::ShuttingDown));
        self.drain(now, now);
    }

    /// A connection survives a change of address.
    pub(super) fn follow_moves(&mut self) {
        for ticket in self.tickets.values_mut() {
            if let Presence::Connected(peer) = ticket.presence {
                ticket.address = self.listener.address_of(peer).unwrap_or(ticket.address);
            }
        }
    }

    pub(super) fn order_all(&mut self, only: Option<RoomId>, order: impl Fn() -> Order) -> usize {
        let rooms = self.rooms.iter().filter(|(id, _)| only.is_none_or(|only| only == **id));
        let before = self.orders.len();
        self.orders.extend(rooms.map(|(&id, listing)| (listing.hall, id, order())));
        self.orders.len() - before
    }
}
