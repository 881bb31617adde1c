use hitstop_protocol::Difficulty;
use serde::Deserialize;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct DirectorRules {
    pub squad_growth: f32,
    /// The share by which tiers are higher for a very large squad. Two ships get half of it.
    #[serde(default)]
    pub squad_tiers: f32,
    /// The share by which tiers and bosses' health are lower on easy, and higher on hard.
    #[serde(default = "usual_difficulty_step")]
    pub difficulty_step: f32,
    pub pressure: Pressure,
    pub pack_size: u8,
    pub results_seconds: f32,
    /// The least and the most seconds from one event's start to the next's. Without it there are none.
    pub event_interval: Option<[f32; 2]>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pressure {
    pub least: f32,
    pub most: f32,
    pub comfortable_loss: f32,
    pub drift: f32,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LevelSpec {
    pub name: String,
    /// With a boss, the level ends when that falls, and `seconds` only sets the pace of the ramps.
    pub boss: Option<String>,
    /// Each run draws one of these and `boss`.
    #[serde(default)]
    pub other_bosses: Vec<String>,
    /// With this, the squad votes on a new sector before the level, for at most so long.
    pub vote_seconds: Option<f32>,
    pub seconds: f32,
    /// The level-speed channel of the clock.
    pub speed: Option<f32>,
    pub tiers: [f32; 2],
    pub spawns_per_second: [f32; 2],
    pub most_enemies: usize,
    /// The seconds between elites, every second one of which leads a pack.
    pub elite_interval: Option<f32>,
    pub depth_xp: f32,
    #[serde(default)]
    pub guests: Vec<Guest>,
    pub mix: Vec<Mix>,
}

fn usual_difficulty_step() -> f32 {
    0.3
}

impl DirectorRules {
    pub fn harshness(&self, difficulty: Difficulty) -> f32 {
        match difficulty {
            Difficulty::Easy => 1.0 - self.difficulty_step,
            Difficulty::Normal => 1.0,
            Difficulty::Hard => 1.0 + self.difficulty_step,
        }
    }
}

impl LevelSpec {
    /// The entries that can spawn so far into the level.
    pub fn mix_at(&self, seconds: f32) -> impl Iterator<Item = &Mix> + Clone {
        self.mix.iter().filter(move |mix| mix.weight > 0.0 && seconds >= mix.from_second)
    }

    pub fn spawn_rate_at(&self, seconds: f32) -> f32 {
        let [first, last] = self.spawns_per_second;
        first + (last - first) * (seconds / self.seconds).min(1.0)
    }
}

/// An enemy that arrives once, at a set time.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Guest {
    pub enemy: String,
    pub at_second: f32,
}

/// One kind's share of the spawns.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mix {
    pub enemy: String,
    pub weight: f32,
    #[serde(default)]
    pub from_second: f32,
}
