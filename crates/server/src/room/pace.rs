//! How fast a room's clock runs, and when it stops.

use hitstop_clock::{Rates, Speed};

use super::Room;
use super::presence::is_wreck;
use super::seating::Seat;

impl Room {
    pub(super) fn set_pace(&mut self) {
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
            || self.players_pause();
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
        let asks = |seat: &Seat| self.player(seat.key).is_some_and(|player| player.wants_pause);
        let all_ask = self.people_present().all(asks);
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
