//! The sign of each pickup, which is the same on the pickup, on what drops it and on the HUD.

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_protocol::state::Pickup;

use crate::paint::{Pen, Stroke, star};

const CHEVRONS: [[f32; 2]; 6] =
    [[0.0, -1.0], [0.8, 0.2], [0.8, 0.8], [0.0, 0.15], [-0.8, 0.8], [-0.8, 0.2]];
const HEART: [[f32; 2]; 8] = [
    [0.0, -0.4],
    [0.45, -0.85],
    [0.95, -0.55],
    [0.9, 0.05],
    [0.0, 0.95],
    [-0.9, 0.05],
    [-0.95, -0.55],
    [-0.45, -0.85],
];

pub fn draw(pen: &mut Pen, pickup: Pickup, centre: Vec2, radius: f32, color: Color) {
    let outline = match pickup {
        Pickup::Xp(_) => star(2, 0.7),
        Pickup::WeaponBox => CHEVRONS.map(Vec2::from).into(),
        Pickup::ArtifactBox => star(4, 0.42),
        Pickup::Repair => cross(),
        Pickup::StarPower => star(5, 0.45),
        Pickup::DefianceToken => HEART.map(Vec2::from).into(),
    };
    let corners: Vec<Vec2> = outline.iter().map(|&corner| centre + corner * radius).collect();
    pen.fill_around(centre, &corners, color);
    pen.outline(&corners, Stroke::plain(color, 1.2));
}

fn cross() -> Vec<Vec2> {
    let arm = [Vec2::new(0.9, -0.3), Vec2::new(0.9, 0.3), Vec2::new(0.3, 0.3)];
    let ways = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
    ways.into_iter().flat_map(|way| arm.map(|corner| way.rotate(corner))).collect()
}
