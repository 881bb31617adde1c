//! The squad's bullets are streaks and the enemy's are orbs, so that the ones to dodge stand out.

use ggez::graphics::{Color, GraphicsContext};
use glam::Vec2;
use hitstop_protocol::state::{EnemyShot, Object, Shot};

use crate::paint::{Painter, Stamp, Tint, palette};
use crate::play::Room;

const STREAK: [[f32; 2]; 4] = [[1.0, 0.0], [0.55, 0.8], [-1.0, 0.0], [0.55, -0.8]];
const STREAK_LENGTH: f32 = 3.5;

pub struct Bullets {
    streak: Stamp,
    orb: Stamp,
}

impl Bullets {
    pub fn new(gfx: &GraphicsContext) -> Bullets {
        Bullets { streak: Stamp::solid(gfx, &STREAK.map(Vec2::from)), orb: Stamp::disc(gfx) }
    }

    pub fn draw(&mut self, painter: &mut Painter, room: &Room) {
        for object in &room.scene.objects {
            match object {
                Object::Shot(shot) => self.place_streak(shot, room),
                Object::EnemyShot(shot) => self.place_orb(shot, room),
            }
        }
        painter.print(&mut self.streak);
        painter.print(&mut self.orb);
    }

    fn place_streak(&mut self, shot: &Shot, room: &Room) {
        let size = Vec2::new(STREAK_LENGTH, 1.0) * room.content[shot.round.weapon].radius;
        let facing = shot.path.velocity.normalize_or(Vec2::X);
        self.streak.place(shot.path.position, facing, size, palette::seat(shot.round.ship));
    }

    fn place_orb(&mut self, shot: &EnemyShot, room: &Room) {
        let Some(volley) = room.content[shot.round.kind].volley() else { return };
        let opacity = if room.scene.tick.has_reached(shot.round.armed_at) { 1.0 } else { 0.5 };
        for (share, color) in [(1.4, palette::DANGER), (0.75, Color::WHITE)] {
            let size = Vec2::splat(volley.radius * share);
            self.orb.place(shot.path.position, Vec2::X, size, color.faded(opacity));
        }
    }
}
