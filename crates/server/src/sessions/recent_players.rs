//! Everyone who is here or has lately been, so that one who has left can still be named.

use std::net::SocketAddr;
use std::time::Instant;

use hitstop_net::{Fingerprint, PublicKey};
use hitstop_protocol::Name;
use serde::{Serialize, Serializer};

use super::{Session, Sessions};
use crate::{RoomId, SeatKey};

const MAX_DEPARTURES: usize = 1024;

pub(super) struct Departure {
    key: SeatKey,
    session: Session,
    at: Instant,
}

#[derive(Clone, Debug, Serialize)]
pub struct RecentPlayer {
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

impl Sessions {
    /// Those who have a seat, and then those who have left, the latest first.
    pub fn recent_players(&self, now: Instant) -> Vec<RecentPlayer> {
        let seated = self.sessions.iter().map(|(key, session)| (key, session, None));
        let gone =
            self.departures.iter().map(|it| (&it.key, &it.session, Some((now - it.at).as_secs())));
        let describe = |(seat, session, left_seconds_ago): (&SeatKey, &Session, _)| RecentPlayer {
            id: session.peer.into(),
            name: session.name.clone(),
            key: seat.key.fingerprint(),
            address: session.address,
            room: session.room,
            left_seconds_ago,
        };
        seated.chain(gone).map(describe).collect()
    }

    pub(super) fn note_departure(&mut self, at: Instant, key: SeatKey, session: Session) {
        // One who comes and goes all day must not push the others out.
        self.departures.retain(|it| (it.key, &it.session.name) != (key, &session.name));
        self.departures.push_front(Departure { key, session, at });
        self.departures.truncate(MAX_DEPARTURES);
    }

    /// The rooms in which this player has lately flown, the latest first.
    pub(super) fn former_rooms(&self, key: PublicKey) -> impl Iterator<Item = RoomId> {
        let own =
            self.departures.iter().filter(move |it| it.key.key == key && !it.session.spectates);
        own.map(|it| it.session.room)
    }
}
