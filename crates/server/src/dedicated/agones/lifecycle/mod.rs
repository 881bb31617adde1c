//! Compares Agones' record with the game, and asks for whatever differs. It does no I/O.
//!
//! The sidecar accepts a call at once and applies it later, so one that restarts forgets what it
//! accepted. Only the record shows that a call took effect, and so it is repeated until then.

#[cfg(test)]
mod tests;

use std::collections::HashMap;
use std::time::{Duration, Instant};

use super::record::{DEFAULT_IDLE_TIME, GameServerRecord, PlayerCounter, State};
use super::sidecar::SdkCall;

/// Far longer than the record lags. A `Ready` repeated on stale news would undo an allocation.
const REPEAT_AFTER: Duration = Duration::from_secs(5);
/// How long `Ready` waits for the invite to show, so that the first allocation already returns it.
const INVITE_WAIT: Duration = Duration::from_secs(3);

pub struct Occupancy {
    /// Held seats and spectators count.
    pub seats_taken: usize,
    pub seats: usize,
    pub is_busy: bool,
    pub is_draining: bool,
    /// `None` until the public address is known.
    pub invite: Option<String>,
}

pub struct NextStep {
    pub calls: Vec<SdkCall>,
    /// Why the server should start to drain now.
    pub retirement: Option<&'static str>,
}

#[derive(Default)]
pub struct Lifecycle {
    first_contact: Option<Instant>,
    /// The latest call to each path.
    asked: HashMap<&'static str, (SdkCall, Instant)>,
    /// The latest allocation's stamp, and when it was first seen.
    allocation: Option<(String, Instant)>,
    last_occupied: Option<Instant>,
}

impl Lifecycle {
    pub fn plan(&mut self, now: Instant, record: &GameServerRecord, game: &Occupancy) -> NextStep {
        self.observe(now, record, game);
        let invite = game.invite.clone().filter(|invite| record.invite() != Some(invite));
        let shows_new_invite = game.invite.is_some() && invite.is_none();
        let fresh = (shows_new_invite && record.is_invite_used()).then_some(SdkCall::InviteIsFresh);
        let seats = Some(seats_on_offer(game)).filter(|&seats| record.seats() != Some(seats));
        let wanted = [
            invite.map(SdkCall::Invite),
            fresh,
            seats.map(SdkCall::Count),
            self.next_state(now, record, game),
        ];
        let calls = wanted.into_iter().flatten().filter(|call| self.take_turn(now, call)).collect();
        NextStep { calls, retirement: self.retirement(now, record, game) }
    }

    fn observe(&mut self, now: Instant, record: &GameServerRecord, game: &Occupancy) {
        self.first_contact.get_or_insert(now);
        if game.seats_taken > 0 {
            self.last_occupied = Some(now);
        }
        let stamp = record.last_allocated();
        if record.state() != State::Allocated {
            self.allocation = None;
        } else if self.allocation.as_ref().is_none_or(|(known, _)| known != stamp) {
            self.allocation = Some((stamp.to_owned(), now));
        }
    }

    fn next_state(
        &self,
        now: Instant,
        record: &GameServerRecord,
        game: &Occupancy,
    ) -> Option<SdkCall> {
        let shows_invite = game.invite.is_some() && record.invite() == game.invite.as_deref();
        let may_open =
            !game.is_draining && (shows_invite || now - self.first_contact? >= INVITE_WAIT);
        match record.state() {
            State::Allocated | State::Ending => None,
            // Agones deletes a server that is not allocated whenever it likes.
            _ if game.seats_taken > 0 => Some(SdkCall::Allocate),
            State::Starting if may_open => Some(SdkCall::Ready),
            // Agones' local stand-in for a cluster starts out ready, and still expects to be told.
            State::Ready if may_open && !self.asked.contains_key(SdkCall::Ready.path()) => {
                Some(SdkCall::Ready)
            }
            State::Starting | State::Ready | State::Waiting => None,
        }
    }

    /// Whether the call is new or due again. If so, it is noted as made.
    fn take_turn(&mut self, now: Instant, call: &SdkCall) -> bool {
        let last = self.asked.get(call.path());
        let is_due = last.is_none_or(|(last, at)| last != call || now - *at >= REPEAT_AFTER);
        if is_due {
            self.asked.insert(call.path(), (call.clone(), now));
        }
        is_due
    }

    /// Those whom an allocation sent here always get the idle time in which to arrive.
    fn retirement(
        &self,
        now: Instant,
        record: &GameServerRecord,
        game: &Occupancy,
    ) -> Option<&'static str> {
        let idle_time = record.idle_time().unwrap_or(DEFAULT_IDLE_TIME);
        let (_, allocated) = self.allocation.as_ref()?;
        match self.last_occupied {
            _ if game.is_draining || now - *allocated <= idle_time => None,
            _ if record.is_retiring() => Some("the fleet has moved on"),
            Some(occupied) => (now - occupied > idle_time).then_some("everyone has left"),
            None => Some("nobody came"),
        }
    }
}

/// A server that turns players away looks full, so that allocations pass it by.
fn seats_on_offer(game: &Occupancy) -> PlayerCounter {
    let is_closed = game.is_busy || game.is_draining;
    PlayerCounter {
        count: game.seats_taken,
        capacity: if is_closed { game.seats_taken } else { game.seats },
    }
}
