//! The cards of a pick or a vote. They lie along the bottom, and the fight shows through them.

use std::cmp::Ordering;

use glam::Vec2;
use hitstop_protocol::state::{Choice, Occasion};

use super::area::Area;
use super::banners::keys;
use super::layout::Layout;
use super::trim::{self, KeyCap, small_print, title};
use super::{HudPlayer, Prompts, icons};
use crate::paint::{Camera, Label, Painter, Stroke, Tint, heading, palette};
use crate::view::card::Card;
use crate::view::offer::Offer;
use crate::view::room::RoomScene;

const SIZE: Vec2 = Vec2::new(212.0, 158.0);
const GAP: f32 = 10.0;
const PADDING: f32 = 10.0;
/// How far the text beside the icon is indented.
const INDENT: f32 = 50.0;
const TEXT_TOP: f32 = 58.0;
const LINE_PITCH: f32 = 14.8;
const LINES: usize = 7;
/// Of a card's ground, while the fight goes on behind it.
const LIVE_OPACITY: f32 = 0.72;

/// The index of the card under `pixel`.
pub fn card_at(offer: &Offer, hud: &Camera, pixel: Vec2) -> Option<u8> {
    let mut places = (0..).zip(places(Layout::of(hud.size()).cards, offer));
    places.find(|(_, place)| place.contains(hud.point_at(pixel))).map(|(index, _)| index)
}

pub fn draw(
    painter: &mut Painter,
    area: Area,
    offer: &Offer,
    room: &RoomScene,
    player: &HudPlayer,
) {
    let chosen = player.cursor.and_then(|pixel| card_at(offer, &painter.camera, pixel));
    let cards = offer.cards.iter().zip(places(area, offer)).zip(&player.prompts.picks);
    for (index, ((card, place), binding)) in (0..).zip(cards) {
        draw_card(painter, place, card, room, chosen == Some(index));
        if let Some(key) = KeyCap::new(binding) {
            let centre = place.at(SIZE.x - key.width() / 2.0 - 6.0, -1.0);
            key.draw(painter, centre, icons::color_of(card.choice, &room.content));
        }
    }
    let color = if room.is_banishing { palette::DANGER } else { palette::TEXT };
    let line = Label::new(other_answers(offer, player.prompts), 14.0, palette::QUIET_TEXT);
    let line = line.led_by(&format!("{}   ", question(offer, room).to_uppercase()), color);
    trim::write_on_strip(painter, area.middle(9.0), line.cut_to(area.size.x - 24.0), 1.0);
}

fn question(offer: &Offer, room: &RoomScene) -> String {
    let what = match offer.occasion {
        _ if room.is_banishing => return "banish which card?".to_owned(),
        None => {
            let seconds =
                room.scene.run.vote.map_or(0.0, |vote| room.seconds_to(vote.until).max(0.0));
            return if room.is_paused {
                "where next?".to_owned()
            } else {
                format!("vote: where next? {seconds:.0}")
            };
        }
        Some(Occasion::LevelUp) => "level up",
        Some(Occasion::WeaponBox) => "weapon box",
        Some(Occasion::ArtifactBox) => "artifact box",
    };
    match offer.queued {
        0 => what.to_owned(),
        queued => format!("{what} · {queued} more"),
    }
}

fn other_answers(offer: &Offer, prompts: &Prompts) -> String {
    let (reroll, banish) =
        (format!("reroll {}", offer.rerolls), format!("banish {}", offer.banishes));
    let answers = keys([
        (&prompts.reroll, &reroll),
        (&prompts.banish, &banish),
        (&prompts.skip, "skip and repair"),
    ]);
    match offer.occasion {
        None => String::new(),
        Some(_) if answers.is_empty() => keys([(&prompts.menu, "reroll, banish or skip")]),
        Some(_) => answers,
    }
}

fn places(area: Area, offer: &Offer) -> impl Iterator<Item = Area> {
    let (count, pitch) = (offer.cards.len(), SIZE.x + GAP);
    let left = (area.size.x + GAP - count as f32 * pitch) / 2.0;
    (0..count).map(move |index| {
        area.part(left + index as f32 * pitch, area.size.y - SIZE.y, SIZE.x, SIZE.y)
    })
}

