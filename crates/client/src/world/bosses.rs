//! Boss bodies are few and too large for a stamp to stay sharp, so they are drawn by pen.

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_protocol::state::Enemy;
use hitstop_sim::content::EnemyRole;

use super::elites::draw_ward;
use super::enemies::Pose;
use super::silhouettes::Silhouette;
use crate::paint::{Pen, Stroke, Tint, palette};
use crate::room::Room;

/// A boss is hit all the time, so a full flash would leave it a white blot.
const FLASH: f32 = 0.45;

pub fn draw(pen: &mut Pen, enemy: &Enemy, pose: &Pose, look: &Silhouette, room: &Room) {
    let outline = look.outline();
    let scaled = |scale: f32| -> Vec<Vec2> {
        let mount = |&corner| pose.position + pose.facing.rotate(corner * pose.size * scale);
        outline.iter().map(mount).collect()
    };
    let bright = look.color.toward(Color::WHITE, FLASH * pose.hit).faded(pose.opacity);
    let (hull, plate) = (scaled(1.0), scaled(0.6));
    pen.fill_around(pose.position, &hull, palette::SPACE.toward(bright, 0.16).faded(pose.opacity));
    pen.outline(&hull, Stroke::glowing(bright, 3.6));
    pen.outline(&plate, Stroke::plain(bright.faded(0.65), 1.8));
    for (&outer, &inner) in hull.iter().zip(&plate) {
        pen.path(&[outer, inner], Stroke::plain(bright.faded(0.4), 1.2));
    }
    pen.disc(pose.position, 0.15 * pose.size.x, bright);
    pen.circle(pose.position, 0.15 * pose.size.x, Stroke::glowing(bright, 3.0));

    // A champion's windows are too brief to show.
    let is_sharer = room.role_of(enemy) == EnemyRole::Sharer;
    if is_sharer && enemy.status.immune_until.is_after(room.scene.tick) {
        draw_ward(pen, enemy, room);
    }
}
