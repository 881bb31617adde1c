//! The scenario file. `docs/harness.md` describes its keys.

pub(crate) mod bounded;
mod expect;
pub(crate) mod schedule;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use hitstop_net::LinkConditions;
use hitstop_pilot::Style;
use hitstop_protocol::state::Build;
use hitstop_protocol::{Difficulty, MAX_DANGER, MAX_HORDE, MAX_SHIPS, TICKS_PER_SECOND};
use hitstop_server::{ContentDirError, load_content};
use hitstop_sim::Content;
use serde::Deserialize;
use toml::Spanned;

use crate::scenario::bounded::{
    Amount, Bounded, Coordinate, Fraction, Millis, PositiveAmount, Seconds,
};
use crate::scenario::expect::Expectation;
use crate::scenario::schedule::{Halt, Incident, InputEntry, Outage, SpeedChange, Weather};

const MAX_FILE_BYTES: u64 = 4 << 20;

type Fps = Bounded<5000, 1_000_000>;
pub(crate) type SpeedFactor = Bounded<100, 4000>;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scenario {
    pub(crate) seconds: Bounded<1, 86_400_000>,
    seed: Option<u64>,
    #[serde(default)]
    pub(crate) director: bool,
    #[serde(default)]
    pub(crate) stop_at_end_of_run: bool,
    pub(crate) horde: Option<Spanned<u32>>,
    /// From 1.
    pub(crate) level: Option<Spanned<usize>>,
    #[serde(default)]
    pub(crate) difficulty: Difficulty,
    pub(crate) danger: Option<Spanned<u8>>,
    pub(crate) hit_stop: Option<bool>,
    #[serde(rename = "content")]
    content_folder: Option<PathBuf>,
    /// The content from the folder that the scenario names.
    #[serde(skip)]
    pub(crate) own_content: Option<Arc<Content>>,
    /// The name of its file.
    #[serde(skip)]
    pub(crate) name: String,
    pub(crate) test_speed: Option<SpeedFactor>,
    pub(crate) level_speed: Option<SpeedFactor>,
    pub(crate) slow_motion: Option<Bounded<100, 1000>>,
    pub(crate) client_fps: Option<Fps>,
    #[serde(default)]
    pub(crate) link: LinkEntry,
    #[serde(default, rename = "ship")]
    pub(crate) ships: Vec<Spanned<ShipEntry>>,
    #[serde(default, rename = "enemy")]
    pub(crate) enemies: Vec<EnemyEntry>,
    #[serde(default, rename = "hurt")]
    pub(crate) hurts: Vec<Hurt>,
    #[serde(default, rename = "strike")]
    pub(crate) strikes: Vec<Strike>,
    #[serde(default, rename = "input")]
    pub(crate) inputs: Vec<InputEntry>,
    #[serde(default, rename = "blackout")]
    pub(crate) blackouts: Vec<Outage>,
    #[serde(default, rename = "stall")]
    pub(crate) stalls: Vec<Outage>,
    #[serde(default, rename = "crash")]
    pub(crate) crashes: Vec<Outage>,
    #[serde(default, rename = "leave")]
    pub(crate) leaves: Vec<Outage>,
    #[serde(default)]
    pub(crate) weather: Vec<Weather>,
    #[serde(default, rename = "move")]
    pub(crate) moves: Vec<Incident>,
    #[serde(default, rename = "corrupt")]
    pub(crate) corruptions: Vec<Incident>,
    #[serde(default, rename = "speed")]
    pub(crate) speed_changes: Vec<SpeedChange>,
    #[serde(default, rename = "audit")]
    pub(crate) audits: Vec<Halt>,
    #[serde(default)]
    pub(crate) expect: BTreeMap<String, Expectation>,
}

#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct LinkEntry {
    rtt_ms: Millis,
    jitter_ms: Millis,
    loss: Fraction,
    duplicate: Fraction,
}

