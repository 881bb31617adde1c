//! Pointers at the edge to the boss bodies and boxes that are out of view.

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_protocol::state::{Pickup, Role};
use hitstop_sim::content::EnemyRole;

use super::marker::Marker;
use crate::camera::Camera;
use crate::paint::{Label, Painter, Stroke, palette, star};
use crate::room::Room;
use crate::world::{emblems, is_living, pickup_color, pickup_name};

const MOST_BODIES: usize = 12;
const MOST_BOXES: usize = 4;
const SIGN_RADIUS: f32 = 9.0;

pub fn draw(painter: &mut Painter, room: &Room, world: &Camera) {
    let hud = painter.camera;
    let at_edge = |point| Some(Marker::of(point, room, world, &hud)).filter(Marker::is_at_edge);

    for (position, pickup) in nearest_boxes(room, world.centre()) {
        let Some(marker) = at_edge(position) else { continue };
        let color = pickup_color(pickup);
        emblems::draw(&mut painter.pen, pickup, marker.position, SIGN_RADIUS, color);
        label(painter, &marker, pickup_name(pickup), color);
    }

    let bodies = room.scene.enemies.iter().filter(|enemy| is_living(enemy)).filter_map(|enemy| {
        let (word, color) = match room.role_of(enemy) {
            EnemyRole::Ordinary => return None,
            EnemyRole::Champion => ("CHAMPION", palette::ELITE),
            EnemyRole::Sharer => ("BOSS", palette::DANGER),
            EnemyRole::Anchor => ("ANCHOR", palette::WARD),
        };
        Some((at_edge(enemy.body.position)?, word, color))
    });
    for (marker, word, color) in bodies.take(MOST_BODIES) {
        let sign: Vec<_> =
            star(2, 1.0).iter().map(|&at| marker.position + at * SIGN_RADIUS).collect();
        painter.pen.outline(&sign, Stroke::glowing(color, 3.0));
        label(painter, &marker, word, color);
    }
}

fn nearest_boxes(room: &Room, to: Vec2) -> Vec<(Vec2, Pickup)> {
    let boxes = room.objects().filter_map(|object| match object.role {
        Role::Pickup(pickup @ (Pickup::WeaponBox | Pickup::ArtifactBox)) => {
            Some((object.path.position, pickup))
        }
        _ => None,
    });
    let mut boxes: Vec<_> = boxes.collect();
    boxes.sort_by_key(|(position, _)| position.distance(to) as u32);
    boxes.truncate(MOST_BOXES);
    boxes
}

fn label(painter: &mut Painter, marker: &Marker, word: &str, color: Color) {
    marker.point(&mut painter.pen, color);
    // Below, since a teammate who is fighting there has their name above.
    marker.caption(painter, -marker.name_drop(), Label::new(word, 14.0, color));
}
