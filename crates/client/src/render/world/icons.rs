//! Ships, enemies and weapons as menus and the HUD show them.

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_sim::content::{EnemySpec, ShipSpec, WeaponSpec};

use super::bodies::{self, Pose};
use crate::paint::{Design, Pen, Stroke};
use crate::view::looks::WeaponLook;

/// Strokes, and circles as x, y and radius, in tenths of the icon's radius.
type WeaponIcon = (&'static [&'static [[i8; 2]]], &'static [[i8; 3]]);

/// `facing` is a unit vector.
pub fn draw_ship_portrait(
    pen: &mut Pen,
    spec: &ShipSpec,
    centre: Vec2,
    radius: f32,
    facing: Vec2,
    color: Color,
) {
    bodies::draw(pen, &Design::of_ship(spec), &Pose::new(centre, facing, radius, color));
}

/// In its own colour, with its nose up.
pub fn draw_enemy_portrait(pen: &mut Pen, spec: &EnemySpec, centre: Vec2, radius: f32) {
    let design = Design::of_enemy(spec);
    bodies::draw(pen, design, &Pose::new(centre, Vec2::NEG_Y, radius, design.color));
}

pub fn draw_weapon_icon(pen: &mut Pen, spec: &WeaponSpec, centre: Vec2, radius: f32, color: Color) {
    let (strokes, circles) = sign(WeaponLook::of(spec));
    let stroke = Stroke::haloed(color, (0.11 * radius).max(1.3), 0.12 * radius);
    let at = |x: i8, y: i8| centre + Vec2::new(x.into(), y.into()) * radius / 10.0;
    for points in strokes {
        pen.path(&points.iter().map(|&[x, y]| at(x, y)).collect::<Vec<_>>(), stroke);
    }
    for &[x, y, size] in circles {
        pen.circle(at(x, y), f32::from(size) * radius / 10.0, stroke);
    }
}

fn sign(look: WeaponLook) -> WeaponIcon {
    match look {
        WeaponLook::Bolt => (&[&[[-8, 2], [0, -6]], &[[-3, 3], [8, -8]], &[[-2, 8], [6, 0]]], &[]),
        WeaponLook::Shrapnel => (
            &[&[[-6, 2], [-4, -8]], &[[-4, 3], [3, -7]], &[[-3, 4], [7, -3]], &[[-2, 6], [8, 4]]],
            &[],
        ),
        WeaponLook::Shell => (&[&[[-9, 8], [-8, 2], [-5, -2]]], &[[3, -2, 6], [3, -2, 2]]),
        WeaponLook::Spike => (
            &[
                &[[-8, 8], [9, -9]],
                &[[-7, 1], [-1, 7]],
                &[[-2, -2], [2, 2]],
                &[[3, -8], [9, -9], [8, -3]],
            ],
            &[],
        ),
        WeaponLook::Fireball => (
            &[&[
                [0, 9],
                [-5, 7],
                [-7, 2],
                [-4, -4],
                [-2, -1],
                [1, -9],
                [6, -1],
                [7, 3],
                [5, 7],
                [0, 9],
            ]],
            &[[0, 4, 2]],
        ),
        WeaponLook::Missile => (
            &[
                &[[8, -8], [7, -3], [1, 3], [0, 8], [-8, 0], [-3, -1], [3, -7], [8, -8]],
                &[[-5, 5], [-8, 8]],
            ],
            &[],
        ),
        WeaponLook::Beam => (
            &[
                &[[-3, -7], [3, 6], [-9, 6], [-3, -7]],
                &[[2, -2], [9, -6]],
                &[[3, 0], [10, -1]],
                &[[4, 2], [10, 4]],
            ],
            &[],
        ),
        WeaponLook::Lightning => (&[&[[4, -9], [-5, 1], [5, -1], [-4, 9]]], &[]),
        WeaponLook::Wire => (&[&[[-4, 4], [-3, -1], [3, 1], [4, -4]]], &[[-6, 6, 3], [6, -6, 3]]),
        WeaponLook::Drone => {
            (&[&[[-9, 0], [-3, -8], [0, 1], [-9, 0]], &[[0, 8], [7, -1], [9, 9], [0, 8]]], &[])
        }
        WeaponLook::Orbital => (&[], &[[0, 0, 7], [5, -5, 3], [-5, 5, 3]]),
        WeaponLook::Mine => (
            &[&[[0, -10], [0, -5]], &[[0, 5], [0, 10]], &[[-10, 0], [-5, 0]], &[[5, 0], [10, 0]]],
            &[[0, 0, 5]],
        ),
        WeaponLook::Aura => (&[], &[[0, 0, 9], [0, 0, 6], [0, 0, 1]]),
        WeaponLook::Trail => (&[&[[2, -8], [9, -9], [8, -2], [2, -8]]], &[[1, -1, 3], [-5, 5, 4]]),
        WeaponLook::Hail => (
            &[&[[2, -2], [9, -5]], &[[2, 2], [5, 9]], &[[-2, 2], [-9, 5]], &[[-2, -2], [-5, -9]]],
            &[[0, 0, 1]],
        ),
        WeaponLook::Blade => (
            &[
                &[[-8, -8], [6, -6], [8, 8], [1, -1], [-8, -8]],
                &[[-8, 1], [-4, 2], [-5, 6], [-1, 8]],
            ],
            &[],
        ),
        WeaponLook::Cluster => (&[], &[[0, 0, 4], [0, -8, 2], [8, 0, 2], [0, 8, 2], [-8, 0, 2]]),
        WeaponLook::Torrent => {
            (&[&[[-9, 0], [6, -8], [3, -3], [10, 0], [3, 3], [6, 8], [-9, 0]]], &[])
        }
        WeaponLook::Sweep => (
            &[&[[-10, -4], [10, 4], [10, -4], [-10, 4], [-10, -4]], &[[0, 3], [0, 9]]],
            &[[0, 0, 3]],
        ),
        WeaponLook::Vortex => (
            &[&[
                [0, 0],
                [3, -1],
                [2, 4],
                [-4, 3],
                [-4, -4],
                [4, -6],
                [8, 1],
                [3, 9],
                [-7, 7],
                [-9, -3],
            ]],
            &[],
        ),
        WeaponLook::Sun => (
            &[
                &[[-8, -8], [-5, -5]],
                &[[8, -8], [5, -5]],
                &[[8, 8], [5, 5]],
                &[[-8, 8], [-5, 5]],
                &[[1, -3], [-1, 0], [1, 0], [-1, 3]],
            ],
            &[[0, 0, 6]],
        ),
        WeaponLook::Meteor => {
            (&[&[[-9, -9], [-5, 2]], &[[1, -10], [4, -1]]], &[[-4, 5, 3], [5, 2, 3]])
        }
        WeaponLook::Crater => (
            &[
                &[[-10, 9], [-4, 0], [4, 0], [10, 9], [-10, 9]],
                &[[-3, -3], [-6, -8]],
                &[[0, -3], [0, -10]],
                &[[3, -3], [6, -8]],
            ],
            &[],
        ),
        WeaponLook::Bird => (
            &[&[
                [0, -6],
                [3, -1],
                [10, -7],
                [7, 2],
                [2, 4],
                [0, 10],
                [-2, 4],
                [-7, 2],
                [-10, -7],
                [-3, -1],
                [0, -6],
            ]],
            &[],
        ),
    }
}
