//! Finds the largest load that holds: doubles it until a level breaks, then halves the difference.

use std::time::Duration;

use hitstop_bots::SwarmError;
use serde::Serialize;

use crate::flags::BotsFlags;
use crate::level::{LevelPlan, LoadLevel};
use crate::load_test::{LoadTest, Until};
use crate::thresholds::healthy_snapshot_rate;

/// The search ends when the answer is known to one part in this many.
const PRECISION: usize = 10;
/// How long new rooms get for their runs to begin, and their crowds to close in.
const MAX_SETTLING: Duration = Duration::from_secs(5);
/// A server that has thinned its snapshots wants eight easy seconds before it sends them all again.
const RECOVERY: Duration = Duration::from_secs(12);
/// How long a remote server gets to close its rooms between levels.
const PAUSE_BETWEEN_LEVELS: Duration = Duration::from_secs(1);

#[derive(Clone, Debug, Serialize)]
pub struct Capacity {
    /// The largest level that held.
    pub players: usize,
    /// Whether something other than the server's load ended the search.
    pub is_lower_bound: bool,
    /// What ended it.
    pub limit: String,
    /// In the order flown.
    pub levels: Vec<LoadLevel>,
}

/// The level after these, if the search is not over.
fn next_level(levels: &[LoadLevel], first: usize, most: usize) -> Option<usize> {
    let held = best(levels).map_or(0, |level| level.bots);
    match least_broken(levels) {
        None => (held < most).then(|| (held * 2).clamp(first, most)),
        Some(&LoadLevel { seats: Some(seats), bots, .. }) if seats < bots => {
            (seats > held).then_some(seats)
        }
        Some(broken) => {
            let unknown = broken.bots - held;
            (unknown > (held / PRECISION).max(1)).then_some(held + unknown / 2)
        }
    }
}

fn best(levels: &[LoadLevel]) -> Option<&LoadLevel> {
    levels.iter().filter(|level| level.held).max_by_key(|level| level.bots)
}

fn least_broken(levels: &[LoadLevel]) -> Option<&LoadLevel> {
    levels.iter().filter(|level| !level.held).min_by_key(|level| level.bots)
}

impl Capacity {
    pub fn find(
        load_test: &mut LoadTest,
        flags: &BotsFlags,
        plan: LevelPlan,
    ) -> Result<Capacity, SwarmError> {
        let plan = LevelPlan { settling: (plan.length / 2).min(MAX_SETTLING), ..plan };
        let mut levels = Vec::<LoadLevel>::new();
        while let Some(bots) = next_level(&levels, flags.first_bots(), flags.most_bots()) {
            let mut seated = levels.last().map_or(0, |last| last.bots);
            if let Some(broken) = levels.last().filter(|last| !last.held) {
                let was_thinned =
                    broken.figures.snapshots_per_s < healthy_snapshot_rate(flags.link());
                let was_strained = broken.seats.is_none() && (was_thinned || broken.failed > 0);
                load_test.swarm.dismiss();
                load_test.fly(
                    "resting",
                    if was_strained { RECOVERY } else { PAUSE_BETWEEN_LEVELS },
                    Until::Rested,
                );
                seated = 0;
            }
            let level = LoadLevel::fly(load_test, seated, bots, plan)?;
            if load_test.is_interrupted() {
                return Ok(Capacity::of(levels, true));
            }
            load_test.progress.announce(&format!("{bots} bots: {}", level.verdict()));
            levels.push(level);
        }
        Ok(Capacity::of(levels, false))
    }

    fn of(levels: Vec<LoadLevel>, was_interrupted: bool) -> Capacity {
        let (is_lower_bound, limit) = match least_broken(&levels) {
            _ if was_interrupted => (true, "The search was interrupted.".to_owned()),
            None => (true, "Every level held, up to --max-bots.".to_owned()),
            Some(broken) => {
                let is_generator = broken.figures.generator.is_bottleneck;
                let whose =
                    if is_generator { ", where the generator was a bottleneck" } else { "" };
                (
                    is_generator || broken.seats.is_some(),
                    format!("At {} bots{whose}: {}", broken.bots, broken.verdict()),
                )
            }
        };
        let players = best(&levels).map_or(0, |level| level.bots);
        Capacity { players, is_lower_bound, limit, levels }
    }

    /// The level that stands for the whole search in its report.
    pub fn headline(&self) -> Option<&LoadLevel> {
        best(&self.levels).or(self.breaking_level())
    }

    pub fn breaking_level(&self) -> Option<&LoadLevel> {
        least_broken(&self.levels)
    }

    pub fn answer(&self) -> String {
        match (self.players, self.is_lower_bound) {
            (0, _) => "no level held".to_owned(),
            (players, true) => format!("at least {players} players"),
            (players, false) => format!("{players} players"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Against a server that bears so many players, and has so many seats.
    fn search(bears: usize, seats: usize) -> Capacity {
        let mut levels = Vec::new();
        while let Some(bots) = next_level(&levels, 16, 1000) {
            let (held, seats) = (bots <= bears.min(seats), (bots > seats).then_some(seats));
            levels.push(LoadLevel { bots, held, seats, ..LoadLevel::default() });
        }
        Capacity::of(levels, false)
    }

    #[test]
    fn the_answer_is_within_a_tenth_below_the_truth() {
        for bears in 0..1000 {
            let Capacity { players, is_lower_bound, levels, .. } = search(bears, usize::MAX);
            assert!(players <= bears && bears <= players + players / 10, "{players} for {bears}");
            assert!(!is_lower_bound && levels.len() <= 11);
        }
    }

    #[test]
    fn a_limit_on_seats_is_found_exactly_unless_the_load_breaks_first() {
        let flown = |found: Capacity| Vec::from_iter(found.levels.iter().map(|level| level.bots));
        assert_eq!(flown(search(999, 50)), [16, 32, 64, 50]);
        assert_eq!(flown(search(999, 0)), [16]);
        assert_eq!(flown(search(42, 50)), [16, 32, 64, 50, 41, 45]);
    }

    #[test]
    fn an_answer_that_the_servers_load_did_not_limit_is_a_lower_bound() {
        assert_eq!(search(5000, 5000).answer(), "at least 1000 players");
        assert_eq!(search(5000, 50).answer(), "at least 50 players");

        let mut levels = search(64, 5000).levels;
        levels.last_mut().unwrap().figures.generator.is_bottleneck = true;
        assert_eq!(Capacity::of(levels, false).answer(), "at least 64 players");
    }
}
