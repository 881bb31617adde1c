use std::cmp::Reverse;

use bevy_ecs::prelude::*;
use hitstop_clock::Scope;
use hitstop_protocol::state::{Run, Tally};
use hitstop_protocol::{Freeze, ShipId};

use crate::setting::{Now, Setting};
use crate::{Cue, TickOutcome};

/// Puts each ship's merged impact to its bucket. The room takes the longest room freeze.
///
/// A ship pays even when a teammate's freeze outdoes its own, so that its bucket does not depend on
/// a guess at the teammate's controls.
pub(crate) fn settle_freezes(
    mut ships: Query<(&ShipId, &mut Tally)>,
    mut outcome: ResMut<TickOutcome>,
    run: Res<Run>,
    setting: Res<Setting>,
    now: Res<Now>,
) {
    let (budget, squad_size) = (setting.rules.freeze_budget, run.seats.count());
    let TickOutcome { cues, freezes, handover, .. } = &mut *outcome;
    for (&ship, mut tally) in &mut ships {
        tally.freeze_bucket.refill(budget, squad_size);
        if let Some(impact) = handover.impacts[usize::from(ship.0)]
            && let Some(scope) = tally.freeze_bucket.grant(impact, budget, squad_size)
        {
            freezes.push(Freeze { tick: now.0, ship, impact, scope });
        }
    }
    let of_the_room = freezes.iter().copied().filter(|freeze| freeze.scope == Scope::Room);
    let longest = of_the_room.max_by_key(|freeze| (freeze.impact.length(), Reverse(freeze.ship)));
    freezes.retain(|&freeze| freeze.scope == Scope::Personal || Some(freeze) == longest);
    freezes.sort_unstable_by_key(|freeze| freeze.ship);

    let unplayed = (0..).map(ShipId).zip(handover.impacts).filter_map(|(ship, impact)| {
        let is_unplayed = |_: &_| freezes.iter().all(|freeze| freeze.ship != ship);
        Some(Cue::UnplayedFreeze { ship, impact: impact.filter(is_unplayed)? })
    });
    cues.extend(unplayed);
}
