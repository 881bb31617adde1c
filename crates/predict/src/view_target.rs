use std::time::Duration;

use hitstop_protocol::ShipId;
use hitstop_protocol::state::Life;
use serde::{Deserialize, Serialize};

/// A player sees their own wreck for this long before the view moves on.
const WRECK_VIEW_TIME: Duration = Duration::from_millis(1500);

/// Which ship the view is centred on: the player's own, unless they have none to fly.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub(crate) struct ViewTarget {
    pub viewed: ShipId,
    /// Whom the player has asked to follow.
    pub chosen: Option<ShipId>,
    down_for: Duration,
}

impl ViewTarget {
    pub fn new(own: Option<ShipId>) -> ViewTarget {
        ViewTarget { viewed: own.unwrap_or_default(), ..ViewTarget::default() }
    }
    pub fn update(&mut self, own: Option<ShipId>, ships: &[(ShipId, Life)], elapsed: Duration) {
        let present = |id: Option<ShipId>| ships.iter().find(|ship| Some(ship.0) == id);
        let is_whole = |ship: &&(ShipId, Life)| !matches!(ship.1, Life::Wrecked { .. });
        if let Some(&(viewed, _)) = present(own).filter(is_whole) {
            *self = ViewTarget { viewed, ..ViewTarget::default() };
            return;
        }
        self.down_for = self.down_for.saturating_add(elapsed);
        let last = present(Some(self.viewed));
        let next = present(self.chosen)
            .or(present(own).filter(|_| self.down_for < WRECK_VIEW_TIME))
            .or(last.filter(is_whole))
            .or_else(|| ships.iter().find(is_whole))
            .or(last)
            .or(ships.first());
        self.viewed = next.map_or(self.viewed, |ship| ship.0);
    }
}
