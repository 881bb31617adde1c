//! How fast challenges come to a bot that plays a profile from new.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use hitstop_pilot::Style;
use hitstop_progress::{CHALLENGES, Profile, Unlock};
use hitstop_protocol::{MAX_DANGER, RunOptions, ShipClass};
use hitstop_sim::Content;
use serde::Serialize;

use super::trial::{Trial, on_all_cores};

const RUNS: u64 = 10;
/// Each with its style and its wingmen.
const PLAYERS: [(&str, Style, u8); 3] =
    [("bot", Style::Bot, 0), ("bot, 2 wingmen", Style::Bot, 2), ("blind", Style::Blind, 0)];

#[derive(Debug, Serialize)]
pub struct CareerTable {
    pub players: Vec<PlayerRow>,
}

#[derive(Debug, Serialize)]
pub struct PlayerRow {
    pub player: &'static str,
    pub careers: Vec<Career>,
}

#[derive(Debug, Default, Serialize)]
pub struct Career {
    /// The challenges that it had after each run.
    pub earned_after: Vec<usize>,
    pub wins: usize,
    /// The run that earned each challenge, from 1.
    earned_in: BTreeMap<&'static str, u64>,
    /// Towards each challenge, after the last run.
    progress: BTreeMap<&'static str, u64>,
}

impl CareerTable {
    /// Plays so many careers with each kind of player. The runs' seeds count up from `first_seed`.
    pub fn measure(content: &Arc<Content>, first_seed: u64, careers: u64) -> CareerTable {
        let seeds: Vec<_> = (0..careers).map(|it| first_seed.wrapping_add(it * RUNS)).collect();
        let row = |(player, style, wingmen)| PlayerRow {
            player,
            careers: on_all_cores(&seeds, |&seed| Career::play(content, seed, style, wingmen)),
        };
        CareerTable { players: PLAYERS.map(row).into() }
    }
}

impl Career {
    fn play(content: &Arc<Content>, first_seed: u64, style: Style, wingmen: u8) -> Career {
        let (mut profile, mut career) = (Profile::default(), Career::default());
        for run in 1..=RUNS {
            let seed = first_seed.wrapping_add(run - 1);
            let result = next_trial(content, &profile, seed, style, wingmen).play(content);
            for checkpoint in &result.checkpoints {
                let earned = profile.add(&profile.update_from(checkpoint, 0, content));
                career.earned_in.extend(earned.iter().map(|it| (it.name, run)));
            }
            career.wins += usize::from(result.won);
            career.earned_after.push(profile.earned().count());
        }
        career.progress =
            CHALLENGES.iter().map(|it| (it.name, it.progress(profile.runs()))).collect();
        career
    }
}

/// The player chases no challenge. They fly the open ship that they have flown least, at the highest open danger.
fn next_trial(content: &Content, profile: &Profile, seed: u64, style: Style, wingmen: u8) -> Trial {
    let open =
        (0..).zip(&content.ships).filter(|(_, it)| profile.has_unlocked(Unlock::Ship(&it.name)));
    let flights = |name: &str| profile.runs().iter().filter(|run| *run.ship == *name).count();
    let own = open.min_by_key(|(_, it)| flights(&it.name)).map_or(0, |(class, _)| class);
    let classes = [own].into_iter().chain((1..=wingmen).map(|it| it % content.ships.len() as u8));
    let danger = (1..=MAX_DANGER).rfind(|&it| profile.has_unlocked(Unlock::Danger(it)));
    Trial {
        seed,
        classes: classes.map(ShipClass).collect(),
        style,
        options: RunOptions { danger: danger.unwrap_or(0), wingmen, ..RunOptions::default() },
        unlocks: vec![profile.unlocks(None)],
    }
}

/// The least, the median and the most.
fn spread(values: impl Iterator<Item = usize>) -> String {
    let mut values: Vec<_> = values.collect();
    values.sort_unstable();
    let picked = [values.first(), values.get(values.len() / 2), values.last()];
    picked.map(|it| it.map_or("-".to_owned(), usize::to_string)).join("/")
}

impl fmt::Display for CareerTable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut line = |label: &str, cell: &dyn Fn(&PlayerRow) -> String| {
            let cells: Vec<_> = self.players.iter().map(|it| format!("{:>24}", cell(it))).collect();
            writeln!(out, "{label:<44}{}", cells.concat())
        };
        line("least/median/most of the careers", &|row| row.player.to_owned())?;
        for run in 0..RUNS as usize {
            let label = format!("challenges after run {}, of {}", run + 1, CHALLENGES.len());
            line(&label, &|row| spread(row.careers.iter().map(|it| it.earned_after[run])))?;
        }
        line("wins", &|row| spread(row.careers.iter().map(|it| it.wins)))?;
        line("", &|_| String::new())?;
        line("careers that earned it, and in which run", &|row| row.player.to_owned())?;
        CHALLENGES.iter().try_for_each(|challenge| {
            line(challenge.task, &|row| {
                let runs = row.careers.iter().filter_map(|it| it.earned_in.get(challenge.name));
                format!("{}  {:>8}", runs.clone().count(), spread(runs.map(|&it| it as usize)))
            })
        })
    }
}
