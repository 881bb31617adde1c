//! A run at the start of a level, or at its end. It names all content, so it opens in later releases.

use std::collections::BTreeSet;

use hitstop_protocol::state::{RunPlan, RunPoint};
use hitstop_protocol::{Difficulty, MAX_DANGER, MAX_WINGMEN, RunId, RunMode, RunOptions};
use hitstop_sim::Content;
use serde::{Deserialize, Serialize};

use crate::{ContentName, Day, Document, DocumentError, Met, PlayerKey, SavedPilot, UnknownKeys};

/// Ten times what a standard run earns. Each is a pick that a newcomer must answer.
const MAX_LEVEL_UPS: u16 = 1000;
const MAX_SECONDS: f64 = 1e9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RunOutcome {
    Victory,
    Defeat,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    pub(crate) format: u32,
    pub run: RunId,
    pub seed: u64,
    #[serde(flatten)]
    pub options: RunOptions,
    /// Of a daily run.
    pub day: Option<Day>,
    /// Whether any of the run was played with other than the built-in content.
    pub has_changed_content: bool,
    /// With one, these are the run's results, and it cannot be resumed.
    pub outcome: Option<RunOutcome>,
    /// Of sim time.
    pub seconds: f64,
    pub times_resumed: u32,
    pub level: ContentName,
    /// From 1. It stands in for a name that the content lacks.
    pub level_number: u8,
    pub lap: u8,
    pub boss: Option<ContentName>,
    /// The sectors that the squad has voted for. It is in the last.
    pub route: Vec<ContentName>,
    pub(crate) arena_seed: Option<u32>,
    /// Those that are not drawn again until all have been.
    pub(crate) events_drawn: BTreeSet<ContentName>,
    pub level_ups: u16,
    pub(crate) xp: u32,
    pub(crate) bosses_fallen: u8,
    pub met: Met,
    /// The leader is first.
    pub pilots: Vec<SavedPilot>,
    #[serde(flatten)]
    pub(crate) unknown: UnknownKeys,
}

impl Document for Checkpoint {
    const FORMAT: u32 = 1;
    const MAX_BYTES: usize = 256 << 10;

    fn check(&self) -> Result<(), DocumentError> {
        if self.format > Self::FORMAT {
            return Err(DocumentError::LaterFormat(self.format));
        }
        let mut times = self.pilots.iter().map(|it| it.stats.seconds).chain([self.seconds]);
        let numbers: BTreeSet<u32> = self.pilots.iter().map(|it| it.number).collect();
        let fault = match () {
            _ if self.pilots.len() > Self::MAX_PILOTS => {
                format!("over {} pilots", Self::MAX_PILOTS)
            }
            _ if numbers.len() < self.pilots.len() => "two pilots with one number".to_owned(),
            _ if self.options.danger > MAX_DANGER => format!("a danger over {MAX_DANGER}"),
            _ if self.options.wingmen > MAX_WINGMEN => format!("over {MAX_WINGMEN} wingmen"),
            _ if !times.all(|it| (0.0..=MAX_SECONDS).contains(&it)) => {
                "a time out of range".to_owned()
            }
            _ if !self.pilots.iter().all(SavedPilot::is_sound) => "a pilot out of range".to_owned(),
            _ => return Ok(()),
        };
        Err(DocumentError::Damaged(format!("it has {fault}")))
    }
}

impl Checkpoint {
    /// A full room, and as many again who have left it.
    pub const MAX_PILOTS: usize = 64;
    pub const SCORE_PERCENT_PER_DANGER: u64 = 20;

    pub fn plan(&self) -> RunPlan {
        let RunOptions { difficulty, danger, mode, .. } = self.options;
        RunPlan { seed: self.seed, difficulty, danger, is_endless: mode == RunMode::Endless }
    }

    /// Where it is in `content`. A name that the content lacks is passed over.
    pub fn point(&self, content: &Content) -> RunPoint {
        let named = content.levels.iter().position(|level| level.name == *self.level);
        let numbered = usize::from(self.level_number).clamp(1, content.levels.len()) - 1;
        let sectors = || self.route.iter().filter_map(|name| content.sector_named(name));
        let events = self.events_drawn.iter().filter_map(|name| content.event_named(name));
        let level_ups = self.level_ups.min(MAX_LEVEL_UPS);
        RunPoint {
            level: named.unwrap_or(numbered) as u8,
            lap: self.lap,
            boss: self.boss.as_ref().and_then(|name| content.boss_named(name)),
            sector: self.route.last().and_then(|name| content.sector_named(name)),
            arena_seed: self.arena_seed,
            level_ups,
            xp: self.xp.min(content.levelling.cost(level_ups).saturating_mul(4)),
            bosses_fallen: self.bosses_fallen,
            events_seen: events.fold(0, |bits, kind| bits | 1 << kind.0),
            sectors_seen: sectors().fold(0, |bits, kind| bits | 1 << kind.0),
        }
    }

    pub fn pilot(&self, number: u32) -> Option<&SavedPilot> {
        self.pilots.iter().find(|pilot| pilot.number == number)
    }

    /// Sees to it that `key` gets a ship back: that of pilot `number`, unless that is someone else's and
    /// the key has one of its own. A window's slot can change when it leaves one game for another.
    pub fn claim(&mut self, number: u32, key: PlayerKey) {
        let hash = Some(key.hash_in(self.run));
        let Some(own) = self.pilots.iter().position(|it| it.number == number) else { return };
        if self.pilots[own].key_hash != hash && self.pilots.iter().any(|it| it.key_hash == hash) {
            return;
        }
        let old_slot = self.pilots[own].slot;
        let twins = self.pilots.iter_mut().filter(|it| it.key_hash == hash && it.slot == key.slot);
        twins.for_each(|twin| twin.slot = old_slot);
        (self.pilots[own].key_hash, self.pilots[own].slot) = (hash, key.slot);
    }

    /// Whether the squad has cleared the last level, with this pilot in the fight for half of the run.
    pub fn has_won(&self, pilot: &SavedPilot) -> bool {
        (self.outcome == Some(RunOutcome::Victory) || self.lap > 0)
            && 2.0 * pilot.stats.seconds >= self.seconds
    }

    pub fn score(&self, pilot: &SavedPilot) -> u64 {
        let stats = &pilot.stats;
        let deeds = [
            (stats.kills, 1),
            (stats.elite_kills, 50),
            (stats.revives, 100),
            (stats.events_won, 200),
            (stats.levels_cleared, 500),
            (stats.boss_kills, 1000),
            (self.has_won(pilot).into(), 5000),
        ];
        let points: u64 = deeds.into_iter().map(|(count, worth)| u64::from(count) * worth).sum();
        let percent = match self.options.difficulty {
            Difficulty::Easy => 50,
            Difficulty::Normal => 100,
            Difficulty::Hard => 150,
        };
        points * (percent + Self::SCORE_PERCENT_PER_DANGER * u64::from(self.options.danger)) / 100
    }
}
