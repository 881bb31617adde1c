//! The balance table: how bots fare with each ship, weapon and boss, over many whole runs.

mod fusions;
mod text;

use std::collections::BTreeSet;
use std::sync::Arc;

use hitstop_pilot::Style;
use hitstop_protocol::{BossKind, MAX_DANGER, RunMode, RunOptions, ShipClass, Unlocks};
use hitstop_sim::Content;
use serde::Serialize;

use super::trial::{RunResult, Trial, on_all_cores};

const SQUAD_SIZE: usize = 4;
const EARLY_SECONDS: f64 = 7.0 * 60.0;

#[derive(Debug, Serialize)]
pub struct BalanceTable {
    crews: Vec<CrewRow>,
    ships: Vec<ShipRow>,
    weapons: Vec<WeaponRow>,
    fusions: Vec<FusionRow>,
    bosses: Vec<BossRow>,
}

#[derive(Debug, Serialize)]
struct CrewRow {
    crew: String,
    runs: usize,
    wins: usize,
    wins_with_a_fusion: usize,
    lost_within_seven_minutes: usize,
    /// The runs that were lost in each level.
    lost_in_level: Vec<usize>,
    most_levels_cleared: u32,
    mean_minutes: f64,
    mean_winning_minutes: Option<f64>,
    mean_level_ups: f64,
    most_enemies: usize,
    /// How many different orders of events, sectors and bosses the runs had.
    different_courses: usize,
    longest_lull_seconds: f64,
}

/// The share of a class's kills that rams and launched bodies made.
#[derive(Debug, Serialize)]
struct ShipRow {
    ship: String,
    ram_share_alone: Option<f64>,
    ram_share_in_squad: Option<f64>,
}

#[derive(Debug, Serialize)]
struct WeaponRow {
    weapon: String,
    /// 1 is par: it dealt as much as the mean of the unfused weapons that it shared a ship with.
    relative_damage: Option<f64>,
}

#[derive(Debug, Serialize)]
struct FusionRow {
    fusion: String,
    /// The bots' runs in which a ship had it.
    runs: usize,
    damage_over_parts: Option<f64>,
}

#[derive(Debug, Serialize)]
struct BossRow {
    boss: String,
    /// Of each time that a squad of bots beat it, in rising order.
    seconds: Vec<f64>,
}

type PlayedTrial<'a> = (&'a Trial, &'a RunResult);

impl BalanceTable {
    /// Plays so many seeds from `first_seed` with each crew, on all cores.
    pub fn measure(content: &Arc<Content>, first_seed: u64, seeds: u64) -> BalanceTable {
        let class = |index: usize| ShipClass((index % content.ships.len()) as u8);
        let crew = |size: usize, first: Option<usize>, style: Style| -> Vec<Trial> {
            let classes = |seed: u64| {
                (0..size).map(|seat| class(first.unwrap_or(seed as u32 as usize) + seat)).collect()
            };
            let seeds = (0..seeds).map(|it| first_seed.wrapping_add(it));
            let options = RunOptions::default();
            seeds
                .map(|seed| Trial {
                    seed,
                    classes: classes(seed),
                    style,
                    options,
                    unlocks: Vec::new(),
                })
                .collect()
        };
        let mut crews = vec![(format!("{SQUAD_SIZE} bots"), crew(SQUAD_SIZE, None, Style::Bot))];
        for (index, spec) in content.ships.iter().enumerate() {
            crews.push((format!("1 bot, {}", spec.name), crew(1, Some(index), Style::Bot)));
        }
        crews.push(("1 idle".to_owned(), crew(1, None, Style::Idle)));
        crews.push((format!("{SQUAD_SIZE} idle"), crew(SQUAD_SIZE, None, Style::Idle)));
        crews.push(("blind".to_owned(), crew(1, None, Style::Blind)));
        crews.push((format!("{SQUAD_SIZE} blind"), crew(SQUAD_SIZE, None, Style::Blind)));

        let usual = crews.len() * seeds as usize;
        let mut vary = |name: &str, change: &dyn Fn(&mut Trial)| {
            let mut trials = crew(SQUAD_SIZE, None, Style::Bot);
            trials.iter_mut().for_each(change);
            crews.push((format!("{SQUAD_SIZE} bots, {name}"), trials));
        };
        vary("no unlocks", &|it| it.unlocks = vec![Unlocks::Named(Default::default()); SQUAD_SIZE]);
        for danger in 1..=MAX_DANGER {
            vary(&format!("danger {danger}"), &|it| it.options.danger = danger);
        }
        vary("endless", &|it| it.options.mode = RunMode::Endless);
        let trials: Vec<&Trial> = crews.iter().flat_map(|(_, trials)| trials).collect();
        let results = on_all_cores(&trials, |trial| trial.play(content));
        let flown: Vec<PlayedTrial> = trials
            .iter()
            .copied()
            .zip(&results)
            .take(usual)
            .filter(|it| it.0.style == Style::Bot)
            .collect();
        let rows = crews.iter().zip(results.chunks(seeds as usize));
        let ships = (0..).map(ShipClass).zip(&content.ships).map(|(class, spec)| ShipRow {
            ship: spec.name.clone(),
            ram_share_alone: ram_share(&flown, class, 1),
            ram_share_in_squad: ram_share(&flown, class, SQUAD_SIZE),
        });
        let unfused = content.weapons.iter().enumerate().filter(|(_, spec)| spec.fuses.is_none());
        let weapons = unfused.map(|(index, spec)| WeaponRow {
            weapon: spec.name.clone(),
            relative_damage: ratio(flown.iter().map(|(_, result)| result.weapon_damage[index])),
        });
        let fusions =
            fusions::gains(content).into_iter().map(|(kind, damage_over_parts)| FusionRow {
                fusion: content[kind].name.clone(),
                runs: flown.iter().filter(|(_, result)| result.fusions.contains(&kind)).count(),
                damage_over_parts,
            });
        let bosses = (0..).map(BossKind).zip(&content.bosses).map(|(kind, spec)| {
            let fights =
                flown.iter().filter(|it| it.0.classes.len() > 1).flat_map(|it| &it.1.bosses);
            let mut seconds: Vec<f64> = fights.filter(|it| it.0 == kind).map(|it| it.1).collect();
            seconds.sort_by(f64::total_cmp);
            BossRow { boss: spec.name.clone(), seconds }
        });
        BalanceTable {
            crews: rows
                .map(|((name, _), found)| CrewRow::new(name, found, content.levels.len()))
                .collect(),
            ships: ships.collect(),
            weapons: weapons.collect(),
            fusions: fusions.collect(),
            bosses: bosses.collect(),
        }
    }
}

