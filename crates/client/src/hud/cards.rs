//! The cards of a pick. They lie along the bottom, where they leave the fight in view.

use ggez::graphics::{Color, Rect};
use glam::Vec2;
use hitstop_protocol::state::Choice;

use crate::camera::Camera;
use crate::offer::{Card, Offer};
use crate::paint::{Label, Painter, Stroke, Tint, heading, palette};

const SIZE: Vec2 = Vec2::new(340.0, 112.0);
const GAP: f32 = 14.0;
/// From the bottom of the window to that of the cards.
const LIFT: f32 = 38.0;
const PADDING: f32 = 12.0;
const KEY_SIZE: f32 = 36.0;
const BLURB_LINES: usize = 3;

/// The index of the card under `pixel`.
pub fn card_at(offer: &Offer, hud: &Camera, pixel: Vec2) -> Option<u8> {
    let point = hud.point_at(pixel);
    (0..)
        .zip(places(offer.cards.len(), hud))
        .find(|(_, place)| place.contains(point))
        .map(|it| it.0)
}

pub fn draw(painter: &mut Painter, offer: &Offer, cursor: Option<Vec2>) {
    let hud = painter.camera;
    let hovered = cursor.and_then(|pixel| card_at(offer, &hud, pixel));
    for ((index, card), place) in (0..).zip(&offer.cards).zip(places(offer.cards.len(), &hud)) {
        draw_card(painter, card, place.point().into(), index + 1, hovered == Some(index));
    }

    let mut prompt = "CHOOSE ONE: press its number, or click".to_owned();
    if offer.queued > 0 {
        prompt += &format!("  ·  {} more to come", offer.queued);
    }
    let at = Vec2::new(hud.centre().x, hud.size().y - LIFT - SIZE.y - 17.0);
    painter.write_on_panel(at, Label::new(prompt, 16.0, palette::TEXT));
}

fn places(count: usize, hud: &Camera) -> impl Iterator<Item = Rect> {
    let left = hud.centre().x - (count as f32 * (SIZE.x + GAP) - GAP) / 2.0;
    let top = hud.size().y - LIFT - SIZE.y;
    (0..count)
        .map(move |index| Rect::new(left + index as f32 * (SIZE.x + GAP), top, SIZE.x, SIZE.y))
}

fn draw_card(painter: &mut Painter, card: &Card, top_left: Vec2, key: u8, is_hovered: bool) {
    let (kind, color) = kind_of(card.choice);
    let ground = palette::SOLID_PANEL.toward(color, if is_hovered { 0.2 } else { 0.05 });
    let rim = Stroke::glowing(color, if is_hovered { 3.0 } else { 1.6 });
    painter.pen.panel(top_left, SIZE, ground, rim);

    let inside = top_left + PADDING;
    painter.pen.rectangle(inside, Vec2::splat(KEY_SIZE), palette::SPACE.toward(color, 0.3));
    painter.write(inside + KEY_SIZE / 2.0, Label::new(key.to_string(), 28.0, palette::TEXT));

    let (width, indent) = (SIZE.x - 2.0 * PADDING, KEY_SIZE + 10.0);
    let name = Label::new(heading(&card.name), 22.0, palette::TEXT).cut_to(width - indent);
    painter.write(inside + Vec2::new(indent, 9.0), name.flush_left());
    painter.write(inside + Vec2::new(indent, 29.0), Label::new(kind, 15.0, color).flush_left());
    let level = match u16::from(card.held_level) {
        0 => Label::new("NEW", 15.0, palette::BOOST),
        held => Label::new(format!("LEVEL {held} → {}", held + 1), 15.0, palette::TEXT),
    };
    painter.write(inside + Vec2::new(width, 29.0), level.flush_right());

    let blurb = Label::new(&card.blurb, 17.0, palette::TEXT.faded(0.9)).flush_left();
    for (row, line) in blurb.lines(width, BLURB_LINES).enumerate() {
        painter.write(inside + Vec2::Y * (51.0 + 17.0 * row as f32), line);
    }
}

fn kind_of(choice: Choice) -> (&'static str, Color) {
    match choice {
        Choice::Weapon(_) => ("WEAPON", palette::WEAPON),
        Choice::Artifact(_) => ("ARTIFACT", palette::ARTIFACT),
        Choice::Upgrade(_) => ("UPGRADE", palette::HULL),
    }
}

#[cfg(test)]
mod tests {
    use hitstop_protocol::WeaponKind;

    use super::*;

    #[test]
    fn a_click_finds_its_card_in_a_window_of_any_size() {
        let card = |kind| Card {
            choice: Choice::Weapon(WeaponKind(kind)),
            name: String::new(),
            blurb: String::new(),
            held_level: 0,
        };
        let offer = Offer { cards: [0, 1, 2].map(card).into(), queued: 0 };
        let table =
            [(0.25, 0.87, Some(0)), (0.5, 0.87, Some(1)), (0.75, 0.87, Some(2)), (0.5, 0.5, None)];
        for window in [Vec2::new(1280.0, 720.0), Vec2::new(3840.0, 2160.0)] {
            for (x, y, index) in table {
                assert_eq!(
                    card_at(&offer, &Camera::on_hud(window), window * Vec2::new(x, y)),
                    index
                );
            }
        }
    }
}
