//! How fast a room's clock runs, and when it stops.

use std::time::{Duration, Instant};

use hitstop_clock::{Rates, Speed};
use hitstop_protocol::RoomMessage;

use super::Room;
use super::presence::is_wreck;
use super::seating::Seat;

/// One player ends a squad's pause, and the others get this long to be ready.
const RESUME_WAIT: Duration = Duration::from_secs(3);

/// The end of a squad's pause.
#[derive(Default)]
pub(super) struct Resumption {
    due: Option<Instant>,
    /// The seconds that the players were last told.
    told: Option<u8>,
}

impl Room {
    pub(super) fn set_pace(&mut self, now: Instant) {
        let players_pause = self.players_pause();
        let is_resuming = self.count_down_to_resume(now, players_pause);
        let (level_speed, slow_motion) = self.world.sim().pace();
        let product = |a: Speed, b: Speed| Speed::from(f32::from(a) * f32::from(b));
        self.pacer.rates = Rates {
            test_speed: self.rates.test_speed,
            level_speed: product(self.rates.level_speed, level_speed),
            slow_motion: product(self.rates.slow_motion, slow_motion),
        };
        self.pacer.paused = self.halted
            || self.is_unattended()
            || self.waits_for_last_ship()
            || players_pause
            || is_resuming;
    }

    /// Returns whether the count is running.
    fn count_down_to_resume(&mut self, now: Instant, players_pause: bool) -> bool {
        let is_squad_in_run = !self.world.is_gathering() && self.people_present().nth(1).is_some();
        let due = match players_pause {
            true => self
                .people_present()
                .all(|seat| self.asks_for_pause(seat))
                .then(|| now + RESUME_WAIT),
            false => self.resumption.due,
        };
        self.resumption.due = due.filter(|&due| is_squad_in_run && now < due);
        let left = self.resumption.due.filter(|_| !players_pause);
        let left = left.map(|due| (due - now).as_secs_f32().ceil() as u8);
        if std::mem::replace(&mut self.resumption.told, left) != left {
            self.tell_all(&RoomMessage::Countdown(left));
        }
        left.is_some()
    }

    pub(super) fn asks_for_pause(&self, seat: &Seat) -> bool {
        self.player(seat.key).is_some_and(|player| player.wants_pause)
    }

    /// Whether the run would be lost, but for a ship that is out of the fight and expected back.
    fn waits_for_last_ship(&self) -> bool {
        let run = self.world.sim().run();
        let is_down =
            |seat: &Seat| self.world.sim().ship(seat.ship).is_none_or(|ship| is_wreck(&ship));
        run.awaits_ship
            && self.world.sim().mode().has_levels
            && run.is_fighting(self.pacer.tick())
            && self.seats.iter().all(is_down)
    }

    /// Nobody can pause a public room for others. A lone person's also waits for their picks, and one
    /// whose people are all away waits for them.
    fn players_pause(&self) -> bool {
        let all_ask = self.people_present().all(|seat| self.asks_for_pause(seat));
        let [first, second] =
            [0, 1].map(|place| self.people_present().nth(place).map(|seat| seat.ship));
        match (first, second) {
            (None, _) => !self.seats.is_empty(),
            (Some(ship), None) => {
                let fighting = self.world.sim().run().is_fighting(self.world.sim().tick());
                let is_choosing = || {
                    self.world.sim().ship(ship).is_some_and(|it| !it.build.picks.offer.is_empty())
                };
                all_ask || fighting && is_choosing()
            }
            _ => all_ask && self.is_named,
        }
    }
}
