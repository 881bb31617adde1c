//! What an operator can do to a running server.

use std::time::{Duration, Instant};

use hitstop_clock::Speed;
use hitstop_join::DisconnectReason;
use hitstop_net::Password;
use hitstop_protocol::Line;

use super::Sessions;
use crate::messages::{PoolCommand, RoomCommand};
use crate::{Access, RoomId, SeatKey};

impl Sessions {
    pub fn announce(&mut self, line: &Line) {
        self.command_all(None, || RoomCommand::Announce(line.clone()));
    }

    /// Sets the test speed of one room, or of all that are open. Returns how many that was.
    pub fn set_speed(&mut self, room: Option<RoomId>, speed: Speed) -> usize {
        self.command_all(room, || RoomCommand::SetSpeed(speed))
    }

    /// Makes a room panic. Returns whether there is such a room.
    pub fn drill(&mut self, room: RoomId) -> bool {
        self.command_all(Some(room), || RoomCommand::Panic) > 0
    }

    /// `ids` are as in [`RecentPlayer`](super::RecentPlayer). Returns how many of them had a seat.
    pub fn kick(&mut self, now: Instant, ids: &[u64], reason: Option<&Line>) -> usize {
        let reason = DisconnectReason::Kicked { reason: reason.cloned() };
        self.end_sessions_where(now, |_, it| ids.contains(&it.peer.into()).then(|| reason.clone()))
    }

    /// Also removes those whom the new rules shut out, and returns how many they were.
    pub fn set_access(&mut self, now: Instant, access: Access) -> usize {
        let direct_ips = self.direct_ips.clone();
        let removed = self.end_sessions_where(now, |seat, it| {
            let key = seat.key.fingerprint();
            (access.check(now, key, it.address.ip()).err())
                .or_else(|| access.check_bans(now, key, *direct_ips.get(&it.address)?).err())
        });
        let before = std::mem::replace(&mut self.access, access);
        let newly_muted = self.sessions.iter().filter(|(seat, it)| {
            let is_muted =
                |by: &Access| by.mute_of(seat.key.fingerprint(), it.address.ip()).is_some();
            is_muted(&self.access) && !is_muted(&before)
        });
        for key in newly_muted.map(|(&key, _)| key).collect::<Vec<_>>() {
            self.tell_of_mute(now, key);
        }
        removed
    }

    /// For those who join from now on.
    pub fn set_password(&mut self, password: Option<Password>) {
        self.has_password = password.is_some();
        self.listener.set_password(password);
        self.advertise();
    }

    pub fn set_motd(&mut self, motd: Vec<Line>) {
        self.motd = motd;
    }

    pub(super) fn tell_of_mute(&mut self, now: Instant, key: SeatKey) {
        let Some(session) = self.sessions.get(&key) else { return };
        let Some(mute) = self.access.mute_of(key.key.fingerprint(), session.address.ip()) else {
            return;
        };
        let left = mute.ends.map(|end| Duration::from_secs((end - now).as_secs() + 1));
        let term = left
            .map_or(String::new(), |it| format!(" for another {}", humantime::format_duration(it)));
        let notice = format!("The host has muted you{term}: nobody sees your chat.").parse().ok();
        let (room, lines) = (session.room, [notice, mute.reason.clone()]);
        lines
            .into_iter()
            .flatten()
            .for_each(|line| self.command(room, RoomCommand::Tell(key, line)));
    }

    /// Tells every player why they are being disconnected, and admits no more.
    pub fn shut_down(&mut self, now: Instant) {
        // A dedicated server may be back, with the same invite. A hosted game never is.
        let reason = match self.settings.only_room {
            Some(_) => DisconnectReason::HostLeft,
            None => DisconnectReason::ShuttingDown,
        };
        self.end_all_sessions(now, reason);
        self.drain(now, now);
    }

    pub(super) fn command_all(
        &mut self,
        only: Option<RoomId>,
        command: impl Fn() -> RoomCommand,
    ) -> usize {
        let rooms = self.rooms.iter().filter(|(id, _)| only.is_none_or(|only| only == **id));
        let before = self.commands.len();
        self.commands
            .extend(rooms.map(|(&id, entry)| (entry.pool, PoolCommand::Room(id, command()))));
        self.commands.len() - before
    }
}