impl LinkEntry {
    pub fn conditions(self) -> LinkConditions {
        LinkConditions {
            round_trip: Duration::from_secs_f64(self.rtt_ms.0 / 1000.0),
            jitter: Duration::from_secs_f64(self.jitter_ms.0 / 1000.0),
            loss: self.loss.0,
            duplicate: self.duplicate.0,
        }
    }
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct ShipEntry {
    pub pilot: Style,
    pub class: Option<Spanned<String>>,
    pub position: Option<[Coordinate; 2]>,
    pub velocity: [Coordinate; 2],
    pub heading: Coordinate,
    pub hp: Option<PositiveAmount>,
    pub hp_max: Option<PositiveAmount>,
    pub shield: Option<Amount>,
    pub shield_max: Option<Amount>,
    pub armor: Option<Amount>,
    pub weapons: Option<Vec<Spanned<String>>>,
    pub artifacts: Vec<Spanned<String>>,
    pub client_fps: Option<Fps>,
    pub link: Option<LinkEntry>,
    pub clock_rate: Option<Bounded<500, 2000>>,
    pub join_at: Option<Seconds>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct EnemyEntry {
    pub kind: Option<Spanned<String>>,
    pub position: [Coordinate; 2],
    pub hp: Option<PositiveAmount>,
    pub radius: Option<Bounded<500, 500_000>>,
    pub ai: Option<bool>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Hurt {
    pub tick: u32,
    pub ship: Option<Spanned<usize>>,
    pub damage: Amount,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Strike {
    pub tick: u32,
    pub ship: Option<Spanned<usize>>,
    pub enemy: Option<Spanned<usize>>,
    pub damage: Amount,
}

/// The number in a reference to a ship or an enemy, which is 0 when left out.
pub(crate) fn number(reference: &Option<Spanned<usize>>) -> usize {
    reference.as_ref().map_or(0, |number| *number.get_ref())
}

#[derive(Debug, thiserror::Error)]
pub enum ScenarioError {
    #[error("cannot read {file}: {cause}")]
    Unreadable { file: String, cause: io::Error },
    #[error("{file}: a scenario can be at most {} MiB", MAX_FILE_BYTES >> 20)]
    TooLarge { file: String },
    #[error("{file}:{line}: {message}")]
    Invalid { file: String, line: usize, message: String },
    #[error("{file}: {cause}")]
    Content { file: String, cause: Box<ContentDirError> },
}

/// Where in the text a fault is, and what it is.
type ParseFault = (Range<usize>, String);

impl Scenario {
    pub fn load(path: &Path, content: &Content) -> Result<Scenario, ScenarioError> {
        let file = path.display().to_string();
        match File::open(path)
            .and_then(|opened| io::read_to_string(opened.take(MAX_FILE_BYTES + 1)))
        {
            Ok(text) if text.len() as u64 > MAX_FILE_BYTES => Err(ScenarioError::TooLarge { file }),
            Ok(text) => Scenario::parse(&text, &file, content),
            Err(cause) => Err(ScenarioError::Unreadable { file, cause }),
        }
    }

    /// `file` names the text in errors, and is what a content folder in it is relative to.
    pub fn parse(text: &str, file: &str, content: &Content) -> Result<Scenario, ScenarioError> {
        let invalid = |(span, message): ParseFault| ScenarioError::Invalid {
            file: file.to_owned(),
            line: text.bytes().take(span.start).filter(|&byte| byte == b'\n').count() + 1,
            message,
        };
        let mut scenario = toml::from_str::<Scenario>(text).map_err(|error| {
            invalid((error.span().unwrap_or_default(), error.message().to_owned()))
        })?;
        let path = Path::new(file);
        scenario.name = path.file_name().unwrap_or_default().display().to_string();
        if let Some(folder) = &scenario.content_folder {
            let loaded = load_content(Some(&path.with_file_name("").join(folder)));
            let blame =
                |cause| ScenarioError::Content { file: file.to_owned(), cause: Box::new(cause) };
            scenario.own_content = Some(loaded.map_err(blame)?);
        }
        scenario.check(scenario.own_content.as_deref().unwrap_or(content)).map_err(invalid)?;
        scenario.check_times(text).map_err(invalid)?;
        Ok(scenario)
    }

    pub fn wall_seconds(&self) -> f64 {
        self.seconds.0
    }

    pub fn expects_nothing(&self) -> bool {
        self.expect.is_empty()
    }

    /// The last tick at which the file has something happen.
    pub(crate) fn last_scripted_tick(&self) -> Option<u32> {
        let hits = self.hurts.iter().map(|it| it.tick).chain(self.strikes.iter().map(|it| it.tick));
        hits.chain(self.inputs.iter().map(|it| it.tick)).max()
    }

    /// Refuses whatever could never happen, since the scenario would then pass without it.
    fn check_times(&self, text: &str) -> Result<(), ParseFault> {
        /// The times of any table, with its place in the text.
        #[derive(Deserialize)]
        struct Timed {
            tick: Option<u32>,
            at: Option<f64>,
            seconds: Option<f64>,
        }
        let table = toml::de::DeTable::parse(text).expect("this text has been parsed already");
        let fastest = self.speed_changes.iter().map(|it| it.test_speed).chain(self.test_speed);
        let fastest =
            fastest.map(|it| it.0).fold(1.0, f64::max) * self.level_speed.map_or(1.0, |it| it.0);
        // A level's own speed is at most double.
        let ticks = self.seconds.0
            * f64::from(TICKS_PER_SECOND)
            * fastest
            * if self.director { 2.0 } else { 1.0 };
        for (key, value) in table.get_ref() {
            let (name, entries) = (key.get_ref(), value.get_ref().as_array());
            for entry in entries.into_iter().flatten() {
                let source = toml::de::ValueDeserializer::from(entry.clone());
                let Ok(Timed { tick, at, seconds }) = Timed::deserialize(source) else { continue };
                let is_a_span = matches!(&**name, "blackout" | "stall" | "weather" | "audit");
                if tick.is_some_and(|it| f64::from(it) >= ticks)
                    || at.is_some_and(|it| it >= self.seconds.0)
                {
                    return Err((
                        entry.span(),
                        format!("this {name} would come after the scenario has ended"),
                    ));
                } else if is_a_span && seconds.is_none_or(|it| it == 0.0) {
                    return Err((
                        entry.span(),
                        format!("this {name} lasts no time; give it `seconds`"),
                    ));
                }
            }
        }
        Ok(())
    }

    pub(crate) fn seed(&self) -> u64 {
        self.seed.unwrap_or(1)
    }

    /// Replaces what the file says.
    pub fn set_seed(&mut self, seed: u64) {
        self.seed = Some(seed);
    }

    /// Replaces the round trip of the file's `[link]`.
    pub fn set_round_trip(&mut self, millis: u16) {
        self.link.rtt_ms = Bounded(millis.into());
    }

    pub(crate) fn horde_size(&self) -> u32 {
        self.horde.as_ref().map_or(0, |size| *size.get_ref())
    }

    /// Whether enemies keep coming, so that listing every hit would swamp the report.
    pub(crate) fn is_crowded(&self) -> bool {
        self.director || self.horde_size() > 0
    }

    fn check(&self, content: &Content) -> Result<(), ParseFault> {
        if let Some(horde) = self.horde.as_ref().filter(|size| *size.get_ref() > MAX_HORDE) {
            return Err((horde.span(), format!("a horde can be at most {MAX_HORDE}")));
        }
        if let Some(danger) = self.danger.as_ref().filter(|it| *it.get_ref() > MAX_DANGER) {
            return Err((danger.span(), format!("a danger can be at most {MAX_DANGER}")));
        }
        if let Some(level) = &self.level {
            if !self.director || self.horde_size() > 0 {
                return Err((
                    level.span(),
                    "a level needs `director = true`, and no horde".to_owned(),
                ));
            } else if !(1..=content.levels.len()).contains(level.get_ref()) {
                return Err((
                    level.span(),
                    format!("expected a level from 1 to {}", content.levels.len()),
                ));
            }
        }
        if let Some(extra) = self.ships.get(MAX_SHIPS) {
            return Err((extra.span(), format!("a room holds at most {MAX_SHIPS} ships")));
        }
        for ship in &self.ships {
            ship.get_ref().check(ship.span(), content)?;
            if ship.get_ref().join_at.is_some_and(|at| at.0 >= self.seconds.0) {
                return Err((
                    ship.span(),
                    "this ship would join after the scenario has ended".to_owned(),
                ));
            }
        }
        let kinds = content.enemies.iter().map(|spec| &spec.name);
        check_names(self.enemies.iter().flat_map(|enemy| &enemy.kind), "enemy kind", kinds)?;
        let outages = self.blackouts.iter().chain(&self.stalls).map(|it| &it.ship);
        let optional = outages.chain(self.weather.iter().map(|it| &it.ship));
        let ships = (optional.filter(|ship| ship.is_some()))
            .chain(self.crashes.iter().chain(&self.leaves).map(|it| &it.ship))
            .chain(self.moves.iter().chain(&self.corruptions).map(|it| &it.ship))
            .chain(self.inputs.iter().map(|it| &it.ship))
            .chain(self.hurts.iter().map(|it| &it.ship));
        for ship in ships {
            check_number(ship, "ship", self.ships.len())?;
        }
        for strike in &self.strikes {
            check_number(&strike.ship, "ship", self.ships.len())?;
            check_number(&strike.enemy, "enemy", self.enemies.len())?;
        }
        Ok(())
    }
}

impl ShipEntry {
    fn check(&self, span: Range<usize>, content: &Content) -> Result<(), ParseFault> {
        check_names(self.class.iter(), "class", content.ships.iter().map(|spec| &spec.name))?;
        let weapons = self.weapons.as_deref().unwrap_or_default();
        check_names(weapons.iter(), "weapon", content.weapons.iter().map(|spec| &spec.name))?;
        let artifacts = content.artifacts.iter().map(|spec| &spec.name);
        check_names(self.artifacts.iter(), "artifact", artifacts)?;
        if weapons.len().max(self.artifacts.len()) > Build::MAX_HELD {
            Err((
                span,
                format!(
                    "a ship can list at most {} weapons and as many artifacts",
                    Build::MAX_HELD
                ),
            ))
        } else if self.hp.zip(self.hp_max).is_some_and(|(hp, most)| hp.0 > most.0) {
            Err((span, "this ship's hp is above its hp_max".to_owned()))
        } else if self.shield.zip(self.shield_max).is_some_and(|(shield, most)| shield.0 > most.0) {
            Err((span, "this ship's shield is above its shield_max".to_owned()))
        } else {
            Ok(())
        }
    }
}

fn check_names<'a>(
    mut names: impl Iterator<Item = &'a Spanned<String>>,
    what: &str,
    known: impl Iterator<Item = &'a String>,
) -> Result<(), ParseFault> {
    let known: Vec<&str> = known.map(String::as_str).collect();
    names.find(|name| !known.contains(&name.get_ref().as_str())).map_or(Ok(()), |name| {
        let message =
            format!("unknown {what} {:?}; choose from {}", name.get_ref(), known.join(", "));
        Err((name.span(), message))
    })
}

fn check_number(
    reference: &Option<Spanned<usize>>,
    what: &str,
    count: usize,
) -> Result<(), ParseFault> {
    let number = number(reference);
    if number < count {
        return Ok(());
    }
    let span = reference.as_ref().map(Spanned::span).unwrap_or_default();
    Err((span, format!("there is no {what} {number}; the file lists {count}, numbered from 0")))
}
