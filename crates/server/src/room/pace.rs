//! How fast a room's clock runs, and when it stops.

use std::time::{Duration, Instant};

use hitstop_clock::{Rates, Speed};
use hitstop_protocol::state::Life;
use hitstop_protocol::{PicksPause, RoomMessage};

use super::Room;
use super::seating::Seat;

/// One player ends a squad's pause, and the others get this long to be ready.
const RESUME_WAIT: Duration = Duration::from_secs(3);
const RESUME_WAIT_AFTER_PICKS: Duration = Duration::from_secs(1);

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
            // This keeps the time between runs out of the replay.
            || self.is_named && self.are_results_over()
            || players_pause
            || is_resuming;
    }

    /// Returns whether the count is running.
    fn count_down_to_resume(&mut self, now: Instant, players_pause: bool) -> bool {
        let is_squad_in_run = !self.is_between_runs() && self.people_present().nth(1).is_some();
        let due = match players_pause {
            true if self.all_ask_for_pause() => Some(now + RESUME_WAIT),
            true => Some(now + RESUME_WAIT_AFTER_PICKS),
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
        run.awaits_ship
            && self.world.sim().mode().has_levels
            && run.is_fighting(self.pacer.tick())
            && self.world.sim().lives().iter().all(|(_, life)| matches!(life, Life::Wrecked { .. }))
    }

    fn all_ask_for_pause(&self) -> bool {
        self.people_present().all(|seat| self.asks_for_pause(seat))
    }

    /// Nobody can pause a public room for others. A room whose people are all away waits for them.
    fn players_pause(&self) -> bool {
        let (people, sim) = (self.people_present().count(), self.world.sim());
        let picks_pause = match self.options.picks_pause {
            PicksPause::Alone => people == 1,
            PicksPause::Always => true,
            PicksPause::Never => false,
        };
        let is_choosing =
            |seat: &Seat| sim.ship(seat.ship).is_some_and(|it| !it.build.picks.offer.is_empty());
        match people {
            0 => !self.seats.is_empty(),
            2.. if !self.is_named => false,
            _ => {
                self.all_ask_for_pause()
                    || picks_pause
                        && sim.run().is_fighting(sim.tick())
                        && self.people_present().any(is_choosing)
            }
        }
    }
}
