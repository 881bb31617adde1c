use ggez::graphics::Color;
use glam::Vec2;

use super::Fade;

const MAX_FLARES: usize = 96;
/// Keeps one tick's chain reaction from taking every place.
const MAX_IN_A_FRAME: usize = 24;

#[derive(Clone, Copy)]
pub enum Shape {
    Beam { from: Vec2, to: Vec2, width: f32 },
    Lightning { from: Vec2, to: Vec2 },
    Ring { centre: Vec2, radius: f32 },
}

pub struct Flare {
    pub shape: Shape,
    pub color: Color,
    pub life: Fade,
}

/// Shapes of light that last a moment. Those past the limits are not shown.
#[derive(Default)]
pub struct Flares {
    lit: Vec<Flare>,
    lit_this_frame: usize,
}

impl Flares {
    /// Returns whether there was room for it.
    pub fn light(&mut self, shape: Shape, color: Color, seconds: f32) -> bool {
        let has_room = self.lit.len() < MAX_FLARES && self.lit_this_frame < MAX_IN_A_FRAME;
        if has_room {
            self.lit.push(Flare { shape, color, life: Fade::over(seconds) });
            self.lit_this_frame += 1;
        }
        has_room
    }

    pub fn advance(&mut self, seconds: f32) {
        self.lit_this_frame = 0;
        self.lit.retain_mut(|flare| flare.life.outlasts(seconds));
    }

    pub fn lit(&self) -> &[Flare] {
        &self.lit
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flares_are_bounded_in_each_frame_in_all_and_in_time() {
        let mut flares = Flares::default();
        for frame in 1..10 {
            for _ in 0..1000 {
                flares.light(Shape::Ring { centre: Vec2::ZERO, radius: 1.0 }, Color::WHITE, 1.0);
            }
            assert_eq!(flares.lit().len(), MAX_FLARES.min(frame * MAX_IN_A_FRAME));
            flares.advance(0.01);
        }
        flares.advance(1.0);
        assert!(flares.lit().is_empty());
    }
}
