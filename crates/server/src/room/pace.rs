//! How fast a room's clock runs, and when it stops.

use hitstop_clock::{Rates, Speed};

use super::Room;
use super::seating::Seat;

impl Room {
    pub(super) fn set_pace(&mut self) {
        let (level_speed, slow_motion) = self.sim.pace();
        let product = |a: Speed, b: Speed| Speed::from(f32::from(a) * f32::from(b));
        self.pacer.rates = Rates {
            test_speed: self.rates.test_speed,
            level_speed: product(self.rates.level_speed, level_speed),
            slow_motion: product(self.rates.slow_motion, slow_motion),
        };
        self.pacer.paused = self.halted || self.players_pause();
    }

    /// Nobody can pause a public room for others. A lone player's also waits for their picks, and one
    /// whose players are all away waits for them.
    fn players_pause(&mut self) -> bool {
        let asks = |seat: &Seat| self.player(seat.key).is_some_and(|player| player.wants_pause);
        let mut present = self.seats.iter().filter(|seat| seat.is_present());
        let all_ask = present.clone().all(asks);
        match (present.next().map(|seat| seat.ship), present.next()) {
            (None, _) => !self.seats.is_empty(),
            (Some(ship), None) => {
                let fighting = self.sim.run().is_fighting(self.sim.tick());
                let mut is_choosing =
                    || self.sim.ship(ship).is_some_and(|it| !it.build.picks.offer.is_empty());
                all_ask || fighting && is_choosing()
            }
            _ => all_ask && self.is_named,
        }
    }
}
