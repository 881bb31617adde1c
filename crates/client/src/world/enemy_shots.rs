use ggez::graphics::Color;
use glam::Vec2;
use hitstop_protocol::state::Role;

use crate::paint::{Painter, Stamp, Tint, palette};
use crate::room::Room;

/// Each with its share of the radius. The dark rim parts a bullet from the crowd beneath it.
const LAYERS: [(f32, Color); 3] =
    [(2.2, palette::SPACE), (1.55, palette::DANGER), (0.85, Color::WHITE)];

pub fn draw(painter: &mut Painter, disc: &mut Stamp, room: &Room) {
    for (share, color) in LAYERS {
        for object in room.objects() {
            let Role::EnemyShot(shot) = &object.role else { continue };
            let opacity = if room.scene.tick.has_reached(shot.armed_at) { 1.0 } else { 0.5 };
            let size = Vec2::splat(shot.radius * share);
            disc.place(object.path.position, Vec2::X, size, color.faded(opacity));
        }
    }
    painter.print(disc);
}
