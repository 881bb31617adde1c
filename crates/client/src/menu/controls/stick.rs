//! A stick as a menu sees it.

use glam::{IVec2, Vec2};

/// A stick takes a step when it passes the first, and is at rest again within the second.
const PUSHED: f32 = 0.6;
const RELEASED: f32 = 0.4;
const FIRST_REPEAT_SECONDS: f32 = 0.4;
const REPEAT_SECONDS: f32 = 0.12;

/// Turns a pushed stick into steps, which repeat as those of a held key do.
#[derive(Default)]
pub struct StickSteps {
    /// The way that it is held, and the seconds until its next step.
    held: Option<(IVec2, f32)>,
}

impl StickSteps {
    pub fn tilt(&mut self, stick: Vec2) -> Option<IVec2> {
        self.held = self.held.filter(|(way, _)| stick.dot(way.as_vec2()) > RELEASED);
        if self.held.is_some() || stick.abs().max_element() < PUSHED {
            return None;
        }
        let axis = if stick.x.abs() > stick.y.abs() { IVec2::X } else { IVec2::Y };
        let way = axis * stick.signum().as_ivec2();
        self.held = Some((way, FIRST_REPEAT_SECONDS));
        Some(way)
    }

    pub fn advance(&mut self, seconds: f32) -> Option<IVec2> {
        let (way, wait) = self.held.as_mut()?;
        *wait -= seconds;
        (*wait <= 0.0).then(|| {
            *wait = REPEAT_SECONDS;
            *way
        })
    }

    /// A stick that was steering a ship when a menu opened must not run on through that menu.
    pub fn stop_repeating(&mut self) {
        self.held = self.held.map(|(way, _)| (way, f32::INFINITY));
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;

    use super::*;

    #[test]
    fn a_trembling_stick_takes_one_step_and_repeats_only_after_a_wait() {
        let mut stick = StickSteps::default();
        let steps = [0.3, 0.65, 0.55, 0.65].map(|y| stick.tilt(vec2(0.2, y)));
        assert_eq!(steps, [None, Some(IVec2::Y), None, None]);
        assert_eq!([stick.advance(0.3), stick.advance(0.2)], [None, Some(IVec2::Y)]);
        assert_eq!((stick.tilt(Vec2::ZERO), stick.advance(1.0)), (None, None));
    }
}
