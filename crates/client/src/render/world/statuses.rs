//! What ails or shields an enemy. A whole crowd can be stunned at once, so these are stamps.

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_protocol::state::Enemy;
use hitstop_sim::content::EnemyRole;

use crate::paint::{Mark, Painter, Print, Stroke, Tint, palette};
use crate::view::room::RoomScene;

const MAX_SLASHES: u8 = 4;
const MAX_SLASH: f32 = 22.0;
const STUN_RADIANS_PER_SECOND: f32 = 7.0;

/// `light` dims a shield along with its bearer.
pub fn draw(painter: &mut Painter, enemy: &Enemy, light: f32, room: &RoomScene) {
    let (centre, radius, now) = (enemy.body.position, enemy.species.radius, room.scene.tick);
    if enemy.health.shield > 0.0 {
        let full = enemy.species.hp_max * room.content[enemy.species.kind].shield;
        let color = palette::WARD.faded(0.2 + 0.25 * (enemy.health.shield / full).min(1.0));
        painter.print(Print::light(Mark::Ring, centre, 1.6 * radius, color.faded(light)));
    }
    let is_closed = !enemy.status.cracked_until.is_after(now);
    if room.content[enemy.species.kind]
        .shell
        .as_ref()
        .is_some_and(|it| is_closed && it.arc.is_none())
    {
        let plates = Stroke::plain(palette::ARMOR.faded(light), 0.2 * radius + 1.0);
        painter.pen.broken_circle(centre, 1.5 * radius, 0.0, (5, 0.8), plates);
    }
    if enemy.status.shredded_until.is_after(now) {
        let (slant, slashes) = (Vec2::new(0.6, -0.8), enemy.status.shred_stacks.min(MAX_SLASHES));
        let reach = radius.min(MAX_SLASH);
        for slash in 0..slashes {
            let offset = (f32::from(slash) - f32::from(slashes - 1) / 2.0) * 0.4 * reach;
            let print = Print::solid(Mark::Gem, centre + slant.perp() * offset, 1.0, Color::WHITE);
            painter.print(print.turned(slant).sized(Vec2::new(1.1 * reach, 1.3)));
        }
    }
    // A boss is held still during its entrance, which is no stun.
    if enemy.status.stunned_until.is_after(now) && room.role_of(enemy) == EnemyRole::Ordinary {
        let turn = Vec2::from_angle(room.animation_seconds() * STUN_RADIANS_PER_SECOND);
        let (crown, orbit) = (centre - Vec2::Y * 1.3 * radius, turn * Vec2::new(0.9, 0.3) * radius);
        for position in [crown + orbit, crown - orbit] {
            painter.print(Print::light(Mark::Glint, position, 7.0, palette::STAR_POWER));
        }
    }
}
