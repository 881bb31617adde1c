//! Names over the teammates in view, and pointers at the edge to what matters beyond it.

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_protocol::state::{Life, Ship};

use super::signs::{self, Landmark};
use super::space::{Space, Spot};
use super::{freeze_marks, trim};
use crate::camera::Camera;
use crate::effects::Effects;
use crate::paint::{Label, Painter, Stroke, Tint, palette};
use crate::room::Room;

/// Beside a ringed sign, since a bare arrowhead would pass for an enemy.
const ARROWHEAD: [[f32; 2]; 3] = [[12.5, -6.5], [19.0, 0.0], [12.5, 6.5]];
const RING_RADIUS: f32 = 11.0;
const TEXT_HEIGHT: f32 = 14.0;
/// More would bury the fight in words.
const MOST_CAPTIONS: usize = 10;
const MOST_ENEMIES: usize = 8;
const MOST_BOXES: usize = 3;

struct Pointers<'a, 'b> {
    painter: &'a mut Painter<'b>,
    world: &'a Camera,
    space: Space,
    /// Written last, so that the shapes before them make one mesh.
    captions: Vec<(Vec2, Label)>,
}

/// The most pressing are placed first: whoever froze the room, wrecks, bosses, and then the rest.
pub fn draw(painter: &mut Painter, space: Space, room: &Room, effects: &Effects, world: &Camera) {
    let mut pointers = Pointers { painter, world, space, captions: Vec::new() };
    let culprit = freeze_marks::latest(effects);
    if let Some((id, source, fade)) = culprit
        && let Some(ship) = room.scene.ship(id)
    {
        let words = format!("{} · {}", room.name_of(id), freeze_marks::words_for(source));
        let label = Label::new(
            words,
            TEXT_HEIGHT + 2.0,
            palette::seat(id).toward(Color::WHITE, fade.strength()),
        );
        let spot = pointers.mark_ship(ship, Some(label));
        freeze_marks::draw(&mut pointers.painter.pen, spot, palette::seat(id), fade);
    }

    let others = room.scene.ships.iter().filter(|ship| culprit.is_none_or(|it| it.0 != ship.id));
    let (flying, down): (Vec<_>, Vec<_>) = others.partition(|ship| ship.vitals.is_flying());
    for ship in down {
        pointers.mark_ship(ship, caption_for(ship, room));
    }
    for enemy in Landmark::enemies(room).take(MOST_ENEMIES) {
        pointers.mark_landmark(&enemy);
    }
    for ship in flying {
        pointers.mark_ship(ship, caption_for(ship, room));
    }
    let mut boxes: Vec<_> = Landmark::boxes(room).collect();
    boxes.sort_by_key(|landmark| landmark.position.distance(world.centre()) as u32);
    boxes.iter().take(MOST_BOXES).for_each(|landmark| pointers.mark_landmark(landmark));

    let Pointers { painter, captions, .. } = pointers;
    captions.into_iter().for_each(|(at, label)| painter.write(at, label));
}

/// The ship in the middle of the screen needs none.
fn caption_for(ship: &Ship, room: &Room) -> Option<Label> {
    let name = room.name_of(ship.id);
    let (words, opacity) = match ship.vitals.life {
        _ if ship.id == room.viewed_id() => return None,
        _ if ship.id == room.own_id => ("Your wreck".to_owned(), 1.0),
        Life::Wrecked { .. } => (format!("Revive {name}"), 1.0),
        Life::Flying | Life::Defying { .. } => (name.to_owned(), 0.85),
    };
    Some(Label::new(words, TEXT_HEIGHT, palette::seat(ship.id).faded(opacity)))
}

impl Pointers<'_, '_> {
    fn mark_ship(&mut self, ship: &Ship, caption: Option<Label>) -> Spot {
        let spot = self.spot_for(ship.flight.position);
        let rim = if ship.vitals.is_flying() { palette::seat(ship.id) } else { palette::DANGER };
        let is_pointed_at = self.point(spot, rim);
        if is_pointed_at {
            signs::draw_ship(&mut self.painter.pen, ship, spot.position(), 5.5, Vec2::NEG_Y);
        }
        if let Some(caption) = caption.filter(|_| is_pointed_at || matches!(spot, Spot::InView(_)))
        {
            self.caption(spot, caption);
        }
        spot
    }

    fn mark_landmark(&mut self, landmark: &Landmark) {
        let spot = self.spot_for(landmark.position);
        if self.point(spot, landmark.color) {
            landmark.draw(&mut self.painter.pen, spot.position(), 6.0);
            self.caption(spot, trim::title(landmark.word, 12.0, landmark.color));
        }
    }

    fn spot_for(&self, point: Vec2) -> Spot {
        self.space.spot_for(self.painter.camera.point_at(self.world.pixel_of(point)))
    }

    /// Draws an empty pointer, if one is needed and has room.
    fn point(&mut self, spot: Spot, color: Color) -> bool {
        let Spot::AtEdge { position, bearing } = spot else { return false };
        let (pen, has_room) = (&mut self.painter.pen, self.space.claim_sign(position));
        if has_room {
            pen.disc(position, RING_RADIUS, palette::PANEL);
            pen.circle(position, RING_RADIUS, Stroke::plain(color.faded(0.8), 1.3));
            let arrowhead = ARROWHEAD.map(|corner| position + bearing.rotate(corner.into()));
            pen.path(&arrowhead, Stroke::glowing(color, 2.4));
        }
        has_room
    }

    fn caption(&mut self, spot: Spot, label: Label) {
        let size = Vec2::new(label.width() + 4.0, TEXT_HEIGHT + 2.0);
        if self.captions.len() < MOST_CAPTIONS
            && let Some(at) = self.space.claim_caption(spot, size)
        {
            self.captions.push((at, label));
        }
    }
}