fn draw_card(painter: &mut Painter, place: Area, card: &Card, room: &RoomScene, is_chosen: bool) {
    let (pen, color) = (&mut painter.pen, icons::color_of(card.choice, &room.content));
    let is_new_fusion = card.held_level == 0 && card.is_fusion(&room.content);
    let rim = if room.is_banishing { palette::DANGER } else { color };
    let (tint, rim) = match (is_chosen, is_new_fusion) {
        (true, _) => (0.18, Stroke::glowing(rim.toward(palette::TEXT, 0.5), 2.6)),
        (_, true) => (0.1, Stroke::glowing(rim, 2.2)),
        _ => (0.04, Stroke::plain(rim.faded(0.8), 1.4)),
    };
    let opacity = if room.is_paused { 1.0 } else { LIVE_OPACITY };
    trim::plate(pen, place, palette::SPACE.toward(color, tint).faded(opacity), rim);
    icons::draw(pen, card.choice, &room.content, place.at(26.0, 27.0), 15.0, color);

    let width = SIZE.x - INDENT - PADDING;
    trim::pips(pen, place.part(INDENT, 44.0, width, 3.0), card.top_level.into(), |pip| {
        match pip.cmp(&card.held_level.into()) {
            Ordering::Less => color,
            Ordering::Equal => palette::BOOST,
            Ordering::Greater => trim::UNLIT,
        }
    });
    let name = title(heading(&card.name), 15.0, palette::TEXT).cut_to(width + 6.0);
    painter.write(place.at(INDENT, 19.0), name.flush_left());
    let level = match (card.choice, u16::from(card.held_level)) {
        (Choice::Sector(kind), _) => {
            let votes =
                room.scene.ships.iter().filter(|it| it.build.picks.vote == Some(kind)).count();
            if votes > 0 { format!("votes: {votes}") } else { String::new() }
        }
        _ if is_new_fusion => "fusion".to_owned(),
        (_, 0) => "new".to_owned(),
        (_, held) => format!("lv {}", held + 1),
    };
    let level = small_print(level, palette::BOOST);
    let kind = small_print(&card.kind, color).cut_to(width - level.width() - 2.0);
    painter.write(place.at(INDENT, 35.0), kind.flush_left());
    painter.write(place.at(INDENT + width, 35.0), level.flush_right());
    write_lines(painter, place, card);
}

/// When they do not all fit, the blurb gives way first.
fn write_lines(painter: &mut Painter, place: Area, card: &Card) {
    let wrapped = |text: &String, color, lines| {
        Label::new(text, 13.0, color).flush_left().wrapped(
            SIZE.x - 2.0 * PADDING,
            lines,
            LINE_PITCH,
        )
    };
    let last = (card
        .cost
        .as_ref()
        .map(|it| wrapped(&format!("Cost: {it}"), palette::DANGER.toward(palette::TEXT, 0.25), 2)))
    .or(card.recipe.as_ref().map(|it| wrapped(it, palette::STAR_POWER, 2)));
    let gains = card.gains.iter().take(3).map(|it| wrapped(it, palette::TEXT, 1));
    let figures: Vec<_> = gains.chain(last).collect();
    let room_left = LINES - figures.iter().map(Label::line_count).sum::<usize>();
    let mut top = TEXT_TOP;
    for label in [wrapped(&card.blurb, palette::QUIET_TEXT.toward(palette::TEXT, 0.4), room_left)]
        .into_iter()
        .chain(figures)
    {
        let height = label.line_count() as f32 * LINE_PITCH;
        painter.write(place.at(PADDING, top), label);
        top += height;
    }
}

#[cfg(test)]
mod tests {
    use hitstop_protocol::WeaponKind;
    use hitstop_protocol::state::Build;
    use hitstop_sim::Content;

    use super::*;

    #[test]
    fn a_click_finds_its_card_in_a_window_of_any_size() {
        let content = Content::built_in();
        let card = |kind| Card::of(Choice::Weapon(WeaponKind(kind)), &Build::default(), &content);
        let offer = Offer { cards: [0, 1, 2].map(card).into(), ..Offer::default() };
        let table =
            [(0.33, 0.87, Some(0)), (0.5, 0.87, Some(1)), (0.67, 0.87, Some(2)), (0.5, 0.5, None)];
        for window in [Vec2::new(1280.0, 720.0), Vec2::new(3840.0, 2160.0)] {
            for (x, y, index) in table {
                let pixel = window * Vec2::new(x, y);
                assert_eq!(card_at(&offer, &Camera::on_hud(window, 1.0), pixel), index);
            }
        }
    }
}
