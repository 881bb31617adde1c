use bevy_ecs::prelude::*;
use hitstop_clock::Impact;
use hitstop_protocol::{DamageRecord, Freeze, MAX_SHIPS, ShipId, Signal};

/// What one tick yields besides the next state.
#[derive(Resource, Clone, Debug, Default)]
pub struct TickOutcome {
    /// In the order in which they happened.
    pub signals: Vec<Signal>,
    /// One for each call to the player damage chain.
    pub damage_records: Vec<DamageRecord>,
    pub freeze: Option<Freeze>,
    /// Each ship's call for a freeze, merged but not yet put to its budget.
    pub(crate) impacts: [Option<Impact>; MAX_SHIPS],
}

impl TickOutcome {
    pub(crate) fn call_for_freeze(&mut self, ship: ShipId, impact: Impact) {
        let held = &mut self.impacts[usize::from(ship.0)];
        *held = Some(impact.merged_onto(*held));
    }

    pub(crate) fn clear(&mut self) {
        self.signals.clear();
        self.damage_records.clear();
        self.freeze = None;
        self.impacts = [None; MAX_SHIPS];
    }
}
