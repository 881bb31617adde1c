//! The balance table: how bots fare with each ship and weapon, over many whole runs.

mod trial;

use std::sync::{Arc, Mutex};
use std::{fmt, thread};

use hitstop_protocol::ShipClass;
use hitstop_sim::Content;
use serde::Serialize;
use trial::{RunResult, Trial};

const SQUAD_SIZE: usize = 4;

#[derive(Debug, Serialize)]
pub struct BalanceTable {
    crews: Vec<CrewRow>,
    weapons: Vec<WeaponRow>,
}

#[derive(Debug, Serialize)]
struct CrewRow {
    crew: String,
    runs: usize,
    wins: usize,
    /// The runs that were lost in each level.
    lost_in_level: Vec<usize>,
    mean_minutes: f64,
    mean_winning_minutes: Option<f64>,
    mean_level_ups: f64,
    most_enemies: usize,
}

#[derive(Debug, Serialize)]
struct WeaponRow {
    weapon: String,
    /// 1 is par: it dealt as much as the mean of the weapons that it shared a ship with.
    relative_damage: Option<f64>,
}

impl BalanceTable {
    /// Plays seeds 1 to `seeds` with each crew, on all cores.
    pub fn measure(content: &Arc<Content>, seeds: u64) -> BalanceTable {
        let class = |index: usize| ShipClass((index % content.ships.len()) as u8);
        let crew = |size: usize, first: Option<usize>, idle: bool| -> Vec<Trial> {
            let classes = |seed: u64| {
                (0..size).map(|seat| class(first.unwrap_or(seed as usize) + seat)).collect()
            };
            (1..=seeds).map(|seed| Trial { seed, classes: classes(seed), idle }).collect()
        };
        let mut crews = vec![(format!("{SQUAD_SIZE} bots"), crew(SQUAD_SIZE, None, false))];
        for (index, spec) in content.ships.iter().enumerate() {
            crews.push((format!("1 bot, {}", spec.name), crew(1, Some(index), false)));
        }
        let flown = crews.len() * seeds as usize;
        crews.push(("1 idle".to_owned(), crew(1, None, true)));
        crews.push((format!("{SQUAD_SIZE} idle"), crew(SQUAD_SIZE, None, true)));

        let trials: Vec<&Trial> = crews.iter().flat_map(|(_, trials)| trials).collect();
        let results = play_all(&trials, content);
        let rows = crews.iter().zip(results.chunks(seeds as usize));
        let weapons = content.weapons.iter().enumerate().map(|(index, spec)| {
            let totals = results[..flown].iter().map(|result| result.weapon_damage[index]);
            let (dealt, par) = totals.fold((0.0, 0.0), |sum, one| (sum.0 + one.0, sum.1 + one.1));
            WeaponRow {
                weapon: spec.name.clone(),
                relative_damage: (par > 0.0).then(|| dealt / par),
            }
        });
        BalanceTable {
            crews: rows
                .map(|((name, _), found)| CrewRow::new(name, found, content.levels.len()))
                .collect(),
            weapons: weapons.collect(),
        }
    }
}

/// In the order of `trials`.
fn play_all(trials: &[&Trial], content: &Arc<Content>) -> Vec<RunResult> {
    let mut results = vec![RunResult::default(); trials.len()];
    let queue = Mutex::new(trials.iter().zip(&mut results));
    let next = || queue.lock().ok()?.next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                std::iter::from_fn(next).for_each(|(trial, result)| *result = trial.play(content))
            });
        }
    });
    results
}

fn mean(values: impl Iterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.fold((0.0, 0), |(sum, count), value| (sum + value, count + 1));
    (count > 0).then(|| sum / f64::from(count))
}

impl CrewRow {
    fn new(crew: &str, results: &[RunResult], levels: usize) -> CrewRow {
        let lost_in = |level| results.iter().filter(|it| !it.won && it.level == level).count();
        let wins = || results.iter().filter(|it| it.won);
        CrewRow {
            crew: crew.to_owned(),
            runs: results.len(),
            wins: wins().count(),
            lost_in_level: (0..levels).map(lost_in).collect(),
            mean_minutes: mean(results.iter().map(|it| it.seconds / 60.0)).unwrap_or_default(),
            mean_winning_minutes: mean(wins().map(|it| it.seconds / 60.0)),
            mean_level_ups: mean(results.iter().map(|it| it.level_ups.into())).unwrap_or_default(),
            most_enemies: results.iter().map(|it| it.most_enemies).max().unwrap_or_default(),
        }
    }
}

impl fmt::Display for BalanceTable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let figure = |value: Option<f64>, places| {
            value.map_or("-".to_owned(), |it| format!("{it:.places$}"))
        };
        writeln!(
            out,
            "crew                  won  minutes  to win  level-ups  most enemies  lost in each level"
        )?;
        for row in &self.crews {
            writeln!(
                out,
                "{:<18} {:>6}  {:>7.1}  {:>6}  {:>9.1}  {:>12}  {:?}",
                row.crew,
                format!("{}/{}", row.wins, row.runs),
                row.mean_minutes,
                figure(row.mean_winning_minutes, 1),
                row.mean_level_ups,
                row.most_enemies,
                row.lost_in_level,
            )?;
        }
        write!(out, "\nweapon       damage, where 1 is par for the weapons beside it")?;
        for row in &self.weapons {
            write!(out, "\n{:<12} {}", row.weapon, figure(row.relative_damage, 2))?;
        }
        Ok(())
    }
}
