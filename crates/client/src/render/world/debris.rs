use ggez::graphics::Color;
use glam::Vec2;

use crate::paint::{Mark, Painter, Print, Tint};
use crate::view::effects::Effects;

/// A spark's length at its fastest, in its own widths.
const SPARK_LENGTH: f32 = 9.0;

/// A particle starts white-hot, and cools to its own colour as it slows and shrinks.
pub fn draw(painter: &mut Painter, effects: &Effects) {
    for particle in effects.debris.particles() {
        let (heat, size) = (particle.life.strength(), particle.size);
        let travelled = 1.0 - heat * heat;
        let position = particle.origin + particle.throw * travelled;
        let color = particle.color.toward(Color::WHITE, 0.7 * heat * heat * heat);
        let way = particle.throw.normalize_or(Vec2::X);
        let print = |size, color| Print::light(particle.mark, position, size, color);
        painter.print(match particle.mark {
            Mark::Glow => print(size, color.faded(heat)),
            Mark::Ring => print(size * (0.3 + 0.7 * travelled), color.faded(0.8 * heat)),
            Mark::Streak => print(size, color)
                .turned(way)
                .sized(Vec2::new(SPARK_LENGTH * heat, heat.sqrt()) * size),
            // Each tumbles from its own direction to the one across it.
            Mark::Shard => Print::solid(Mark::Shard, position, size * heat.sqrt(), color)
                .turned(way.perp().lerp(way, heat).normalize())
                .haloed(0.5),
            _ => print(size * heat.sqrt(), color),
        });
    }
}
