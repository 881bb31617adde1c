//! What the next run will be.

use ggez::graphics::Rect;
use hitstop_progress::{Checkpoint, Unlock};
use hitstop_protocol::{Difficulty, PicksPause, RunMode, RunOptions};
use hitstop_sim::{DangerRule, HARSHNESS_PER_DANGER};
use strum::VariantArray;

use super::MenuPage;
use super::parts::{
    FOOT, MARGIN, captioned, headed, inset, line, offer_back, quiet, show_figure, strip,
};
use crate::menu::settings::OptionDial;
use crate::menu::state::{Intent, MenuState};
use crate::menu::widgets::{ACCENT, CAUTION, Look, Words};
use crate::paint::palette;

pub fn page(state: &MenuState) -> MenuPage {
    let (mut page, options) = (headed("OPTIONS"), state.options());
    let caption = match &state.room {
        Some(room) if !room.is_leader() => "THE LEADER SETS THESE",
        _ => "FOR THE NEXT RUN",
    };
    let dials = captioned(&mut page, [MARGIN, 116.0, 570.0, 492.0], caption, ACCENT);
    for (row, &dial) in OptionDial::VARIANTS.iter().enumerate() {
        let area = strip(dials, 86.0 * row as f32, 44.0);
        offer_dial(&mut page, area, state, dial);
        let note = Words::left(note(dial, options, state), palette::QUIET_TEXT);
        page.show(strip(inset(area, 22.0, 0.0), 48.0, 36.0), Look::Text(note, 14.0));
    }

    let rules = captioned(&mut page, [650.0, 116.0, 570.0, 492.0], "DANGERS", CAUTION);
    let each = format!(
        "Each has the rules of those above it, and adds {:.0}% to enemies' strength and {}% to your score.",
        100.0 * HARSHNESS_PER_DANGER,
        Checkpoint::SCORE_PERCENT_PER_DANGER
    );
    page.show(strip(rules, 0.0, 42.0), quiet(each));
    for (row, rule) in DangerRule::ALL.into_iter().enumerate() {
        let (area, (name, effect)) = (strip(rules, 54.0 + 75.0 * row as f32, 68.0), rule.words());
        let holds = options.danger >= rule as u8;
        let color = if holds { CAUTION } else { palette::QUIET_TEXT };
        page.show(area, Look::Card { color, is_chosen: holds });
        let inside = inset(area, 18.0, 18.0);
        let name = format!("{}  {}", rule as u8, name.to_uppercase());
        page.show(strip(inside, 11.0, 20.0), Look::Heading(Words::left(name, color)));
        line(&mut page, strip(inside, 36.0, 22.0), Words::left(effect, palette::TEXT), 16.0);
        if let Some(challenge) = state.profile().lock_on(Unlock::Danger(rule as u8)) {
            let lock = Words::right(format!("To unlock: {}", challenge.task), palette::QUIET_TEXT);
            line(&mut page, strip(inside, 11.0, 20.0), lock, 14.0);
        }
    }
    offer_back(&mut page);
    page
}

/// One who may not turn it only reads it.
pub fn offer_dial(page: &mut MenuPage, area: Rect, state: &MenuState, dial: OptionDial) {
    let (label, reading) = (dial.label(), dial.reading(state.options()));
    match state.can_turn(dial) {
        true => {
            page.offer(area, Look::Dial { label, reading, share: None }, Intent::TurnOption(dial))
        }
        false => show_figure(page, inset(area, 22.0, 26.0), label, reading, palette::TEXT),
    }
}

/// Across from the heading.
pub fn show_summary(page: &mut MenuPage, options: RunOptions) {
    let words = Words::right(summary(options), palette::TEXT);
    line(page, Rect { y: 48.0, h: 44.0, ..FOOT }, words, 19.0);
}

/// The rules of a run, in a few words.
pub fn summary(options: RunOptions) -> String {
    let parts = [
        Some(OptionDial::Difficulty.reading(options)),
        (options.danger > 0).then(|| format!("Danger {}", options.danger)),
        (options.mode != RunMode::Standard).then(|| OptionDial::Mode.reading(options)),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn note(dial: OptionDial, options: RunOptions, state: &MenuState) -> String {
    let text = match dial {
        OptionDial::Difficulty => match options.difficulty {
            Difficulty::Easy => "Enemies grow more slowly. Half the score.",
            Difficulty::Normal => "The game as it is balanced.",
            Difficulty::Hard => "Enemies grow faster. Half as much score again.",
        },
        OptionDial::Danger => "Win at one danger to unlock the next.",
        OptionDial::Mode => match (options.mode, state.profile().lock_on(Unlock::Endless)) {
            (RunMode::Standard, Some(lock)) => {
                return format!("Each level once. To unlock Endless: {}.", lock.task);
            }
            (RunMode::Standard, None) => "Each level once, with a new seed every run.",
            (RunMode::Endless, _) => "After the last boss the levels come round again, harder.",
            (RunMode::Daily, _) => "The same arena, bosses and events for everyone today, by UTC.",
        },
        OptionDial::Wingmen => "They fight, pick and revive. More ships bring more enemies.",
        OptionDial::PicksPause => match options.picks_pause {
            PicksPause::Alone => "The fight stops for your cards only if no other person is in it.",
            PicksPause::Always => "The fight stops until everyone has taken a card.",
            PicksPause::Never => "The fight never stops for cards.",
        },
    };
    text.to_owned()
}
