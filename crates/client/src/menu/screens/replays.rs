use ggez::graphics::Rect;

use super::MenuPage;
use super::parts::{FOOT, MARGIN, captioned, headed, inset, offer_back, offer_dial, quiet, strip};
use crate::menu::settings::{Dial, REPLAY_QUOTA_MB};
use crate::menu::state::{Intent, MenuState, ReplayFile};
use crate::menu::widgets::{ACCENT, Look, Words};
use crate::paint::palette;

pub const REPLAYS_SHOWN: usize = 8;
const ROW_HEIGHT: f32 = 44.0;
const ROW_PITCH: f32 = 52.0;

pub fn page(state: &MenuState) -> MenuPage {
    let mut page = headed("REPLAYS");
    let list = captioned(&mut page, [MARGIN, 116.0, 740.0, 492.0], "ON THIS MACHINE", ACCENT);
    if state.replays.is_empty() {
        page.show(list, quiet("There are none yet. Turn recording on, and play."));
    }
    let shown = state.replays.iter().enumerate().skip(state.first_replay_shown).take(REPLAYS_SHOWN);
    for (row, (index, file)) in shown.enumerate() {
        offer_row(&mut page, strip(list, ROW_PITCH * row as f32, ROW_HEIGHT), file, index);
    }

    let side = captioned(&mut page, [820.0, 116.0, 400.0, 492.0], "RECORDING", ACCENT);
    offer_dial(&mut page, strip(side, 0.0, 48.0), state, "Record", Dial::RecordReplays);
    let note = format!(
        "Solo, hosted and joined games are saved under replays in your data folder. Past {REPLAY_QUOTA_MB} MB \
         the oldest are deleted. A replay holds the pilots' names, and no chat."
    );
    page.show(strip(side, 70.0, 150.0), quiet(note));

    if state.replays.len() > REPLAYS_SHOWN {
        page.offer(inset(FOOT, 500.0, 420.0), Look::button("MORE", ACCENT), Intent::MoreReplays);
    }
    offer_back(&mut page);
    page
}

fn offer_row(page: &mut MenuPage, area: Rect, file: &ReplayFile, index: usize) {
    page.offer(area, Look::Card { color: ACCENT, is_chosen: false }, Intent::PlayReplay(index));
    let name = file.path.file_stem().unwrap_or_default().display().to_string();
    page.show(
        strip(inset(area, 20.0, 140.0), 11.0, 22.0),
        Look::Text(Words::left(name, palette::TEXT), 18.0),
    );
    let size = Words::right(format!("{:.1} MB", file.bytes as f64 / 1e6), palette::QUIET_TEXT);
    page.show(strip(inset(area, 560.0, 16.0), 11.0, 22.0), Look::Text(size, 15.0));
}
