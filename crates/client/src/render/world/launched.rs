//! The bodies that rams have sent flying. They fight for the squad now, and so take its colours.

use glam::Vec2;
use hitstop_protocol::state::Role;

use super::bodies::DRAWN_SIZE;
use crate::paint::{Design, Mark, Painter, Print, Tint, palette};
use crate::view::room::RoomScene;

const TAIL_SECONDS: f32 = 0.07;
const FADING_SECONDS: f32 = 0.2;

pub fn draw(painter: &mut Painter, room: &RoomScene) {
    for object in room.objects() {
        let (Role::Launched(body), path) = (&object.role, &object.path) else { continue };
        let color = palette::seat(body.ship)
            .faded((room.seconds_to(path.expires) / FADING_SECONDS).min(1.0));
        let tail = path.velocity * TAIL_SECONDS;
        let streak = Print::light(Mark::Streak, path.position - tail, 1.0, color.faded(0.55));
        painter.print(
            streak
                .turned(tail.normalize_or(Vec2::X))
                .sized(Vec2::new(tail.length(), 0.7 * body.radius)),
        );
        let spin = Vec2::from_angle(20.0 * room.animation_seconds() + (object.id.0 % 7) as f32);
        let print = Print::enemy(Design::index_for(&room.content[body.kind]), path.position, color);
        painter
            .print(print.turned(spin).sized(Vec2::splat(body.radius * DRAWN_SIZE)).flashed(0.25));
    }
}
