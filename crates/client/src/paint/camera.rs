//! Which part of the world is shown, and where.

use glam::Vec2;
use hitstop_protocol::VIEW_SIZE;

/// The view is drawn in by this much on every side, so that a shake uncovers nothing beyond it.
const SHAKE_MARGIN: f32 = 24.0;
/// The HUD is laid out for this size, and gains room on one axis in a window of another shape.
const HUD_SIZE: Vec2 = Vec2::new(1280.0, 720.0);

/// Maps a plane of units onto the window's pixels.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    top_left: Vec2,
    size: Vec2,
    pixels_per_unit: f32,
}

impl Camera {
    /// Fills the window with the world around `focus`. An odd shape of window shows less, not more.
    pub fn on_world(window: Vec2, focus: Vec2, shake: Vec2) -> Camera {
        let window = window.max(Vec2::ONE);
        let pixels_per_unit = (window / (VIEW_SIZE - 2.0 * SHAKE_MARGIN)).max_element();
        let size = window / pixels_per_unit;
        let shake = shake.clamp(Vec2::splat(-SHAKE_MARGIN), Vec2::splat(SHAKE_MARGIN));
        Camera { top_left: focus + shake - size / 2.0, size, pixels_per_unit }
    }

    /// Fits the whole HUD into the window, with its origin at the top left.
    pub fn on_hud(window: Vec2) -> Camera {
        let window = window.max(Vec2::ONE);
        let pixels_per_unit = (window / HUD_SIZE).min_element();
        Camera { top_left: Vec2::ZERO, size: window / pixels_per_unit, pixels_per_unit }
    }

    /// Nearer by `factor`, about the same centre.
    pub fn zoomed(self, factor: f32) -> Camera {
        let (size, pixels_per_unit) = (self.size / factor, self.pixels_per_unit * factor);
        Camera { top_left: self.centre() - size / 2.0, size, pixels_per_unit }
    }

    pub fn size(&self) -> Vec2 {
        self.size
    }

    pub fn centre(&self) -> Vec2 {
        self.top_left + self.size / 2.0
    }

    pub fn pixels_per_unit(&self) -> f32 {
        self.pixels_per_unit
    }

    #[inline]
    pub fn pixel_of(&self, point: Vec2) -> Vec2 {
        (point - self.top_left) * self.pixels_per_unit
    }

    pub fn point_at(&self, pixel: Vec2) -> Vec2 {
        self.top_left + pixel / self.pixels_per_unit
    }

    /// Whether anything within `reach` of `point` may be in view.
    #[inline]
    pub fn sees(&self, point: Vec2, reach: f32) -> bool {
        (point - self.centre()).abs().cmple(self.size / 2.0 + reach).all()
    }

    /// Draws `point` toward the centre until it is at least `inset` from the edges.
    pub fn pull_into_view(&self, point: Vec2, inset: Vec2) -> Vec2 {
        let offset = point - self.centre();
        let overshoot = (offset.abs() / (self.size / 2.0 - inset)).max_element();
        self.centre() + offset / overshoot.max(1.0)
    }
}

#[cfg(test)]
mod tests {
    use glam::vec2;
    use hitstop_protocol::distance_from_view;

    use super::*;

    const WINDOWS: [Vec2; 5] =
        [vec2(1280., 720.), vec2(3840., 2160.), vec2(5120., 1440.), vec2(600., 1000.), Vec2::ZERO];

    #[test]
    fn no_window_or_shake_shows_more_than_the_view() {
        let ship = vec2(300.0, -70.0);
        for window in WINDOWS {
            for shake in [Vec2::ZERO, vec2(100.0, -100.0)] {
                let camera = Camera::on_world(window, ship, shake);
                for corner in [Vec2::ZERO, window] {
                    assert!(distance_from_view(ship, camera.point_at(corner)) < 0.01, "{window}");
                }
            }
        }
    }

    #[test]
    fn the_whole_hud_fits_every_window() {
        for window in WINDOWS {
            assert!(Camera::on_hud(window).size().cmpge(HUD_SIZE - 0.01).all(), "{window}");
        }
    }

    #[test]
    fn a_far_point_is_pulled_to_the_edge_along_its_bearing() {
        let (camera, inset) = (Camera::on_hud(HUD_SIZE), Vec2::splat(40.0));
        let far = camera.centre() + vec2(1200.0, 100.0);
        assert_eq!(camera.pull_into_view(far, inset), camera.centre() + vec2(600.0, 50.0));
        assert_eq!(camera.pull_into_view(vec2(100.0, 100.0), inset), vec2(100.0, 100.0));
    }
}
