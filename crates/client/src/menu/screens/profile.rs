//! The player's challenges, bests and history.

use ggez::graphics::Rect;
use hitstop_progress::{Best, CHALLENGES, Profile, RunEntry, RunOutcome};
use hitstop_protocol::ShipClass;
use hitstop_sim::Content;

use super::parts::{
    FOOT, MARGIN, badge, captioned, cell, headed, inset, line, offer_back, offer_tabs, paged,
    quiet, strip,
};
use super::{MenuPage, challenges, options};
use crate::menu::state::MenuState;
use crate::menu::widgets::{ACCENT, Look, Words};
use crate::paint::palette;
use crate::view::card::capitalised;
use crate::view::figures::{clock, grouped};

const BODY: Rect = Rect::new(MARGIN, 116.0, 1160.0, 492.0);
const CHALLENGE_GRID: [usize; 2] = [3, 6];
const RUNS_SHOWN: usize = 13;

pub fn page(state: &MenuState) -> MenuPage {
    let (mut page, profile) = (headed("PROFILE"), state.profile());
    offer_tabs(&mut page, state, &["CHALLENGES", "BESTS", "HISTORY"], 170.0);
    offer_back(&mut page);
    let more = inset(FOOT, 940.0, 0.0);
    match state.screens.top().tab {
        0 => {
            let per_page = CHALLENGE_GRID[0] * CHALLENGE_GRID[1];
            for (place, index) in
                paged(&mut page, state, CHALLENGES.len(), per_page, more).enumerate()
            {
                let challenge = &CHALLENGES[index];
                let progress =
                    (!profile.has_earned(challenge)).then(|| challenge.progress(profile.runs()));
                challenges::show(
                    &mut page,
                    cell(BODY, CHALLENGE_GRID, 7.2, place),
                    challenge,
                    progress,
                );
            }
        }
        1 => show_bests(&mut page, profile),
        _ => {
            let shown = paged(&mut page, state, profile.runs().len(), RUNS_SHOWN, more);
            show_history(
                &mut page,
                profile.runs().iter().rev().skip(shown.start).take(shown.len()),
            );
        }
    }
    line(
        &mut page,
        inset(FOOT, 200.0, 240.0),
        Words::centred(totals(profile), palette::TEXT),
        17.0,
    );
    page
}

fn totals(profile: &Profile) -> String {
    let runs = profile.runs();
    let minutes = runs.iter().map(|it| it.stats.seconds).sum::<f64>() as u64 / 60;
    format!(
        "Challenges {} of {} · Runs {} · Wins {} · Flown {} h {:02} min",
        profile.earned().count(),
        CHALLENGES.len(),
        runs.len(),
        runs.iter().filter(|it| it.has_won).count(),
        minutes / 60,
        minutes % 60
    )
}

/// The first `words` cells stand on the left of their columns, and the rest, being numbers, on the right.
fn show_row(
    page: &mut MenuPage,
    row: Rect,
    widths: &[f32],
    words: usize,
    cells: Vec<String>,
    is_head: bool,
) {
    let (color, mut x) = (if is_head { palette::QUIET_TEXT } else { palette::TEXT }, row.x);
    for (column, (text, &w)) in cells.into_iter().zip(widths).enumerate() {
        let words =
            if column < words { Words::left(text, color) } else { Words::right(text, color) };
        line(page, Rect { x, w, ..row }, words, if is_head { 15.0 } else { 17.0 });
        x += w;
    }
}

fn show_bests(page: &mut MenuPage, profile: &Profile) {
    const WIDTHS: [f32; 7] = [130.0, 70.0, 70.0, 110.0, 90.0, 100.0, 100.0];
    let (inside, content) =
        (captioned(page, Rect { w: 780.0, ..BODY }, "FOR EACH SHIP", ACCENT), Content::built_in());
    let heads = ["Ship", "Runs", "Wins", "Score", "Time", "Kills", "Streak"];
    show_row(
        page,
        strip(inset(inside, 56.0, 0.0), 0.0, 28.0),
        &WIDTHS,
        1,
        heads.map(Into::into).into(),
        true,
    );
    for (class, spec) in (0..).map(ShipClass).zip(&content.ships) {
        let row = strip(inside, 34.0 + 64.0 * f32::from(class.0), 60.0);
        let runs = || profile.runs().iter().filter(|it| *it.ship == spec.name);
        let color = if runs().next().is_some() { ACCENT } else { palette::QUIET_TEXT };
        page.show(badge(row, 2.0, 38.0), Look::Portrait { content: content.clone(), class, color });
        let counts =
            [runs().count(), runs().filter(|it| it.has_won).count()].map(|it| it.to_string());
        let bests = Best::ALL.map(|best| match (best, profile.best(&spec.name, best)) {
            (_, 0) => "–".to_owned(),
            (Best::Seconds, seconds) => clock(seconds as f32),
            (_, figure) => grouped(figure),
        });
        let cells = [capitalised(&spec.name)].into_iter().chain(counts).chain(bests);
        show_row(page, inset(row, 56.0, 0.0), &WIDTHS, 1, cells.collect(), false);
    }

    let inside = captioned(page, inset(BODY, 800.0, 0.0), "DAILY RUNS", ACCENT);
    let mut days: Vec<_> =
        profile.runs().iter().filter_map(|it| Some((it.day?, it.score))).collect();
    days.sort_unstable_by(|a, b| b.cmp(a));
    days.dedup_by_key(|it| it.0);
    if days.is_empty() {
        page.show(
            inside,
            quiet("Your best score of each day. Choose the mode Daily under Options."),
        );
    }
    for (row, (day, score)) in days.into_iter().take(RUNS_SHOWN).enumerate() {
        let row = strip(inside, 32.0 * row as f32, 28.0);
        show_row(page, row, &[156.0; 2], 1, vec![day.to_string(), grouped(score)], false);
    }
}

fn show_history<'a>(page: &mut MenuPage, runs: impl Iterator<Item = &'a RunEntry>) {
    const WIDTHS: [f32; 7] = [110.0, 320.0, 290.0, 80.0, 90.0, 110.0, 112.0];
    let inside = captioned(page, BODY, "THE NEWEST FIRST", ACCENT);
    let heads = ["Ship", "End", "Rules", "Squad", "Time", "Kills", "Score"];
    show_row(page, strip(inside, 0.0, 28.0), &WIDTHS, 3, heads.map(Into::into).into(), true);
    for (row, run) in runs.enumerate() {
        let end = match run.outcome {
            Some(RunOutcome::Victory) => "Victory".to_owned(),
            Some(RunOutcome::Defeat) => format!("Lost in {}", &*run.level),
            None => format!("Unfinished, in {}", &*run.level),
        };
        let cells = vec![
            capitalised(&run.ship),
            end,
            options::summary(run.options),
            run.squad_size.to_string(),
            clock(run.stats.seconds as f32),
            grouped(run.stats.kills.into()),
            grouped(run.score),
        ];
        show_row(page, strip(inside, 32.0 + 30.0 * row as f32, 28.0), &WIDTHS, 3, cells, false);
    }
}
