//! The runs that can be continued from a checkpoint.

use ggez::graphics::Rect;
use hitstop_progress::Checkpoint;

use super::parts::{
    FOOT, MARGIN, captioned, cell, headed, inset, offer_back, paged, quiet, shown_item, strip,
};
use super::{MenuPage, options, pilot_row};
use crate::menu::state::{Intent, MenuState};
use crate::menu::widgets::{ACCENT, GO, Look, STOP, Words};
use crate::paint::{heading, palette};
use crate::view::figures::clock;

const RUNS_SHOWN: usize = 6;
const PILOTS_SHOWN: usize = 6;

/// Where a run is, in a few words.
pub fn place(run: &Checkpoint) -> String {
    format!(
        "Level {}, {} flown · {}",
        run.level_number,
        clock(run.seconds as f32),
        options::summary(run.options)
    )
}

pub fn page(state: &MenuState) -> MenuPage {
    let (mut page, runs) = (headed("CONTINUE"), &state.progress.saved_runs);
    let list = captioned(&mut page, [MARGIN, 116.0, 560.0, 492.0], "SAVED RUNS", ACCENT);
    let (more, shown) = (Rect::new(496.0, 126.0, 100.0, 30.0), shown_item(state, runs.len()));
    offer_back(&mut page);
    let Some(saved) = runs.get(shown) else {
        page.show(list, quiet("There are none. A run is saved as each of its levels begins."));
        return page;
    };
    for (row, index) in paged(&mut page, state, runs.len(), RUNS_SHOWN, more).enumerate() {
        let (area, run) = (cell(list, [1, RUNS_SHOWN], 8.0, row), &runs[index].checkpoint);
        page.offer(
            area,
            Look::Card { color: ACCENT, is_chosen: index == shown },
            Intent::Inspect(index),
        );
        let inside = inset(area, 18.0, 12.0);
        page.show(
            strip(inside, 10.0, 20.0),
            Look::Heading(Words::left(heading(&run.level), palette::TEXT)),
        );
        page.show(strip(inside, 34.0, 20.0), quiet(place(run)));
    }

    let run = &saved.checkpoint;
    let squad = captioned(&mut page, [640.0, 116.0, 580.0, 492.0], "ITS SQUAD", ACCENT);
    for (row, pilot) in
        pilot_row::ranked(run, Some(saved.pilot)).into_iter().take(PILOTS_SHOWN).enumerate()
    {
        let area = strip(squad, (pilot_row::HEIGHT + 6.0) * row as f32, pilot_row::HEIGHT);
        page.show(area, Look::Card { color: palette::seat(pilot.seat), is_chosen: false });
        pilot_row::show(&mut page, area, run, pilot, &state.content());
    }
    let note = "It goes on from the start of that level. If you host it, the others get their ships back as they join.";
    page.show(strip(squad, 378.0, 44.0), quiet(note));

    let foot = inset(FOOT, 220.0, 0.0);
    let [alone, host] = [false, true].map(|hosts| Intent::Continue { hosts });
    page.offer(inset(foot, 120.0, 640.0), Look::button("DISCARD", STOP), Intent::AskToDiscard);
    page.offer(inset(foot, 320.0, 320.0), Look::button("CONTINUE AS HOST", GO), host);
    page.offer(inset(foot, 640.0, 0.0), Look::button("CONTINUE ALONE", GO), alone);
    let has_company = run.pilots.iter().any(|it| !it.is_wingman() && it.number != saved.pilot);
    page.first_focus = Some(if has_company { host } else { alone });
    page
}
