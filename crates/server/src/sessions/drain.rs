//! Letting the runs in progress end before the server stops.

use std::time::{Duration, Instant};

use hitstop_join::DisconnectReason;

use super::Sessions;
use crate::messages::RoomCommand;

/// The seconds left at which the players are reminded.
const REMINDERS: [u64; 9] = [600, 300, 120, 60, 30, 10, 3, 2, 1];

pub(super) struct Drain {
    pub deadline: Instant,
    /// The seconds left that the players last heard.
    announced: u64,
}

impl Sessions {
    /// Takes no new players from now on, and closes each room when its run ends, or at `deadline`.
    pub fn drain(&mut self, now: Instant, deadline: Instant) {
        self.drain = Some(Drain { deadline, announced: u64::MAX });
        self.command_all(None, || RoomCommand::Drain(true));
        self.update_drain(now);
    }

    /// Takes players again. Returns false if no drain was under way, or it is too late.
    pub fn cancel_drain(&mut self) -> bool {
        if self.is_drained() || self.drain.take().is_none() {
            return false;
        }
        self.command_all(None, || RoomCommand::Drain(false));
        "The server is not stopping after all.".parse().iter().for_each(|line| self.announce(line));
        true
    }

    /// Whether a drain has begun, and has left no room open.
    pub fn is_drained(&self) -> bool {
        self.drain.is_some() && self.rooms.is_empty()
    }

    pub(super) fn update_drain(&mut self, now: Instant) {
        let Some(drain) = &mut self.drain else { return };
        let left = (drain.deadline - now + Duration::from_millis(999)).as_secs();
        let is_first = drain.announced == u64::MAX;
        if now >= drain.deadline {
            self.end_all_sessions(now, DisconnectReason::ShuttingDown);
        } else if is_first || REMINDERS.iter().any(|due| (left..drain.announced).contains(due)) {
            drain.announced = left;
            let left = humantime::format_duration(Duration::from_secs(left));
            let notice = format!("The server stops when this run ends, or in {left}.");
            notice.parse().iter().for_each(|line| self.announce(line));
        }
    }
}
