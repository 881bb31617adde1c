//! Holds a client's verdicts against the server's own list of freezes.

use std::collections::{HashMap, HashSet};

use hitstop_clock::Verdict;
use hitstop_protocol::Freeze;
use serde::Serialize;

use super::observations::Observations;
use crate::Scenario;
use crate::measure::truth::Truth;
use crate::scenario::number;

/// A freeze is on impact if the client began it within this many ticks of the server's.
const ON_IMPACT_TICKS: u32 = 2;

#[derive(Debug, Default, Serialize)]
pub(crate) struct FreezeTally {
    pub own_freezes: usize,
    pub own_freezes_on_impact: usize,
    pub seen_freezes: usize,
    pub seen_freezes_on_impact: usize,
    pub teammate_freezes: usize,
    pub played_freezes: usize,
    pub predicted_freezes: usize,
    pub false_freezes: usize,
    pub missed_freezes: usize,
    pub repeated_freezes: usize,
}

impl FreezeTally {
    pub fn new(scenario: &Scenario, truth: &Truth, seen: &Observations) -> FreezeTally {
        let mut tally = FreezeTally::default();
        // For each confirmed freeze, the tick at which a prediction began it, if one did.
        let mut played = HashMap::new();
        for verdict in &seen.heard.verdicts {
            tally.predicted_freezes += usize::from(matches!(verdict, Verdict::Predicted(_)));
            tally.false_freezes += usize::from(matches!(verdict, Verdict::False(_)));
            let (freeze, began) = match *verdict {
                Verdict::Matched { confirmed, played_at } => (confirmed, Some(played_at)),
                Verdict::Unforeseen(confirmed) => (confirmed, None),
                Verdict::Predicted(_) | Verdict::False(_) | Verdict::Void(_) => continue,
            };
            tally.repeated_freezes +=
                usize::from(played.insert((freeze.tick, freeze.ship), began).is_some());
        }
        tally.played_freezes = played.len() + tally.repeated_freezes + tally.false_freezes;

        let hurts = scenario.hurts.iter().map(|hurt| (hurt.tick, number(&hurt.ship)));
        let strikes = scenario.strikes.iter().map(|strike| (strike.tick, number(&strike.ship)));
        let scripted: HashSet<_> = hurts.chain(strikes).collect();
        let is_scripted = |freeze: &Freeze| {
            scripted.contains(&(truth.number(freeze.tick) as u32, freeze.ship.0.into()))
        };
        for freeze in seen.heard.owed_freezes(truth) {
            let (began, is_own) =
                (played.get(&(freeze.tick, freeze.ship)), freeze.ship == seen.ship);
            let offset =
                began.copied().flatten().map(|tick| tick.since(freeze.tick).unsigned_abs());
            let on_impact = usize::from(offset.is_some_and(|it| it <= ON_IMPACT_TICKS));
            tally.missed_freezes += usize::from(began.is_none());
            tally.teammate_freezes += usize::from(!is_own);
            if is_own && !is_scripted(freeze) {
                tally.own_freezes += 1;
                tally.own_freezes_on_impact += on_impact;
            }
            if is_own || seen.heard.sights.had_in_view(freeze.tick, freeze.ship) {
                tally.seen_freezes += 1;
                tally.seen_freezes_on_impact += on_impact;
            }
        }
        tally
    }
}
