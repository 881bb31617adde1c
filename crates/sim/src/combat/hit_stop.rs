use std::cmp::Reverse;

use bevy_ecs::prelude::*;
use hitstop_protocol::state::{Run, Tally};
use hitstop_protocol::{Freeze, ShipId};

use crate::tick::{Now, Setting};
use crate::{Cue, TickOutcome};

/// Puts each ship's merged impact to its bucket. The room takes the longest that is granted.
///
/// A ship pays even when a teammate's freeze outdoes its own, so that its bucket depends on nothing
/// that its client cannot predict.
pub(crate) fn settle_freeze(
    mut ships: Query<(&ShipId, &mut Tally)>,
    mut outcome: ResMut<TickOutcome>,
    run: Res<Run>,
    setting: Res<Setting>,
    now: Res<Now>,
) {
    let (budget, squad_size) = (setting.rules.freeze_budget, run.seats.count());
    let granted = ships.iter_mut().filter_map(|(&ship, mut tally)| {
        tally.freeze_bucket.refill(budget, squad_size);
        let impact = outcome.handover.impacts[usize::from(ship.0)]?;
        let freeze = Freeze { tick: now.0, ship, impact };
        tally.freeze_bucket.grant(impact, budget, squad_size).then_some(freeze)
    });
    outcome.freeze = granted.max_by_key(|freeze| (freeze.impact.length(), Reverse(freeze.ship)));

    let TickOutcome { cues, freeze, handover, .. } = &mut *outcome;
    let unplayed = (0..).map(ShipId).zip(handover.impacts).filter_map(|(ship, impact)| {
        let is_played = freeze.is_some_and(|freeze| freeze.ship == ship);
        Some(Cue::UnplayedFreeze { ship, impact: impact.filter(|_| !is_played)? })
    });
    cues.extend(unplayed);
}
