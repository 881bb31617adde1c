use ggez::graphics::{Color, GraphicsContext};
use glam::Vec2;

use crate::effects::Effects;
use crate::paint::{Painter, Stamp, Tint};

const SHARD: [[f32; 2]; 3] = [[1.0, 0.0], [-1.0, 0.9], [-0.5, -0.9]];
const SHARD_SIZE: Vec2 = Vec2::new(8.0, 3.0);

pub fn stamp(gfx: &GraphicsContext) -> Stamp {
    Stamp::solid(gfx, &SHARD.map(Vec2::from))
}

/// A shard starts white-hot, and cools to its own colour as it shrinks.
pub fn draw(painter: &mut Painter, stamp: &mut Stamp, effects: &Effects) {
    for shard in effects.debris.shards() {
        let heat = shard.life.strength();
        let color = shard.color.toward(Color::WHITE, heat * heat);
        stamp.place(shard.position, shard.velocity.normalize(), SHARD_SIZE * heat.sqrt(), color);
    }
    painter.print(stamp);
}
