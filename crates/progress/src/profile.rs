//! A player's runs, and what they have earned. Totals and bests are worked out from the runs, so the same
//! run can be added any number of times, by any window, in any order.

use std::collections::BTreeMap;

use hitstop_protocol::state::Choice;
use hitstop_protocol::{RunId, RunOptions, Unlocks};
use hitstop_sim::Content;
use serde::{Deserialize, Serialize};

use crate::{
    CHALLENGES, Challenge, Checkpoint, ContentName, Day, Document, Met, PilotStats, RunOutcome,
    SavedPilot, UnknownKeys, Unlock,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    format: u32,
    /// Each with the run that earned it.
    challenges: BTreeMap<ContentName, RunId>,
    pub met: Met,
    /// In the order in which they were first added, which no clock can upset.
    runs: Vec<RunEntry>,
    /// Also of runs that did not count. None of them can be resumed.
    ended_runs: Vec<RunId>,
    #[serde(flatten)]
    unknown: UnknownKeys,
}

/// One pilot's part in one run, as far as they have flown it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunEntry {
    pub run: RunId,
    pub pilot: u32,
    #[serde(flatten)]
    pub options: RunOptions,
    pub day: Option<Day>,
    pub ship: ContentName,
    /// Wingmen count.
    pub squad_size: u8,
    pub level: ContentName,
    /// `None` if the player left before the end.
    pub outcome: Option<RunOutcome>,
    pub has_won: bool,
    pub score: u64,
    pub fusions: u8,
    pub artifacts: u8,
    pub stats: PilotStats,
    #[serde(flatten)]
    unknown: UnknownKeys,
}

/// What one checkpoint adds to a profile. Its size does not depend on what a server sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RunUpdate {
    pub run: RunId,
    pub has_ended: bool,
    /// `None` if the run does not count, or the pilot has yet to fly in it.
    entry: Option<RunEntry>,
    met: Met,
}

/// A figure of which each ship has a best.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Best {
    Score,
    Seconds,
    Kills,
    Streak,
}

impl Best {
    pub const ALL: [Best; 4] = [Best::Score, Best::Seconds, Best::Kills, Best::Streak];

    pub fn of(self, run: &RunEntry) -> u64 {
        match self {
            Best::Score => run.score,
            Best::Seconds => run.stats.seconds as u64,
            Best::Kills => run.stats.kills.into(),
            Best::Streak => run.stats.best_streak.into(),
        }
    }
}

impl Default for Profile {
    fn default() -> Profile {
        let (challenges, met, runs, ended_runs, unknown) = Default::default();
        Profile { format: Profile::FORMAT, challenges, met, runs, ended_runs, unknown }
    }
}

impl Document for Profile {
    const FORMAT: u32 = 1;
    /// Some 100,000 runs.
    const MAX_BYTES: usize = 64 << 20;
}