fn ram_share(flown: &[PlayedTrial], class: ShipClass, crew_size: usize) -> Option<f64> {
    let ships =
        flown.iter().filter(|it| it.0.classes.len() == crew_size).flat_map(|(trial, result)| {
            result
                .course
                .kills
                .iter()
                .filter(|(ship, _)| trial.classes[usize::from(ship.0)] == class)
        });
    ratio(ships.map(|(_, kills)| {
        (*kills.get("ram").unwrap_or(&0) as f64, kills.values().sum::<u64>() as f64)
    }))
}

/// The sum of the first numbers over the sum of the second.
fn ratio(pairs: impl Iterator<Item = (f64, f64)>) -> Option<f64> {
    let (above, below) = pairs.fold((0.0, 0.0), |sum, pair| (sum.0 + pair.0, sum.1 + pair.1));
    (below > 0.0).then(|| above / below)
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    ratio(values.map(|value| (value, 1.0)))
}

impl CrewRow {
    fn new(crew: &str, results: &[RunResult], levels: usize) -> CrewRow {
        let lost_in = |level| results.iter().filter(|it| !it.won && it.level == level).count();
        let wins = || results.iter().filter(|it| it.won);
        let courses =
            results.iter().map(|it| it.course.drawn.iter().map(|(_, name)| name).collect());
        CrewRow {
            crew: crew.to_owned(),
            runs: results.len(),
            wins: wins().count(),
            wins_with_a_fusion: wins().filter(|it| !it.fusions.is_empty()).count(),
            lost_within_seven_minutes: results
                .iter()
                .filter(|it| !it.won && it.seconds <= EARLY_SECONDS)
                .count(),
            lost_in_level: (0..levels).map(lost_in).collect(),
            most_levels_cleared: (results.iter().filter_map(|it| it.checkpoints.last()))
                .map(|it| it.pilots[0].stats.levels_cleared)
                .max()
                .unwrap_or_default(),
            mean_minutes: mean(results.iter().map(|it| it.seconds / 60.0)).unwrap_or_default(),
            mean_winning_minutes: mean(wins().map(|it| it.seconds / 60.0)),
            mean_level_ups: mean(results.iter().map(|it| it.level_ups.into())).unwrap_or_default(),
            most_enemies: results.iter().map(|it| it.most_enemies).max().unwrap_or_default(),
            different_courses: courses.collect::<BTreeSet<Vec<_>>>().len(),
            longest_lull_seconds: results.iter().map(|it| it.longest_lull).fold(0.0, f64::max),
        }
    }
}
