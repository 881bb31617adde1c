//! The challenges. A profile stores their names, so a name must never change.

use std::collections::BTreeSet;

use hitstop_protocol::{Difficulty, RunMode};

use crate::Unlock::{Artifact, Danger, Endless, Ship, Weapon};
use crate::{RunEntry, Unlock};

pub struct Challenge {
    pub name: &'static str,
    pub task: &'static str,
    pub goal: u64,
    measure: Measure,
    pub unlock: Option<Unlock<'static>>,
}

enum Measure {
    /// The most in one run.
    Most(fn(&RunEntry) -> u32),
    /// The sum over all runs.
    Total(fn(&RunEntry) -> u32),
    /// The number of different names in all runs.
    Different(fn(&RunEntry) -> Vec<&str>),
}

impl Challenge {
    /// It can be past the goal.
    pub fn progress(&self, runs: &[RunEntry]) -> u64 {
        match self.measure {
            Measure::Most(count) => runs.iter().map(count).max().unwrap_or(0).into(),
            Measure::Total(count) => runs.iter().map(count).map(u64::from).sum(),
            Measure::Different(names) => {
                runs.iter().flat_map(names).collect::<BTreeSet<_>>().len() as u64
            }
        }
    }
}

fn wins_at(danger: u8, run: &RunEntry) -> u32 {
    (run.has_won && run.options.danger >= danger && run.options.difficulty != Difficulty::Easy)
        .into()
}

macro_rules! challenges {
    ($($name:literal, $task:literal, $goal:literal, $kind:ident($measure:expr), $unlock:expr;)*) => {
        [$(Challenge { name: $name, task: $task, goal: $goal, measure: Measure::$kind($measure), unlock: $unlock }),*]
    };
}

/// The easiest first, which [`Profile::nearest`](crate::Profile::nearest) relies on.
pub static CHALLENGES: [Challenge; 30] = challenges! {
    "first-flight", "Fly a run to its end", 1,
        Total(|it| it.outcome.is_some().into()), Some(Weapon("mines"));
    "first-blood", "Make 10 kills in a run", 10,
        Most(|it| it.stats.kills), Some(Artifact("afterburner"));
    "survivor", "Clear a level", 1,
        Most(|it| it.stats.levels_cleared), Some(Ship("tender"));
    "giant-killer", "Destroy a boss", 1,
        Most(|it| it.stats.boss_kills), Some(Weapon("orbitals"));
    "alloy", "Fuse two weapons", 1,
        Most(|it| it.fusions.into()), Some(Weapon("halo"));
    "collector", "Hold 5 artifacts at once", 5,
        Most(|it| it.artifacts.into()), Some(Artifact("undertow"));
    "daily-rounds", "Destroy a boss in a daily run", 1,
        Most(|it| it.stats.boss_kills * u32::from(it.options.mode == RunMode::Daily)), Some(Artifact("overclock"));
    "twin-alloy", "Hold 2 fusions at once", 2,
        Most(|it| it.fusions.into()), Some(Weapon("wake"));
    "deep-space", "Clear 5 levels in a run", 5,
        Most(|it| it.stats.levels_cleared), Some(Danger(1));
    "victor", "Win a run", 1,
        Total(|it| it.has_won.into()), Some(Endless);
    "grand-tour", "Destroy 5 different bosses", 5,
        Different(|it| it.stats.bosses_killed.iter().map(|name| &**name).collect()), Some(Artifact("glass-cannon"));
    "wing-leader", "Clear 20 levels in a squad", 20,
        Total(|it| it.stats.levels_cleared * u32::from(it.squad_size > 1)), Some(Artifact("rally-horn"));
    "tow-line", "Revive 3 teammates", 3,
        Total(|it| it.stats.revives), Some(Artifact("field-medic"));
    "battering-ram", "Ram 7,500 enemies to death", 7500,
        Total(|it| it.stats.ram_kills), Some(Ship("cinder"));
    "errand-runner", "Win 50 events", 50,
        Total(|it| it.stats.events_won), Some(Weapon("drones"));
    "big-game", "Kill 100 elites", 100,
        Total(|it| it.stats.elite_kills), Some(Artifact("can-opener"));
    "danger-1", "Win at danger 1, not on easy", 1, Total(|it| wins_at(1, it)), Some(Danger(2));
    "long-haul", "Clear 8 levels in an endless run", 8, Most(|it| it.stats.levels_cleared), None;
    "danger-2", "Win at danger 2, not on easy", 1, Total(|it| wins_at(2, it)), Some(Danger(3));
    "hard-won", "Win on hard", 1,
        Total(|it| (it.has_won && it.options.difficulty == Difficulty::Hard).into()), Some(Artifact("bow-wave"));
    "pincer", "Ram 150 enemies just after a teammate", 150,
        Total(|it| it.stats.pincers), Some(Artifact("aegis-link"));
    "exterminator", "Make 120,000 kills", 120_000,
        Total(|it| it.stats.kills), Some(Artifact("splinter-prow"));
    "unbroken", "Reach a streak of 10,000 kills", 10_000,
        Most(|it| it.stats.best_streak), Some(Artifact("flywheel"));
    "danger-3", "Win at danger 3, not on easy", 1, Total(|it| wins_at(3, it)), Some(Danger(4));
    "fleet", "Win with 5 different ships", 5,
        Different(|it| it.has_won.then_some(&*it.ship).into_iter().collect()), Some(Artifact("berserker-core"));
    "untouched", "Win 4 runs without going down", 4,
        Total(|it| (it.has_won && it.stats.times_down == 0).into()), Some(Artifact("unstable-drive"));
    "veteran", "Destroy 50 bosses", 50,
        Total(|it| it.stats.boss_kills), Some(Artifact("hungry-rack"));
    "wrecking-ball", "Ram 60,000 enemies to death", 60_000,
        Total(|it| it.stats.ram_kills), Some(Artifact("lead-prow"));
    "danger-4", "Win at danger 4, not on easy", 1, Total(|it| wins_at(4, it)), Some(Danger(5));
    "danger-5", "Win at danger 5, not on easy", 1, Total(|it| wins_at(5, it)), None;
};
