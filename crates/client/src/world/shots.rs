//! The squad's shots: a shape for each mode, and a colour for each tag.

use ggez::graphics::{Color, GraphicsContext};
use glam::Vec2;
use hitstop_protocol::state::{Object, Role, Shot};
use hitstop_protocol::{DamageTag, ShipId};
use hitstop_sim::content::Mode;
use hitstop_sim::{Dice, line_ends};

use super::flares::zigzag;
use crate::paint::{Painter, Pen, Stamp, Stroke, Tint, palette};
use crate::room::Room;

const STREAK: [[f32; 2]; 4] = [[1.0, 0.0], [0.55, 0.8], [-1.0, 0.0], [0.55, -0.8]];
const MISSILE: [[f32; 2]; 4] = [[1.0, 0.0], [-1.0, 1.0], [-0.5, 0.0], [-1.0, -1.0]];
/// A streak is as long as its flight in this time.
const STREAK_SECONDS: f32 = 0.04;
/// A shot that is wider than this is a ball.
const WIDEST_STREAK: f32 = 7.0;
const TEAMMATE_OPACITY: f32 = 0.62;

pub struct Shots {
    streak: Stamp,
    missile: Stamp,
    ball: Stamp,
}

impl Shots {
    pub fn new(gfx: &GraphicsContext) -> Shots {
        Shots {
            streak: Stamp::solid(gfx, &STREAK.map(Vec2::from)),
            missile: Stamp::solid(gfx, &MISSILE.map(Vec2::from)),
            ball: Stamp::disc(gfx),
        }
    }

    pub fn draw(&mut self, painter: &mut Painter, room: &Room) {
        for object in room.objects() {
            if let Role::Shot(shot) = &object.role {
                self.place(&mut painter.pen, object, shot, room);
            }
        }
        for stamp in [&mut self.streak, &mut self.missile, &mut self.ball] {
            painter.print(stamp);
        }
    }

    fn place(&mut self, pen: &mut Pen, object: &Object, shot: &Shot, room: &Room) {
        let (path, spec) = (&object.path, &room.content[shot.weapon]);
        let color = weapon_color(room, shot.ship, spec.tag);
        let (position, facing) = (path.position, path.velocity.normalize_or(Vec2::X));
        let mut trail = |length: f32, width: f32, color: Color| {
            let size = Vec2::new(length / 2.0, width);
            self.streak.place(position - facing * (size.x - width), facing, size, color);
        };
        match spec.mode {
            Mode::FirstHit { speed, radius, .. } | Mode::Pierce { speed, radius, .. } => {
                if radius > WIDEST_STREAK {
                    trail(5.0 * radius, radius, color.faded(0.55));
                    self.ball.place(position, facing, Vec2::splat(radius), color);
                } else {
                    trail(speed * STREAK_SECONDS, radius.min(4.0), color);
                }
            }
            Mode::TargetOnly { radius, .. } => {
                trail(9.0 * radius, radius / 2.0, color.faded(0.55));
                self.missile.place(position, facing, Vec2::new(2.0, 1.2) * radius, color);
            }
            Mode::Line { radius, .. } => {
                let Some([from, to]) = line_ends(&spec.mode, path, room.scene.tick) else { return };
                let wire = zigzag(from, to, &mut Dice::new(0, object.id.0, room.scene.tick));
                pen.path(&wire, Stroke::glowing(color, 2.0));
                for end in [from, to] {
                    self.ball.place(end, facing, Vec2::splat(radius), color);
                }
            }
            // These are seen through their cues.
            Mode::Beam { .. } | Mode::Chain { .. } => {}
        }
    }
}

/// A teammate's fire is dimmer, so that players can tell what their own is doing.
pub fn weapon_color(room: &Room, ship: ShipId, tag: DamageTag) -> Color {
    let color = if tag == DamageTag::Bullet { palette::seat(ship) } else { palette::tag(tag) };
    color.faded(if ship == room.own_id { 1.0 } else { TEAMMATE_OPACITY })
}
