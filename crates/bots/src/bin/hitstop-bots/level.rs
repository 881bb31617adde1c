//! One load, flown and judged.

use std::collections::BTreeMap;
use std::time::Duration;

use hitstop_bots::{BotTally, SwarmError};
use serde::Serialize;

use crate::figures::{Figures, Percentiles};
use crate::load_test::{LoadTest, Stretch, Until};
use crate::thresholds::{Check, Thresholds};

/// A countdown, and the time for the first enemies to arrive, with plenty to spare.
const MAX_WAIT_FOR_FIGHT: Duration = Duration::from_secs(20);

#[derive(Clone, Copy)]
pub struct LevelPlan {
    pub ramp: Duration,
    /// The time after the ramp that is left out of the figures too.
    pub settling: Duration,
    pub length: Duration,
    pub thresholds: Thresholds,
}

/// The counts cover the ramp, and the figures do not.
#[derive(Clone, Debug, Default, Serialize)]
pub struct LoadLevel {
    pub bots: usize,
    pub connected: u64,
    pub failed: u64,
    pub dropped: u64,
    pub problems: BTreeMap<String, u64>,
    pub kills: u64,
    pub freezes: u64,
    pub churn: Departures,
    pub join_ms: Percentiles,
    #[serde(flatten)]
    pub figures: Figures,
    pub thresholds: Vec<Check>,
    /// Whether bots fought, none was lost and every threshold held.
    pub held: bool,
    /// The seats that were to be had, if something other than load kept bots out.
    #[serde(skip)]
    pub seats: Option<usize>,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Departures {
    pub left: u64,
    pub crashed: u64,
    pub rejoined: u64,
    pub abandoned: u64,
}

impl LoadLevel {
    /// Brings the swarm up to `bots`, of which `seated` are in already, and flies it.
    pub fn fly(
        load_test: &mut LoadTest,
        seated: usize,
        bots: usize,
        plan: LevelPlan,
    ) -> Result<LoadLevel, SwarmError> {
        let ramp = load_test.swarm.grow_to(bots, plan.ramp)?;
        let until = if plan.settling.is_zero() { Until::Time } else { Until::AllAnswered };
        let Stretch { mut tally, mut figures } =
            load_test.fly(&format!("{bots} bots joining"), ramp + plan.settling, until);
        tally.connected += seated as u64;
        if tally.unopened == 0 {
            // An idle server costs little, and would flatter the figures.
            if !tally.has_fought() {
                let wait = load_test.fly("waiting for a fight", MAX_WAIT_FOR_FIGHT, Until::Fought);
                tally.add(&wait.tally);
                if wait.figures.seconds > figures.seconds {
                    figures = wait.figures;
                }
            }
            let steady = load_test.fly(&format!("{bots} bots"), plan.length, Until::AllAnswered);
            tally.add(&steady.tally);
            // A run that ends before this has nothing else to show.
            if steady.figures.seconds >= figures.seconds.min(plan.length.as_secs_f64()).min(1.0) {
                figures = steady.figures;
            }
        }
        Ok(LoadLevel::judge(bots, tally, figures, plan.thresholds))
    }

    fn judge(
        bots: usize,
        mut tally: BotTally,
        figures: Figures,
        thresholds: Thresholds,
    ) -> LoadLevel {
        // Bots that were dropped before a fight have a better reason to give.
        let was_idle = tally.sightings > 0 && tally.dropped == 0 && !tally.has_fought();
        if was_idle {
            let problem = match tally.sightings_in_a_run {
                0 => "The run never began: someone else in the room's lobby was not ready.",
                _ => "Nobody fought: no bot made a kill or met a freeze.",
            };
            tally.problems.insert(problem.to_owned(), tally.connected);
        }
        let BotTally { connected, failed, dropped, kills, freezes, .. } = tally;
        let BotTally { left, crashed, rejoined, abandoned, .. } = tally;
        let thresholds = thresholds.judge(&figures);
        let was_kept_out = tally.over_limit + tally.unopened > 0 || connected == 0;
        LoadLevel {
            bots,
            connected,
            failed,
            dropped,
            problems: tally.problems,
            kills,
            freezes,
            churn: Departures { left, crashed, rejoined, abandoned },
            join_ms: (&tally.joins).into(),
            figures,
            held: connected > 0
                && !was_idle
                && failed + dropped == 0
                && thresholds.iter().all(|it| it.held),
            thresholds,
            seats: was_kept_out.then_some(connected as usize),
        }
    }

    /// Why it did not hold, a sentence for each reason.
    pub fn faults(&self) -> Vec<String> {
        let lost = (self.problems.iter())
            .map(|(problem, count)| format!("{problem} ({count} of {} bots)", self.bots));
        let broken = self.thresholds.iter().filter(|check| !check.held && self.connected > 0);
        lost.chain(broken.map(Check::to_string)).collect()
    }

    pub fn verdict(&self) -> String {
        if self.held { "held".to_owned() } else { self.faults().join("; ") }
    }
}
