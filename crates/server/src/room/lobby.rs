//! When a named room's run starts.

use std::time::{Duration, Instant};

use hitstop_protocol::RoomMessage;

use super::Room;
use crate::order::Report;

/// How long the ready wait for the rest, when they are at least half of the room and when they are fewer.
const SHORT_WAIT: Duration = Duration::from_secs(15);
const LONG_WAIT: Duration = Duration::from_secs(60);

pub(super) struct Countdown {
    ends: Instant,
    /// What the players last heard.
    pub seconds_left: u8,
}

/// `None` while nobody is ready.
fn longest_wait(ready: usize, present: usize) -> Option<Duration> {
    match ready {
        0 => None,
        _ if ready == present => Some(Duration::ZERO),
        _ if 2 * ready >= present => Some(SHORT_WAIT),
        _ => Some(LONG_WAIT),
    }
}

impl Room {
    pub(super) fn tend_lobby(&mut self, now: Instant) {
        if !self.is_gathering() {
            return;
        } else if self.is_draining {
            return self.reports.push(Report::Finished);
        }
        let ready = self.people_present().filter(|seat| seat.is_ready).count();
        let wait = longest_wait(ready, self.people_present().count()).filter(|_| self.is_named);
        let before = self.countdown.take();
        // It never grows, or newcomers could hold it off for ever.
        let ends =
            wait.map(|wait| before.as_ref().map_or(now + wait, |it| it.ends.min(now + wait)));
        match ends {
            Some(ends) if now >= ends => self.start(),
            Some(ends) => {
                let seconds_left = (ends - now).as_secs_f32().ceil() as u8;
                self.countdown = Some(Countdown { ends, seconds_left });
            }
            None => {}
        }
        let seconds_left = self.countdown.as_ref().map(|it| it.seconds_left);
        if seconds_left != before.map(|it| it.seconds_left) {
            self.tell_all(&RoomMessage::Countdown(seconds_left));
        }
    }
}
