//! The controls that a prediction gives each ship.

use hitstop_clock::Tick;
use hitstop_protocol::{Controls, ShipId, Upcoming};
use serde::{Deserialize, Serialize};

use crate::input_log::InputLog;

/// What the server had queued for the ticks after its newest snapshot's.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Queued {
    pub after: Tick,
    pub ships: Vec<Upcoming>,
}

impl Queued {
    fn of(&self, ship: ShipId) -> Option<&Upcoming> {
        self.ships.iter().find(|it| it.ship == ship)
    }
}

pub(crate) struct Guess<'a> {
    pub own: Option<ShipId>,
    pub inputs: &'a InputLog,
    /// Each ship's controls in the confirmed world.
    pub held: &'a [(ShipId, Controls)],
    pub queued: &'a Queued,
}

impl Guess<'_> {
    /// A teammate holds the last controls that are known.
    pub fn at(&self, tick: Tick) -> impl Iterator<Item = (ShipId, Controls)> {
        self.held.iter().map(move |&(ship, held)| {
            if Some(ship) == self.own {
                return (ship, self.inputs.at(tick));
            }
            let changes = self.queued.of(ship).into_iter().flat_map(|it| &it.changes);
            let mut begun =
                changes.filter(|change| tick.since(self.queued.after) >= change.0.into());
            (ship, begun.next_back().map_or(held, |change| change.1))
        })
    }

    /// Whether these controls came from the ship's player, and are not merely held.
    pub fn is_known(&self, ship: ShipId, tick: Tick) -> bool {
        let ticks = self.queued.of(ship).map_or(0, |it| it.ticks);
        Some(ship) == self.own || tick.since(self.queued.after) <= ticks.into()
    }
}
