//! Nothing else is a white ball in a yellow and a black ring, so a bullet is known over any crowd.

use glam::Vec2;
use hitstop_protocol::state::Role;

use crate::paint::{Mark, Painter, Print, Tint, palette};
use crate::view::room::RoomScene;

/// A tail is as long as the bullet's flight in this time.
const TAIL_SECONDS: f32 = 0.13;

pub fn draw(painter: &mut Painter, room: &RoomScene) {
    for object in room.objects() {
        let (Role::EnemyShot(shot), path) = (&object.role, &object.path) else { continue };
        let tail = path.velocity * TAIL_SECONDS / 2.0;
        if !painter.camera.sees(path.position, 2.0 * tail.length() + 4.0 * shot.radius) {
            continue;
        }
        let opacity = if room.scene.tick.has_reached(shot.armed_at) { 1.0 } else { 0.5 };
        let (yellow, black) = (palette::THREAT.faded(opacity), palette::SPACE.faded(opacity));
        painter.print(Print::solid(Mark::Disc, path.position, 2.4 * shot.radius, black));
        let streak = Print::light(Mark::Streak, path.position - tail, 1.0, yellow.faded(0.55));
        let size = Vec2::new(tail.length(), 0.8 * shot.radius);
        painter.print(streak.turned(tail.normalize_or(Vec2::X)).sized(size));
        painter.print(Print::solid(Mark::Disc, path.position, 1.6 * shot.radius, yellow));
        painter.print(Print::solid(
            Mark::Disc,
            path.position,
            shot.radius,
            palette::TEXT.faded(opacity),
        ));
    }
}