impl Profile {
    /// Why a pilot's run does not count, in words for them. `content` is what their room plays.
    pub fn objection(
        &self,
        checkpoint: &Checkpoint,
        pilot: &SavedPilot,
        content: &Content,
    ) -> Option<&'static str> {
        if checkpoint.has_changed_content || !content.is_built_in() {
            Some("Runs with changed content do not count.")
        } else if !self.has_unlocked(Unlock::Ship(&pilot.ship)) {
            Some("Runs in a ship that you have yet to unlock do not count.")
        } else {
            None
        }
    }

    /// What `checkpoint` adds for the player who is its pilot `number`.
    pub fn update_from(
        &self,
        checkpoint: &Checkpoint,
        number: u32,
        content: &Content,
    ) -> RunUpdate {
        let counts = |pilot: &&SavedPilot| {
            pilot.stats.seconds > 0.0 && self.objection(checkpoint, pilot, content).is_none()
        };
        let entry =
            checkpoint.pilot(number).filter(counts).map(|it| RunEntry::of(checkpoint, it, content));
        let mut met = Met::default();
        entry.iter().for_each(|_| met.add(&checkpoint.met, content));
        RunUpdate { run: checkpoint.run, has_ended: checkpoint.outcome.is_some(), entry, met }
    }

    /// Returns the challenges that it earns.
    pub fn add(&mut self, update: &RunUpdate) -> Vec<&'static Challenge> {
        if update.has_ended && !self.has_ended(update.run) {
            self.ended_runs.push(update.run);
        }
        let Some(entry) = update.entry.clone() else { return Vec::new() };
        self.met.add(&update.met, &Content::built_in());
        match self.runs.iter_mut().rfind(|it| (it.run, it.pilot) == (entry.run, entry.pilot)) {
            Some(old) => old.advance_to(entry),
            None => self.runs.push(entry),
        }
        let is_earned =
            |it: &&Challenge| !self.has_earned(it) && it.progress(&self.runs) >= it.goal;
        let earned: Vec<_> = CHALLENGES.iter().filter(is_earned).collect();
        self.challenges.extend(earned.iter().map(|it| (it.name.into(), update.run)));
        earned
    }

    /// The oldest first.
    pub fn runs(&self) -> &[RunEntry] {
        &self.runs
    }

    pub fn has_ended(&self, run: RunId) -> bool {
        self.ended_runs.contains(&run)
    }

    pub fn last_ended(&self) -> Option<RunId> {
        self.ended_runs.last().copied()
    }

    pub fn has_earned(&self, challenge: &Challenge) -> bool {
        self.challenges.contains_key(challenge.name)
    }

    pub fn earned(&self) -> impl Iterator<Item = &'static Challenge> {
        CHALLENGES.iter().filter(|it| self.has_earned(it))
    }

    pub fn earned_in(&self, run: RunId) -> impl Iterator<Item = &'static Challenge> {
        CHALLENGES.iter().filter(move |it| self.challenges.get(it.name) == Some(&run))
    }

    /// Those still open with their progress, the nearest first. The share that is left of a goal counts for
    /// more the harder its challenge is, or a new player would be pointed at 1% of a huge total.
    pub fn nearest(&self) -> Vec<(&'static Challenge, u64)> {
        let open = (1..).zip(&CHALLENGES).filter(|(_, it)| !self.has_earned(it));
        let mut open: Vec<_> =
            open.map(|(rank, it)| (rank, it, it.progress(&self.runs).min(it.goal))).collect();
        open.sort_by_key(|&(rank, it, done)| rank * 1000 * (it.goal - done) / it.goal);
        open.into_iter().map(|(_, it, done)| (it, done)).collect()
    }

    /// The challenge that still keeps this from the player, if any does.
    pub fn lock_on(&self, unlock: Unlock) -> Option<&'static Challenge> {
        let opens = |it: &&Challenge| match (it.unlock, unlock) {
            (Some(Unlock::Danger(opened)), Unlock::Danger(wanted)) => {
                wanted > 0 && opened >= wanted
            }
            (opened, _) => opened == Some(unlock),
        };
        let mut keys = CHALLENGES.iter().filter(opens);
        keys.clone().next().filter(|_| !keys.any(|it| self.has_earned(it)))
    }

    pub fn has_unlocked(&self, unlock: Unlock) -> bool {
        self.lock_on(unlock).is_none()
    }

    /// What to tell a server. `trial_ship` is claimed too, whether or not it has been earned.
    pub fn unlocks(&self, trial_ship: Option<&str>) -> Unlocks {
        let names = self.earned().filter_map(|it| it.unlock?.name()).map(str::parse);
        Unlocks::Named(names.chain(trial_ship.map(str::parse)).flatten().collect())
    }

    /// Zero for a ship that has not been flown.
    pub fn best(&self, ship: &str, best: Best) -> u64 {
        self.runs.iter().filter(|it| *it.ship == *ship).map(|it| best.of(it)).max().unwrap_or(0)
    }

    /// Whether this part in a run beat all the others with its ship.
    pub fn is_record(&self, run: RunId, pilot: u32, best: Best) -> bool {
        let is_it = |it: &RunEntry| (it.run, it.pilot) == (run, pilot);
        self.runs.iter().rfind(|it| is_it(it)).is_some_and(|own| {
            let mut others = self.runs.iter().filter(|it| it.ship == own.ship && !is_it(it));
            best.of(own) > 0 && others.all(|other| best.of(other) < best.of(own))
        })
    }
}

impl RunEntry {
    fn of(checkpoint: &Checkpoint, pilot: &SavedPilot, content: &Content) -> RunEntry {
        let count = |is_it: &dyn Fn(Choice) -> bool| {
            pilot.cards(content).filter(|it| is_it(it.0)).count() as u8
        };
        let mut stats = pilot.stats.clone();
        stats.unknown.clear();
        stats.bosses_killed.retain(|name| content.boss_named(name).is_some());
        RunEntry {
            run: checkpoint.run,
            pilot: pilot.number,
            options: checkpoint.options,
            day: checkpoint.day,
            ship: pilot.ship.clone(),
            squad_size: checkpoint.pilots.len() as u8,
            level: checkpoint.level.clone(),
            outcome: checkpoint.outcome,
            has_won: checkpoint.has_won(pilot),
            score: checkpoint.score(pilot),
            fusions: count(
                &|it| matches!(it, Choice::Weapon(kind) if content[kind].fuses.is_some()),
            ),
            artifacts: count(&|it| matches!(it, Choice::Artifact(_))),
            stats,
            unknown: UnknownKeys::new(),
        }
    }

    /// The first end of a run stands, and an earlier checkpoint takes nothing back. Time alone does not
    /// say which is further on, since a level that is tried again may go faster.
    fn advance_to(&mut self, mut later: RunEntry) {
        let reach =
            |it: &RunEntry| (it.outcome.is_some(), it.stats.levels_cleared, it.stats.seconds);
        if self.outcome.is_none() && reach(&later) >= reach(self) {
            later.unknown.append(&mut self.unknown);
            later.stats.unknown.append(&mut self.stats.unknown);
            *self = later;
        }
    }
}
