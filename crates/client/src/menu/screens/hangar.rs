//! The choice of ship.

use ggez::graphics::{Color, Rect};
use hitstop_progress::Unlock;
use hitstop_protocol::ShipClass;
use hitstop_sim::content::ShipSpec;

use super::parts::{FOOT, MARGIN, headed, inset, offer_back, strip};
use super::{MenuPage, challenges, options};
use crate::menu::settings::OptionDial;
use crate::menu::state::{Intent, MenuState};
use crate::menu::widgets::{ACCENT, CAUTION, GO, Look, Words};
use crate::paint::{Tint, heading, palette};

pub const SHIPS_SHOWN: usize = 6;
const COLUMNS: usize = 3;
const CARD: Rect = Rect::new(MARGIN, 108.0, 378.0, 250.0);
const CARD_PITCH: [f32; 2] = [391.0, 260.0];

type Stat = (&'static str, Color, fn(&ShipSpec) -> f32);
const STATS: [Stat; 6] = [
    ("Hull", palette::HULL, |ship| ship.hp),
    ("Shield", palette::SHIELD, |ship| ship.shield),
    ("Armour", palette::CRATE, |ship| ship.armor),
    ("Speed", palette::BOOST, |ship| ship.flight.top_speed),
    ("Turning", palette::WARP, |ship| ship.flight.turn),
    ("Ram", palette::DANGER, |ship| ship.ram.multiplier),
];

pub fn page(state: &MenuState, launches: bool) -> MenuPage {
    let mut page = headed("CHOOSE YOUR SHIP");
    let count = state.content().ships.len();
    for (place, index) in (state.first_ship_shown..count).take(SHIPS_SHOWN).enumerate() {
        let (column, row) = ((place % COLUMNS) as f32, (place / COLUMNS) as f32);
        let area =
            Rect { x: CARD.x + CARD_PITCH[0] * column, y: CARD.y + CARD_PITCH[1] * row, ..CARD };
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
        options::offer_dial(&mut page, inset(FOOT, 200.0, 600.0), state, OptionDial::Wingmen);
        page.offer(inset(FOOT, 580.0, 295.0), Look::button("OPTIONS", ACCENT), Intent::OpenOptions);
        if count <= SHIPS_SHOWN {
            options::show_summary(&mut page, state.options());
        }
        page.offer(inset(FOOT, 885.0, 0.0), Look::button("LAUNCH", GO), Intent::Launch);
        page.first_focus = Some(Intent::Launch);
    } else if page.area_of(Intent::ChooseShip(state.chosen_ship())).is_some() {
        page.first_focus = Some(Intent::ChooseShip(state.chosen_ship()));
    }
    page
}

fn offer_card(page: &mut MenuPage, area: Rect, state: &MenuState, class: ShipClass) {
    let (content, is_chosen) = (state.content(), state.chosen_ship() == class);
    let spec = &content[class];
    let lock = state.profile().lock_on(Unlock::Ship(&spec.name));
    let color = match lock {
        _ if is_chosen => GO,
        Some(_) => palette::QUIET_TEXT,
        None => ACCENT,
    };
    page.offer(area, Look::Card { color, is_chosen }, Intent::ChooseShip(class));

    let (inside, beside) = (inset(area, 16.0, 16.0), inset(area, 112.0, 16.0));
    if is_chosen {
        page.show(strip(inside, 14.0, 14.0), Look::Heading(Words::right("CHOSEN", GO)));
    } else if lock.is_some() {
        page.show(strip(inside, 14.0, 14.0), Look::Heading(Words::right("LOCKED", CAUTION)));
    }
    page.show(
        strip(inset(area, 16.0, 278.0), 16.0, 66.0),
        Look::Portrait { content: content.clone(), class, color },
    );
    page.show(
        strip(inset(beside, 0.0, 70.0), 12.0, 24.0),
        Look::Heading(Words::left(heading(&spec.name), color)),
    );
    page.show(strip(beside, 40.0, 38.0), Look::Text(Words::left(&spec.blurb, palette::TEXT), 14.0));
    if let Some(challenge) = lock {
        let done = challenge.progress(state.profile().runs());
        return challenges::show(
            page,
            strip(inside, 136.0, challenges::HEIGHT),
            challenge,
            Some(done),
        );
    }
    let ability = spec.ability.as_ref().map(|it| (&it.name, &it.blurb, palette::WARP));
    let passive = spec.passive.as_ref().map(|it| (&it.name, &it.blurb, palette::QUIET_TEXT));
    for (row, (name, blurb, color)) in ability.into_iter().chain(passive).enumerate() {
        let words =
            Words::left(format!("{}: {blurb}", heading(name)), color.toward(palette::TEXT, 0.4));
        page.show(strip(inside, 168.0 + 38.0 * row as f32, 38.0), Look::Text(words, 14.0));
    }

    for (place, (name, color, of)) in STATS.into_iter().enumerate() {
        let half = if place < 3 { inset(inside, 0.0, 182.0) } else { inset(inside, 182.0, 0.0) };
        let line = strip(half, 102.0 + 20.0 * (place % 3) as f32, 20.0);
        let best = content.ships.iter().map(of).fold(f32::MIN_POSITIVE, f32::max);
        page.show(line, Look::Text(Words::left(name, palette::QUIET_TEXT), 15.0));
        let gauge = Look::Gauge { share: of(spec) / best, color };
        page.show(strip(inset(line, 62.0, 34.0), 7.0, 6.0), gauge);
        let figure = ((of(spec) * 10.0).round() / 10.0).to_string();
        page.show(line, Look::Text(Words::right(figure, palette::TEXT), 15.0));
    }
    let weapons = heading(&spec.weapons.join(", "));
    let arms = Words::left(format!("{weapons} · {} weapon slots", spec.weapon_slots), color);
    page.show(strip(beside, 78.0, 20.0), Look::Text(arms, 14.0));
}
