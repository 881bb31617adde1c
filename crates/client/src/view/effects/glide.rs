use glam::Vec2;

const HALF_LIFE_SECONDS: f32 = 0.045;
/// A move of the focus is a jump if it is longer than this, and what the fastest ship flies meanwhile.
const MIN_JUMP: f32 = 60.0;
const FASTEST_FLIGHT: f32 = 1200.0;
/// A longer jump glides only its last part, so that the view stays on what the client knows of.
const MAX_GLIDE: f32 = 300.0;

/// Eases the camera after a warp, or a change of the ship that it follows. In flight it adds nothing.
#[derive(Default)]
pub struct Glide {
    focus: Option<Vec2>,
    offset: Vec2,
}

impl Glide {
    pub fn follow(&mut self, focus: Vec2, seconds: f32) {
        let moved = focus - self.focus.replace(focus).unwrap_or(focus);
        if moved.length() > MIN_JUMP + FASTEST_FLIGHT * seconds {
            self.offset = (self.offset - moved).clamp_length_max(MAX_GLIDE);
        }
    }

    pub fn advance(&mut self, seconds: f32) {
        self.offset *= libm::exp2f(-seconds / HALF_LIFE_SECONDS);
    }

    /// From the focus to the camera.
    pub fn offset(&self) -> Vec2 {
        self.offset
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_camera_keeps_up_with_a_boost_and_glides_after_a_warp() {
        let mut glide = Glide::default();
        for x in [500.0, 512.0, 524.0] {
            glide.follow(Vec2::X * x, 1.0 / 60.0);
            assert_eq!(glide.offset(), Vec2::ZERO);
        }
        glide.follow(Vec2::X * 804.0, 1.0 / 60.0);
        assert_eq!(glide.offset(), Vec2::X * -280.0);
        glide.advance(0.4);
        assert!(glide.offset().length() < 1.0);
    }
}
