//! Which part of the world is shown, and where.

use glam::Vec2;
use hitstop_protocol::VIEW_SIZE;

/// The view is drawn in by this much on every side, so that a shake uncovers nothing beyond it.
const SHAKE_MARGIN: f32 = 24.0;
/// Every window from 4:3 to 32:9 shows this much of the world, and more along one axis.
const LEAST_SHOWN: Vec2 =
    Vec2::new(VIEW_SIZE.x - 2.0 * SHAKE_MARGIN, VIEW_SIZE.y - 2.0 * SHAKE_MARGIN);
const MOST_SHOWN: Vec2 = Vec2::new(LEAST_SHOWN.y * 32.0 / 9.0, LEAST_SHOWN.x * 3.0 / 4.0);
/// Menus are laid out for this size, and so is the HUD where it has room.
const USUAL_SIZE: Vec2 = Vec2::new(1280.0, 720.0);
/// The HUD's narrow layout needs this much.
const LEAST_HUD_SIZE: Vec2 = Vec2::new(960.0, 540.0);

/// Maps a plane of units onto the window's pixels.
#[derive(Clone, Copy, Debug)]
pub struct Camera {
    top_left: Vec2,
    size: Vec2,
    pixels_per_unit: f32,
}

impl Camera {
    /// Fills the window with the world around `focus`.
    pub fn on_world(window: Vec2, focus: Vec2, shake: Vec2) -> Camera {
        let window = window.max(Vec2::ONE);
        let pixels_per_unit =
            (window / LEAST_SHOWN).min_element().max((window / MOST_SHOWN).max_element());
        let size = window / pixels_per_unit;
        let shake = shake.clamp(Vec2::splat(-SHAKE_MARGIN), Vec2::splat(SHAKE_MARGIN));
        Camera { top_left: focus + shake - size / 2.0, size, pixels_per_unit }
    }

    /// The size of the part of the world that such a window can show, shaken or not.
    pub fn view_size(window: Vec2) -> Vec2 {
        Camera::on_world(window, Vec2::ZERO, Vec2::ZERO).size + 2.0 * SHAKE_MARGIN
    }

    /// The HUD grows with a large window, and shrinks in a small one only when it must. `scale` is
    /// the player's setting, and 1 by default.
    pub fn on_hud(window: Vec2, scale: f32) -> Camera {
        let window = window.max(Vec2::ONE);
        let wanted = (window / USUAL_SIZE).min_element().max(1.0) * scale;
        Camera::on_window(window, wanted.min((window / LEAST_HUD_SIZE).min_element()))
    }

    /// A menu cannot be larger than the window.
    pub fn on_menu(window: Vec2, scale: f32) -> Camera {
        let window = window.max(Vec2::ONE);
        let fit = (window / USUAL_SIZE).min_element();
        Camera::on_window(window, fit.min(fit.max(1.0) * scale))
    }

    fn on_window(window: Vec2, pixels_per_unit: f32) -> Camera {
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

    use super::*;

    #[test]
    fn every_shape_from_4_by_3_to_32_by_9_shows_at_least_the_same_world() {
        for width in (960..=2560).step_by(20) {
            let camera = Camera::on_world(vec2(width as f32, 720.0), Vec2::ZERO, Vec2::ZERO);
            assert!(camera.size().cmpge(LEAST_SHOWN - 0.01).all(), "{width}");
        }
    }

    #[test]
    fn no_shape_or_shake_shows_more_than_the_view_size_or_the_limit() {
        for window in [vec2(1280., 720.), vec2(9000., 500.), vec2(600., 1000.), Vec2::ZERO] {
            let camera = Camera::on_world(window, Vec2::ZERO, vec2(100.0, -100.0));
            assert!(camera.size().cmple(MOST_SHOWN + 0.01).all(), "{window}");
            for corner in [Vec2::ZERO, window].map(|it| camera.point_at(it).abs()) {
                assert!(corner.cmple(Camera::view_size(window) / 2.0 + 0.01).all(), "{window}");
            }
        }
    }

    #[test]
    fn the_hud_follows_the_window_and_the_setting_as_far_as_it_fits() {
        let table = [
            (vec2(800., 600.), 1.0, 800. / 960.),
            (vec2(1280., 720.), 1.0, 1.0),
            (vec2(1280., 720.), 1.3, 1.3),
            (vec2(3840., 2160.), 1.0, 3.0),
            (vec2(3840., 2160.), 0.5, 1.5),
        ];
        for (window, scale, pixels_per_unit) in table {
            assert_eq!(Camera::on_hud(window, scale).pixels_per_unit(), pixels_per_unit);
        }
    }

    #[test]
    fn a_far_point_is_pulled_to_the_edge_along_its_bearing() {
        let (camera, inset) = (Camera::on_hud(USUAL_SIZE, 1.0), Vec2::splat(40.0));
        let far = camera.centre() + vec2(1200.0, 100.0);
        assert_eq!(camera.pull_into_view(far, inset), camera.centre() + vec2(600.0, 50.0));
        assert_eq!(camera.pull_into_view(vec2(100.0, 100.0), inset), vec2(100.0, 100.0));
    }
}
