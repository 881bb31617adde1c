//! The squad's bullets are streaks and the enemy's are orbs, so that the ones to dodge stand out.

use ggez::graphics::{Color, GraphicsContext};
use glam::Vec2;
use hitstop_protocol::state::{EnemyShot, Path, Role, Shot};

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
            match &object.role {
                Role::Shot(shot) => self.place_streak(&object.path, shot),
                Role::EnemyShot(shot) => self.place_orb(&object.path, shot, room),
                Role::Zone(_) | Role::Pickup(_) | Role::Prop(_) => {}
            }
        }
        painter.print(&mut self.streak);
        painter.print(&mut self.orb);
    }

    fn place_streak(&mut self, path: &Path, shot: &Shot) {
        let size = Vec2::new(STREAK_LENGTH, 1.0) * 4.0;
        let facing = path.velocity.normalize_or(Vec2::X);
        self.streak.place(path.position, facing, size, palette::seat(shot.ship));
    }

    fn place_orb(&mut self, path: &Path, shot: &EnemyShot, room: &Room) {
        let opacity = if room.scene.tick.has_reached(shot.armed_at) { 1.0 } else { 0.5 };
        for (share, color) in [(1.4, palette::DANGER), (0.75, Color::WHITE)] {
            let size = Vec2::splat(shot.radius * share);
            self.orb.place(path.position, Vec2::X, size, color.faded(opacity));
        }
    }
}
