//! Names over the teammates in view, and pointers at the edge to what matters beyond it.

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_protocol::ShipId;
use hitstop_protocol::state::{Life, Ship};

use super::area::Area;
use super::signs::{self, Landmark};
use super::space::{Space, Spot};
use super::{freeze_marks, trim};
use crate::paint::{Camera, Label, Painter, Stroke, Tint, isolated, palette};
use crate::view::effects::Effects;
use crate::view::room::RoomScene;

/// Beside a ringed sign, since a bare arrowhead would pass for an enemy.
const ARROWHEAD: [[f32; 2]; 3] = [[13.0, -5.5], [20.0, 0.0], [13.0, 5.5]];
const RING_RADIUS: f32 = 11.0;
const TEXT_HEIGHT: f32 = 14.0;
const MAX_NAME_WIDTH: f32 = 105.0;
/// More would bury the fight in words.
const MAX_CAPTIONS: usize = 10;
const MAX_ENEMIES: usize = 8;
const MAX_BOXES: usize = 3;

struct Pointers<'a> {
    painter: &'a mut Painter,
    world: &'a Camera,
    space: Space,
    /// Written last, so that the shapes before them take one draw call.
    captions: Vec<(Vec2, Label)>,
}

/// The most pressing are placed first: whoever froze the room, wrecks, bosses, and then the rest.
pub fn draw(
    painter: &mut Painter,
    space: Space,
    room: &RoomScene,
    effects: &Effects,
    world: &Camera,
) {
    let mut pointers = Pointers { painter, world, space, captions: Vec::new() };
    let distance = |point: Vec2| point.distance(world.centre()) as u32;
    let culprit = freeze_marks::latest(effects);
    if let Some((id, source, fade)) = culprit
        && let Some(ship) = room.scene.ship(id)
    {
        let words =
            format!("{} · {}", isolated(short_name(room, id)), freeze_marks::words_for(source));
        let label = Label::new(
            words,
            TEXT_HEIGHT + 2.0,
            palette::seat(id).toward(Color::WHITE, fade.strength()),
        );
        if let Some(spot) = pointers.mark_ship(ship, Some(label)) {
            freeze_marks::draw(&mut pointers.painter.pen, spot, palette::seat(id), fade);
        }
    }

    let mut others: Vec<_> = room.scene.ships.iter().collect();
    others.retain(|ship| culprit.is_none_or(|(id, ..)| id != ship.id));
    others.sort_by_key(|ship| (ship.id != room.own_id, distance(ship.flight.position)));
    let (flying, down): (Vec<_>, Vec<_>) = others.iter().partition(|it| it.vitals.is_flying());
    for ship in down {
        pointers.mark_ship(ship, caption_for(ship, room));
    }
    for landmark in Landmark::calls(room, effects).chain(Landmark::enemies(room).take(MAX_ENEMIES))
    {
        pointers.mark_landmark(&landmark);
    }
    for ship in flying {
        pointers.mark_ship(ship, caption_for(ship, room));
    }
    // Cards would push these pointers up against the ship.
    let props = Landmark::props(room).filter(|_| room.offer.is_none());
    let mut boxes: Vec<_> = Landmark::boxes(room).chain(props).collect();
    boxes.sort_by_key(|landmark| distance(landmark.position));
    boxes.iter().take(MAX_BOXES).for_each(|landmark| pointers.mark_landmark(landmark));

    let Pointers { painter, captions, .. } = pointers;
    captions.into_iter().for_each(|(at, label)| painter.write(at, label));
}

fn short_name(room: &RoomScene, ship: ShipId) -> String {
    Label::new(room.name_of(ship), TEXT_HEIGHT, palette::TEXT)
        .cut_to(MAX_NAME_WIDTH)
        .text()
        .to_owned()
}

/// The ship in the middle of the screen needs none.
fn caption_for(ship: &Ship, room: &RoomScene) -> Option<Label> {
    let name = short_name(room, ship.id);
    let (words, opacity) = match ship.vitals.life {
        _ if ship.id == room.viewed_id() => return None,
        _ if ship.id == room.own_id => ("Your wreck".to_owned(), 1.0),
        Life::Wrecked { .. } if room.piloted_ship().is_some() => {
            (format!("Revive {}", isolated(name)), 1.0)
        }
        _ => (name, 0.9),
    };
    Some(Label::new(words, TEXT_HEIGHT, palette::seat(ship.id).faded(opacity)))
}

impl Pointers<'_> {
    fn mark_ship(&mut self, ship: &Ship, caption: Option<Label>) -> Option<Spot> {
        let spot = self.locate(ship.flight.position, palette::seat(ship.id))?;
        if let Spot::AtEdge { position, bearing } = spot {
            signs::draw_ship(&mut self.painter.pen, ship, position, 5.5, bearing);
        }
        if let Some(caption) = caption {
            self.caption(spot, caption);
        }
        Some(spot)
    }

    fn mark_landmark(&mut self, landmark: &Landmark) {
        if let Some(spot @ Spot::AtEdge { .. }) = self.locate(landmark.position, landmark.color) {
            landmark.draw(&mut self.painter.pen, spot.position(), 6.0);
            self.caption(spot, trim::small_print(landmark.word, landmark.color));
        }
    }

    /// For a point out of view it draws an empty pointer, or without room for one gives `None`.
    fn locate(&mut self, point: Vec2, color: Color) -> Option<Spot> {
        let spot = self.space.spot_for(self.painter.camera.point_at(self.world.pixel_of(point)));
        let Spot::AtEdge { position, bearing } = spot else { return Some(spot) };
        let (pen, position) = (&mut self.painter.pen, self.space.claim_sign(position, bearing)?);
        pen.disc(position, RING_RADIUS, palette::SPACE);
        pen.circle(position, RING_RADIUS, Stroke::plain(color.faded(0.8), 1.3));
        let arrowhead = ARROWHEAD.map(|corner| position + bearing.rotate(corner.into()));
        pen.fill(&arrowhead, color);
        pen.outline(&arrowhead, Stroke::plain(color, 1.2));
        Some(Spot::AtEdge { position, bearing })
    }

    fn caption(&mut self, spot: Spot, label: Label) {
        let size = Vec2::new(label.width() + 8.0, TEXT_HEIGHT + 2.0);
        if self.captions.len() < MAX_CAPTIONS
            && let Some(at) = self.space.claim_caption(spot, size)
        {
            trim::veil(&mut self.painter.pen, Area::around(at, size));
            self.captions.push((at, label));
        }
    }
}
