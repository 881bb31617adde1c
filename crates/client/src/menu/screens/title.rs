use ggez::graphics::Rect;

use super::parts::{MARGIN, captioned, cell, inset, offer_field, quiet, strip};
use super::{MenuPage, saved_runs};
use crate::menu::state::{Field, Intent, MenuState};
use crate::menu::widgets::{ACCENT, GO, Look, STOP, Veil, Words};
use crate::paint::{heading, palette};

const MENU: Rect = Rect::new(MARGIN, 270.0, 420.0, 0.0);

pub fn page(state: &MenuState) -> MenuPage {
    let mut page = MenuPage::new(Veil::Side);
    page.show([MARGIN, 80.0, 520.0, 96.0], Look::Logo);
    let motto = Words::left("Co-op space combat, where every impact stops time.", palette::TEXT);
    page.show([MARGIN, 198.0, 560.0, 24.0], Look::Text(motto, 19.0));

    let ways_in = [
        ("PLAY", "Alone, or with bot wingmen", GO, Intent::OpenHangar { launches: true }),
        ("HOST", "Start a game and invite your friends", ACCENT, Intent::Host),
        ("JOIN", "Type a friend's code, or find a server", ACCENT, Intent::OpenJoin),
    ];
    for (row, (label, detail, color, intent)) in ways_in.into_iter().enumerate() {
        let look = Look::Button { label: label.into(), detail: Some(detail.into()), color };
        page.offer(strip(MENU, 88.0 * row as f32, 74.0), look, intent);
    }
    let lesser = [
        ("PROFILE", ACCENT, Intent::OpenProfile),
        ("CODEX", ACCENT, Intent::OpenCodex),
        ("REPLAYS", ACCENT, Intent::OpenReplays),
        ("SETTINGS", ACCENT, Intent::OpenSettings),
        ("QUIT", STOP, Intent::AskToLeave { quits: true }),
    ];
    for (place, (label, color, intent)) in lesser.into_iter().enumerate() {
        page.offer(
            cell(strip(MENU, 264.0, 100.0), [3, 2], 12.0, place),
            Look::button(label, color),
            intent,
        );
    }
    if let Some(saved) = state.progress.saved_runs.first() {
        let detail = Some(saved_runs::place(&saved.checkpoint));
        let look = Look::Button { label: "CONTINUE".into(), detail, color: GO };
        page.offer([860.0, 418.0, 380.0, 74.0], look, Intent::OpenSavedRuns);
    }
    page.show([MARGIN, 664.0, 400.0, 20.0], quiet(concat!("v", env!("CARGO_PKG_VERSION"))));

    let card = captioned(&mut page, [860.0, 506.0, 380.0, 178.0], "YOUR NAME AND SHIP", ACCENT);
    let (content, class) = (state.content(), state.chosen_ship());
    offer_field(&mut page, strip(inset(card, 100.0, 0.0), 0.0, 42.0), state, Field::Name);
    let ship = Look::button(heading(&content[class].name), ACCENT);
    let change = Intent::OpenHangar { launches: false };
    page.offer(strip(inset(card, 100.0, 0.0), 60.0, 44.0), ship, change);
    let portrait = Look::Portrait { content, class, color: ACCENT };
    page.show([card.x, card.y + 12.0, 76.0, 76.0], portrait);
    page
}
