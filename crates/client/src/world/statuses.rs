//! What ails or shields an enemy. A whole crowd can be stunned at once, so these are stamps.

use ggez::graphics::{Color, GraphicsContext};
use glam::Vec2;
use hitstop_protocol::state::Enemy;

use crate::paint::{Painter, Stamp, Tint, palette, star};
use crate::room::Room;

const SLASH: [[f32; 2]; 4] = [[1.0, 0.0], [0.0, 0.9], [-1.0, 0.0], [0.0, -0.9]];
const MOST_SLASHES: u8 = 4;
const LONGEST_SLASH: f32 = 22.0;
const STUN_RADIANS_PER_SECOND: f32 = 7.0;

pub struct Statuses {
    bubble: Stamp,
    spark: Stamp,
    slash: Stamp,
}

impl Statuses {
    pub fn new(gfx: &GraphicsContext) -> Statuses {
        Statuses {
            bubble: Stamp::ring(gfx),
            spark: Stamp::solid(gfx, &star(4, 0.4)),
            slash: Stamp::solid(gfx, &SLASH.map(Vec2::from)),
        }
    }

    pub fn place(&mut self, enemy: &Enemy, room: &Room) {
        let (centre, radius, now) = (enemy.body.position, enemy.species.radius, room.scene.tick);
        if enemy.health.shield > 0.0 {
            let full = enemy.species.hp_max * room.content[enemy.species.kind].shield;
            let color = palette::WARD.faded(0.5 + 0.4 * (enemy.health.shield / full).min(1.0));
            self.bubble.place(centre, Vec2::X, Vec2::splat(1.6 * radius), color);
        }
        if enemy.status.stunned_until.is_after(now) {
            let turn = Vec2::from_angle(room.animation_seconds() * STUN_RADIANS_PER_SECOND);
            let (crown, orbit) =
                (centre - Vec2::Y * 1.3 * radius, turn * Vec2::new(0.9, 0.3) * radius);
            for position in [crown + orbit, crown - orbit] {
                self.spark.place(position, Vec2::X, Vec2::splat(5.0), palette::STAR_POWER);
            }
        }
        if enemy.status.shredded_until.is_after(now) {
            let (slant, slashes) =
                (Vec2::new(0.6, -0.8), enemy.status.shred_stacks.min(MOST_SLASHES));
            let reach = radius.min(LONGEST_SLASH);
            for slash in 0..slashes {
                let offset = (f32::from(slash) - f32::from(slashes - 1) / 2.0) * 0.4 * reach;
                let size = Vec2::new(0.8 * reach, 1.3);
                self.slash.place(centre + slant.perp() * offset, slant, size, Color::WHITE);
            }
        }
    }

    pub fn print(&mut self, painter: &mut Painter) {
        for stamp in [&mut self.bubble, &mut self.slash, &mut self.spark] {
            painter.print(stamp);
        }
    }
}
