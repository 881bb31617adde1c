use ggez::graphics::GraphicsContext;
use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_protocol::VIEW_SIZE;
use hitstop_sim::Dice;

use crate::paint::{Painter, Stamp, Tint, palette};

const STARS: usize = 420;
/// The sky repeats at this size, so that a star wraps around just out of sight.
const SKY: Vec2 = Vec2::new(VIEW_SIZE.x + 20.0, VIEW_SIZE.y + 20.0);

struct Star {
    home: Vec2,
    /// From 0 to 1. A nearer star is larger and brighter, and slides by faster.
    nearness: f32,
}

pub struct Starfield {
    stars: Vec<Star>,
    stamp: Stamp,
}

impl Starfield {
    pub fn new(gfx: &GraphicsContext) -> Starfield {
        let mut dice = Dice::new(0, 0, Tick(0));
        let stars = (0..STARS).map(|_| Star {
            home: Vec2::new(dice.fraction(), dice.fraction()) * SKY,
            nearness: dice.fraction() * dice.fraction(),
        });
        Starfield { stars: stars.collect(), stamp: Stamp::disc(gfx) }
    }

    pub fn draw(&mut self, painter: &mut Painter) {
        let centre = painter.camera.centre();
        for star in &self.stars {
            let drift = centre * (0.08 + 0.6 * star.nearness);
            let position = centre + (star.home - drift).rem_euclid(SKY) - SKY / 2.0;
            let size = Vec2::splat(1.0 + 1.2 * star.nearness);
            let color = palette::STAR.faded(0.3 + 0.55 * star.nearness);
            self.stamp.place(position, Vec2::X, size, color);
        }
        painter.print(&mut self.stamp);
    }
}
