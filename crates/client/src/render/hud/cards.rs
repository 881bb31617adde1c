//! The cards of a pick. They lie along the bottom, where they leave the fight in view.

use std::cmp::Ordering;

use glam::Vec2;
use hitstop_protocol::state::Choice;
use hitstop_sim::Content;

use super::area::Area;
use super::layout::Layout;
use super::trim::{self, KeyCap, small_print, title};
use super::{HudPlayer, icons};
use crate::paint::{Camera, Label, Painter, Stroke, Tint, heading, palette};
use crate::view::offer::{Card, Offer};

const SIZE: Vec2 = Vec2::new(212.0, 128.0);
const GAP: f32 = 10.0;
const PADDING: f32 = 11.0;
/// How far the text beside the icon is indented.
const INDENT: f32 = 54.0;
const BLURB_LINES: usize = 4;

/// The index of the card under `pixel`.
pub fn card_at(offer: &Offer, hud: &Camera, pixel: Vec2) -> Option<u8> {
    let mut places = (0..).zip(places(Layout::of(hud.size()).cards, offer));
    places.find(|(_, place)| place.contains(hud.point_at(pixel))).map(|(index, _)| index)
}

pub fn draw(
    painter: &mut Painter,
    area: Area,
    offer: &Offer,
    content: &Content,
    player: &HudPlayer,
) {
    let chosen = player.cursor.and_then(|pixel| card_at(offer, &painter.camera, pixel));
    let cards = offer.cards.iter().zip(places(area, offer)).zip(&player.prompts.picks);
    for (index, ((card, place), binding)) in (0..).zip(cards) {
        draw_card(painter, place, card, content, chosen == Some(index));
        if let Some(key) = KeyCap::new(binding) {
            key.draw(painter, place.middle(-1.0), icons::color_of(card.choice));
        }
    }
    let prompt = match offer.queued {
        0 => "choose one".to_owned(),
        queued => format!("choose one · {queued} more to come"),
    };
    trim::write_on_strip(painter, area.middle(9.0), title(prompt, 15.0, palette::TEXT), 1.0);
}

fn places(area: Area, offer: &Offer) -> impl Iterator<Item = Area> {
    let (count, pitch) = (offer.cards.len(), SIZE.x + GAP);
    let left = (area.size.x + GAP - count as f32 * pitch) / 2.0;
    (0..count).map(move |index| {
        area.part(left + index as f32 * pitch, area.size.y - SIZE.y, SIZE.x, SIZE.y)
    })
}

fn draw_card(painter: &mut Painter, place: Area, card: &Card, content: &Content, is_chosen: bool) {
    let (pen, color) = (&mut painter.pen, icons::color_of(card.choice));
    let (tint, rim) = if is_chosen {
        (0.18, Stroke::glowing(color.toward(palette::TEXT, 0.5), 2.6))
    } else {
        (0.04, Stroke::plain(color.faded(0.8), 1.4))
    };
    trim::plate(pen, place, palette::SPACE.toward(color, tint), rim);
    icons::draw(pen, card.choice, content, place.at(28.0, 34.0), 17.0, color);

    let width = SIZE.x - INDENT - PADDING;
    trim::pips(pen, place.part(INDENT, 52.0, width, 4.0), card.top_level.into(), |pip| {
        match pip.cmp(&card.held_level.into()) {
            Ordering::Less => color,
            Ordering::Equal => palette::BOOST,
            Ordering::Greater => trim::UNLIT,
        }
    });
    let name = title(heading(&card.name), 15.0, palette::TEXT).cut_to(width + 6.0);
    painter.write(place.at(INDENT, 23.0), name.flush_left());
    let kind = match card.choice {
        Choice::Weapon(_) => "weapon",
        Choice::Artifact(_) => "artifact",
        Choice::Upgrade(_) => "upgrade",
    };
    painter.write(place.at(INDENT, 41.0), small_print(kind, color).flush_left());
    let level = match u16::from(card.held_level) {
        0 => "new".to_owned(),
        held => format!("level {}", held + 1),
    };
    painter.write(place.at(INDENT + width, 41.0), small_print(level, palette::BOOST).flush_right());

    let blurb = Label::new(&card.blurb, 14.0, palette::TEXT).flush_left();
    painter
        .write(place.at(PADDING, 71.0), blurb.wrapped(SIZE.x - 2.0 * PADDING, BLURB_LINES, 15.0));
}

#[cfg(test)]
mod tests {
    use hitstop_protocol::WeaponKind;
    use hitstop_protocol::state::Build;

    use super::*;

    #[test]
    fn a_click_finds_its_card_in_a_window_of_any_size() {
        let content = Content::built_in();
        let card = |kind| Card::of(Choice::Weapon(WeaponKind(kind)), &Build::default(), &content);
        let offer = Offer { cards: [0, 1, 2].map(card).into(), queued: 0 };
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
