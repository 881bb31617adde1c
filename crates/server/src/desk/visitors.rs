//! Everyone who is here or has lately been, so that one who has left can still be named.

use std::net::SocketAddr;
use std::time::Instant;

use hitstop_net::{Fingerprint, PublicKey};
use hitstop_protocol::Name;
use serde::{Serialize, Serializer};

use super::{Desk, Ticket};
use crate::{RoomId, SeatKey};

const MOST_DEPARTURES: usize = 1024;

pub(super) struct Departure {
    key: SeatKey,
    ticket: Ticket,
    at: Instant,
}

#[derive(Clone, Debug, Serialize)]
pub struct Visitor {
    /// Of their last connection.
    pub id: u64,
    pub name: Name,
    #[serde(serialize_with = "as_text")]
    pub key: Fingerprint,
    pub address: SocketAddr,
    pub room: RoomId,
    /// `None` for one who has a seat.
    pub left_seconds_ago: Option<u64>,
}

fn as_text<S: Serializer>(key: &Fingerprint, out: S) -> Result<S::Ok, S::Error> {
    out.collect_str(key)
}

impl Desk {
    /// Those who have a seat, and then those who have left, the latest first.
    pub fn visitors(&mut self, now: Instant) -> Vec<Visitor> {
        self.follow_moves();
        let seated = self.tickets.iter().map(|(key, ticket)| (key, ticket, None));
        let gone =
            self.departures.iter().map(|it| (&it.key, &it.ticket, Some((now - it.at).as_secs())));
        let describe = |(seat, ticket, left_seconds_ago): (&SeatKey, &Ticket, _)| Visitor {
            id: ticket.peer.into(),
            name: ticket.name.clone(),
            key: seat.key.fingerprint(),
            address: ticket.address,
            room: ticket.room,
            left_seconds_ago,
        };
        seated.chain(gone).map(describe).collect()
    }

    pub(super) fn note_departure(&mut self, at: Instant, key: SeatKey, ticket: Ticket) {
        // One who comes and goes all day must not push the others out.
        self.departures.retain(|it| (it.key, &it.ticket.name) != (key, &ticket.name));
        self.departures.push_front(Departure { key, ticket, at });
        self.departures.truncate(MOST_DEPARTURES);
    }

    /// The rooms in which this player has lately flown, the latest first.
    pub(super) fn former_rooms(&self, key: PublicKey) -> impl Iterator<Item = RoomId> {
        let own =
            self.departures.iter().filter(move |it| it.key.key == key && !it.ticket.spectates);
        own.map(|it| it.ticket.room)
    }
}
