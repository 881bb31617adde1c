//! Runs that outlast the server. A shell keeps [`Sessions::saved_rooms`] on disk, and hands them to the next
//! server in its settings. There each waits, at no cost, until one of its players is back.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use hitstop_join::{DisconnectReason, RoomSecret};
use hitstop_net::Fingerprint;
use hitstop_progress::{Checkpoint, Document, DocumentError, UnknownKeys};
use hitstop_protocol::{JoinRequest, MAX_SHIPS, Name, SEAT_HOLD};
use serde::{Deserialize, Serialize};
use tracing::info;

use super::admission::{check_secret, folded};
use super::{MAX_BARRED, Sessions};
use crate::RoomId;

/// From the server's start. It is long enough for players to upgrade their game too.
const SAVED_ROOM_LIFE: Duration = Duration::from_secs(30 * 60);

/// A room whose run is under way.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedRoom {
    format: u32,
    /// `None` for a public room.
    name: Option<Name>,
    secret: Option<[u8; 16]>,
    /// The keys of those who have a seat, and of those who were kicked.
    players: Vec<KeyText>,
    barred: Vec<KeyText>,
    pub checkpoint: Arc<Checkpoint>,
    #[serde(flatten)]
    unknown: UnknownKeys,
}

/// A key's fingerprint, written as `ctl` shows it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
struct KeyText(Fingerprint);

impl TryFrom<String> for KeyText {
    type Error = <Fingerprint as std::str::FromStr>::Err;

    fn try_from(text: String) -> Result<KeyText, Self::Error> {
        text.parse().map(KeyText)
    }
}

impl From<KeyText> for String {
    fn from(key: KeyText) -> String {
        key.0.to_string()
    }
}

impl Document for SavedRoom {
    const FORMAT: u32 = 1;
    const MAX_BYTES: usize = 2 * Checkpoint::MAX_BYTES;

    fn check(&self) -> Result<(), DocumentError> {
        let fault = match () {
            _ if self.players.len() > 2 * MAX_SHIPS || self.barred.len() > MAX_BARRED => {
                "too many keys"
            }
            _ if self.checkpoint.outcome.is_some() => "a run that has ended",
            _ => return self.checkpoint.check(),
        };
        Err(DocumentError::Damaged(format!("it has {fault}")))
    }
}

impl SavedRoom {
    /// One that waits in its lobby, for whoever asks for it by name.
    pub fn named(name: Name, checkpoint: Checkpoint) -> SavedRoom {
        let (secret, players, barred, unknown) = Default::default();
        let (name, checkpoint) = (Some(name), Arc::new(checkpoint));
        SavedRoom { format: Self::FORMAT, name, secret, players, barred, checkpoint, unknown }
    }
}

/// What a room's entry holds for all this.
#[derive(Default)]
pub(super) struct Saving {
    pub checkpoint: Option<Arc<Checkpoint>>,
    /// The players of a resumed run who have yet to come back. Their seats are kept for them.
    pub awaited: Vec<Fingerprint>,
    awaited_until: Option<Instant>,
    unknown: UnknownKeys,
}

impl Sessions {
    /// All that a server which started now should resume.
    pub fn saved_rooms(&self) -> Vec<SavedRoom> {
        let mut seated: BTreeMap<RoomId, Vec<KeyText>> = BTreeMap::new();
        for (seat, session) in self.sessions.iter().filter(|(_, it)| !it.spectates) {
            seated.entry(session.room).or_default().push(KeyText(seat.key.fingerprint()));
        }
        let open = seated.into_iter().filter_map(|(id, mut players)| {
            let entry = self.rooms.get(&id)?;
            players.extend(entry.saving.awaited.iter().copied().map(KeyText));
            players.truncate(2 * MAX_SHIPS);
            Some(SavedRoom {
                format: SavedRoom::FORMAT,
                name: entry.title.clone(),
                secret: entry.secret.map(|secret| secret.0),
                players,
                barred: entry.barred.iter().map(|it| KeyText(it.0)).collect(),
                checkpoint: entry.saving.checkpoint.clone()?,
                unknown: entry.saving.unknown.clone(),
            })
        });
        open.chain(self.waiting_rooms.iter().cloned()).collect()
    }

    /// Ends every session for a stop. The runs in progress stay among the saved rooms.
    pub(super) fn end_all_sessions(&mut self, now: Instant, reason: DisconnectReason) {
        self.waiting_rooms = self.saved_rooms();
        self.end_sessions_where(now, |_, _| Some(reason.clone()));
    }

    /// Opens the saved room that this request is for, if there is one. A public one is only for its own players.
    pub(super) fn resume_room(
        &mut self,
        now: Instant,
        key: Fingerprint,
        request: &JoinRequest,
    ) -> Result<(), DisconnectReason> {
        let name = folded(&request.room);
        let is_wanted = |it: &SavedRoom| {
            folded(&it.name) == name && (name.is_some() || it.players.contains(&KeyText(key)))
        };
        let Some(index) = self.waiting_rooms.iter().position(is_wanted) else { return Ok(()) };
        let saved = self.waiting_rooms[index].clone();
        let secret = saved.secret.map(RoomSecret);
        secret.map_or(Ok(()), |own| check_secret(own, request.secret.map(RoomSecret)))?;
        let kicked = DisconnectReason::Kicked { reason: None };
        if request.spectates {
            return Err(DisconnectReason::NoSuchRoom);
        } else if saved.barred.contains(&KeyText(key)) {
            return Err(kicked);
        }
        let awaited: Vec<_> = saved.players.iter().map(|it| it.0).collect();
        // A room that nobody could then sit in would never close.
        if !awaited.contains(&key) && awaited.len() >= self.settings.room_size.into() {
            return Err(DisconnectReason::RoomFull);
        }
        let room =
            self.open_room(saved.name, secret, Some((saved.checkpoint.clone(), awaited.len())))?;
        info!(room = room.0, level = &*saved.checkpoint.level, "run resumed");
        self.waiting_rooms.remove(index);
        self.rooms.entry(room).and_modify(|entry| {
            entry.barred = saved.barred.iter().map(|it| (it.0, kicked.clone())).collect();
            let (checkpoint, awaited_until) = (Some(saved.checkpoint), Some(now + SEAT_HOLD));
            entry.saving = Saving { checkpoint, awaited, awaited_until, unknown: saved.unknown };
        });
        Ok(())
    }

    pub(super) fn give_up_waiting(&mut self, now: Instant) {
        if now >= self.started + SAVED_ROOM_LIFE && self.drain.is_none() {
            self.waiting_rooms.clear();
        }
        for saving in self.rooms.values_mut().map(|entry| &mut entry.saving) {
            if saving.awaited_until.take_if(|until| now >= *until).is_some() {
                saving.awaited.clear();
            }
        }
    }
}
