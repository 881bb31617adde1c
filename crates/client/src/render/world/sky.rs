//! What lies far behind the fight. The farther a thing is, the slower it slides by.

use ggez::graphics::Color;
use glam::Vec2;
use hitstop_clock::Tick;
use hitstop_sim::Dice;

use super::planet::Planet;
use super::sky_themes::SkyTheme;
use crate::paint::{Camera, Mark, Painter, Print, Tint, palette};
use crate::view::room::RoomScene;

const STARS: usize = 1050;
const STARS_PER_GLINT: usize = 30;
/// The stars repeat at this size, so that one wraps around out of sight in a window of any shape.
const FIELD: Vec2 = Vec2::new(3100.0, 1240.0);
const NEBULA_TILE: f32 = 2600.0;
/// Shares of the camera's movement.
const CLOUD_PARALLAX: [f32; 2] = [0.05, 0.11];
const PLANET_PARALLAX: f32 = 0.09;
const MOOD_HALF_LIFE_SECONDS: f32 = 0.7;
/// Behind a menu, the camera goes round this circle.
const DRIFT_RADIUS: f32 = 900.0;
const DRIFT_RADIANS_PER_SECOND: f32 = 0.05;

struct Star {
    home: Vec2,
    /// From 0 to 1. A nearer star is larger and brighter, and slides by faster.
    nearness: f32,
    color: Color,
}

/// What the sky's shader needs. Lengths are in tiles.
#[derive(Default)]
pub struct Nebula {
    pub span: f32,
    pub offsets: [Vec2; 2],
    pub colors: [[f32; 4]; 4],
}

pub struct Sky {
    stars: Vec<Star>,
    planet: Planet,
    theme: SkyTheme,
    drift_angle: f32,
}

impl Default for Sky {
    fn default() -> Sky {
        let mut dice = Dice::new(0, 0, Tick(0));
        let stars = (0..STARS).map(|_| Star {
            home: Vec2::new(dice.fraction(), dice.fraction()) * FIELD,
            nearness: dice.fraction() * dice.fraction(),
            color: palette::STAR.toward(palette::FLAME, dice.fraction() * dice.fraction()),
        });
        Sky {
            stars: stars.collect(),
            planet: Planet::new(),
            theme: SkyTheme::of(None),
            drift_angle: 0.0,
        }
    }
}

impl Sky {
    pub fn advance(&mut self, seconds: f32, room: Option<&RoomScene>) {
        self.theme =
            SkyTheme::of(room).toward(self.theme, libm::exp2f(-seconds / MOOD_HALF_LIFE_SECONDS));
        self.drift_angle += DRIFT_RADIANS_PER_SECOND * seconds;
        self.drift_angle %= std::f32::consts::TAU;
    }

    /// Where the camera is while there is no fight.
    pub fn drift(&self) -> Vec2 {
        Vec2::from_angle(self.drift_angle).perp() * DRIFT_RADIUS
    }

    pub fn nebula(&self, camera: &Camera) -> Nebula {
        Nebula {
            span: camera.size().x / NEBULA_TILE,
            offsets: CLOUD_PARALLAX.map(|share| camera.centre() * share / NEBULA_TILE),
            colors: self.theme.colors.map(Into::into),
        }
    }

    pub fn draw(&self, painter: &mut Painter) {
        let centre = painter.camera.centre();
        let planet = centre * (1.0 - PLANET_PARALLAX) + self.theme.planet;
        for (index, star) in self.stars.iter().enumerate() {
            let drift = centre * (0.03 + 0.4 * star.nearness);
            let position = centre + (star.home - drift).rem_euclid(FIELD) - FIELD / 2.0;
            if !painter.camera.sees(position, 20.0) {
                continue;
            }
            let color = star.color.faded(0.35 + 0.6 * star.nearness);
            painter.print(if index.is_multiple_of(STARS_PER_GLINT) {
                Print::light(Mark::Glint, position, 6.0 + 9.0 * star.nearness, color)
            } else {
                Print::light(Mark::Disc, position, 0.9 + 1.1 * star.nearness, color)
            });
        }
        self.planet.draw(&mut painter.pen, planet, &self.theme);
    }
}
