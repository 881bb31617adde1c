//! The choice of ship.

use ggez::graphics::{Color, Rect};
use hitstop_protocol::ShipClass;
use hitstop_sim::content::ShipSpec;

use super::MenuPage;
use super::parts::{FOOT, MARGIN, headed, inset, offer_back, offer_dial, strip};
use crate::menu::settings::Dial;
use crate::menu::state::{Intent, MenuState};
use crate::menu::widgets::{ACCENT, GO, Look, Words};
use crate::paint::{heading, palette};

pub const SHIPS_SHOWN: usize = 4;
const CARD: Rect = Rect::new(MARGIN, 116.0, 275.0, 492.0);
const CARD_PITCH: f32 = 295.0;

type Stat = (&'static str, Color, fn(&ShipSpec) -> f32);
const STATS: [Stat; 6] = [
    ("Hull", palette::HULL, |ship| ship.hp),
    ("Shield", palette::SHIELD, |ship| ship.shield),
    ("Armour", palette::CRATE, |ship| ship.armor),
    ("Speed", palette::BOOST, |ship| ship.flight.top_speed),
    ("Turning", palette::WARP, |ship| ship.flight.turn),
    ("Ram", palette::HAZARD_RIM, |ship| ship.ram.multiplier),
];

pub fn page(state: &MenuState, launches: bool) -> MenuPage {
    let mut page = headed("CHOOSE YOUR SHIP");
    let count = state.content().ships.len();
    for (column, index) in (state.first_ship_shown..count).take(SHIPS_SHOWN).enumerate() {
        let area = Rect { x: CARD.x + CARD_PITCH * column as f32, ..CARD };
        offer_card(&mut page, area, state, ShipClass(index as u8));
    }
    if count > SHIPS_SHOWN {
        page.offer(
            [980.0, 50.0, 240.0, 44.0],
            Look::button("MORE SHIPS", ACCENT),
            Intent::MoreShips,
        );
    }
    offer_back(&mut page);
    page.first_focus = Some(Intent::ChooseShip(ShipClass(state.first_ship_shown as u8)));
    if launches {
        offer_dial(&mut page, inset(FOOT, 295.0, 295.0), state, "Bot wingmen", Dial::Wingmen);
        page.offer(inset(FOOT, 885.0, 0.0), Look::button("LAUNCH", GO), Intent::Launch);
        page.first_focus = Some(Intent::Launch);
    } else if page.area_of(Intent::ChooseShip(state.chosen_ship())).is_some() {
        page.first_focus = Some(Intent::ChooseShip(state.chosen_ship()));
    }
    page
}

fn offer_card(page: &mut MenuPage, area: Rect, state: &MenuState, class: ShipClass) {
    let (content, is_chosen) = (state.content(), state.chosen_ship() == class);
    let (spec, color) = (&content[class], if is_chosen { GO } else { ACCENT });
    page.offer(area, Look::Card { color, is_chosen }, Intent::ChooseShip(class));

    let inside = inset(area, 22.0, 22.0);
    if is_chosen {
        page.show(strip(inside, 12.0, 15.0), Look::Heading(Words::right("CHOSEN", GO)));
    }
    page.show(
        strip(inside, 36.0, 112.0),
        Look::Portrait { content: content.clone(), class, color },
    );
    page.show(
        strip(inside, 174.0, 30.0),
        Look::Heading(Words::centred(heading(&spec.name), color)),
    );
    let blurb = Words::centred(&spec.blurb, palette::TEXT);
    page.show(strip(inside, 208.0, 82.0), Look::Text(blurb, 16.0));

    for (row, (name, color, of)) in STATS.into_iter().enumerate() {
        let line = strip(inside, 296.0 + 23.0 * row as f32, 20.0);
        let best = content.ships.iter().map(of).fold(f32::MIN_POSITIVE, f32::max);
        page.show(line, Look::Text(Words::left(name, palette::QUIET_TEXT), 15.0));
        let gauge = Look::Gauge { share: of(spec) / best, color };
        page.show(strip(inset(line, 68.0, 38.0), 7.0, 6.0), gauge);
        let figure = ((of(spec) * 10.0).round() / 10.0).to_string();
        page.show(line, Look::Text(Words::right(figure, palette::TEXT), 15.0));
    }
    let weapons = heading(&spec.weapons.join(", "));
    let arms = Words::centred(format!("{weapons} · {} weapon slots", spec.weapon_slots), color);
    page.show(strip(inside, 450.0, 20.0), Look::Text(arms, 15.0));
}
