//! The player's ship as it is now, in the numbers that the sim uses.

use ggez::graphics::Rect;
use hitstop_protocol::state::{Bonus, Choice, Ship};
use strum::VariantArray;

use super::parts::{
    MARGIN, badge, captioned, cell, headed, inset, line, offer_back, quiet, show_figure, strip,
};
use super::{MenuPage, options};
use crate::menu::state::RoomView;
use crate::menu::widgets::{ACCENT, Look, STOP, Words};
use crate::paint::{heading, palette};
use crate::render::hud::icons;
use crate::view::card::{Card, bonus_words, number};

const CARDS: Rect = Rect::new(342.0, 116.0, 878.0, 492.0);

/// Its caption, the rows that it usually needs, and which cards it lists.
type CardList = (String, usize, fn(&Choice) -> bool);

pub fn page(room: &RoomView) -> MenuPage {
    let mut page = headed("BUILD");
    offer_back(&mut page);
    options::show_summary(&mut page, room.options);
    let Some(ship) = &room.ship else { return page };
    show_ship(&mut page, room, ship);
    let (build, content) = (&ship.build, &room.content);
    let slots =
        content.levelling.open_slots(content[build.class].weapon_slots, build.picks.levels_offered);
    let columns: [CardList; 3] = [
        (format!("WEAPONS {}/{slots}", build.weapons.len()), 5, |it| {
            matches!(it, Choice::Weapon(_))
        }),
        (
            format!("ARTIFACTS {}/{}", build.artifacts.len(), content.artifact_rules.slots),
            5,
            |it| matches!(it, Choice::Artifact(_)),
        ),
        ("UPGRADES".to_owned(), 7, |it| matches!(it, Choice::Upgrade(_))),
    ];
    for (column, (caption, usual_rows, is_listed)) in columns.into_iter().enumerate() {
        let inside = captioned(&mut page, cell(CARDS, [3, 1], 12.0, column), &caption, ACCENT);
        let held: Vec<_> = build.held().filter(is_listed).collect();
        if held.is_empty() {
            page.show(inside, quiet("None yet."));
        }
        for (row, &choice) in held.iter().enumerate() {
            let area = cell(
                Rect { h: inside.h + 14.0, ..inside },
                [1, held.len().max(usual_rows)],
                2.0,
                row,
            );
            show_card(&mut page, area, &Card::held(choice, build, content), room);
        }
    }
    page
}

fn show_card(page: &mut MenuPage, area: Rect, card: &Card, room: &RoomView) {
    let (top, color) = (strip(area, 0.0, 20.0), icons::color_of(card.choice, &room.content));
    page.show(badge(top, 0.0, 18.0), Look::Icon(room.content.clone(), card.choice));
    page.show(
        strip(inset(top, 28.0, 36.0), 1.0, 17.0),
        Look::Heading(Words::left(heading(&card.name), color)),
    );
    line(
        page,
        top,
        Words::right(format!("{}/{}", card.held_level, card.top_level), palette::TEXT),
        14.0,
    );
    let paragraphs = [
        Some(Words::left(card.gains.join(" · "), palette::TEXT)),
        card.cost.as_ref().map(|cost| Words::left(format!("Cost: {cost}"), STOP)),
        card.recipe.as_ref().map(|recipe| Words::left(recipe, palette::QUIET_TEXT)),
    ];
    let paragraphs = Look::Paragraphs(paragraphs.into_iter().flatten().collect(), 14.0);
    page.show(strip(area, 22.0, area.h - 22.0), paragraphs);
}

fn show_ship(page: &mut MenuPage, room: &RoomView, Ship { build, vitals, .. }: &Ship) {
    let (content, spec) = (&room.content, &room.content[build.class]);
    let inside = captioned(page, [MARGIN, 116.0, 270.0, 492.0], &heading(&spec.name), ACCENT);
    let (bonuses, picks, rules) = (&build.bonuses, &build.picks, &content.levelling);
    let seconds = |base: f32, rate| format!("{} s", number(base / bonuses.factor(rate)));
    let own = [
        ("Hull", format!("{:.0} / {:.0}", vitals.hp.ceil(), build.hp_max.ceil())),
        ("Shield", format!("{:.0} / {:.0}", vitals.shield.ceil(), build.shield_max.ceil())),
        ("Armour", format!("{}%", number(build.armor))),
        ("Top speed", number(spec.flight.top_speed * bonuses.factor(Bonus::Speed))),
        ("Boost every", seconds(spec.boost.cooldown, Bonus::BoostRate)),
        ("Ability every", seconds(spec.ability_cooldown(&content.abilities), Bonus::AbilityRate)),
        ("Death Defiance", vitals.defiance_tokens.to_string()),
        ("Rerolls", rules.rerolls_left(picks).to_string()),
        ("Banishes", rules.banishes_left(picks).to_string()),
    ];
    let shown_above = [Bonus::Speed, Bonus::BoostRate, Bonus::AbilityRate];
    let changed =
        Bonus::VARIANTS.iter().filter(|&it| bonuses[*it] != 0.0 && !shown_above.contains(it));
    let changed = changed.map(|&bonus| {
        let (word, scale, unit) = bonus_words(bonus);
        let amount = if bonus.is_share() { bonuses.factor(bonus) } else { bonuses[bonus] };
        (word, format!("{}{unit}", number(scale * amount)))
    });
    for (row, (label, figure)) in own.into_iter().chain(changed).enumerate() {
        show_figure(
            page,
            strip(inside, 22.5 * row as f32 - 4.0, 22.0),
            label,
            figure,
            palette::TEXT,
        );
    }
}
