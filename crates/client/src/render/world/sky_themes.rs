//! Each level has a sky of its own. All are dark, and mostly cool, so that warm enemies stand out.

use ggez::graphics::Color;
use glam::Vec2;

use crate::paint::Tint;
use crate::paint::palette::hex;
use crate::view::room::RoomScene;

#[derive(Clone, Copy)]
pub struct SkyTheme {
    /// The ground, two clouds and their filaments.
    pub colors: [Color; 4],
    /// The planet's place, from the middle of the view.
    pub planet: Vec2,
    pub planet_radius: f32,
}

const fn theme([ground, one, other, filaments]: [u32; 4], [x, y, radius]: [f32; 3]) -> SkyTheme {
    let colors = [hex(ground), hex(one), hex(other), hex(filaments)];
    SkyTheme { colors, planet: Vec2::new(x, y), planet_radius: radius }
}

const MOODS: [SkyTheme; 6] = [
    theme([0x03050f, 0x062a52, 0x2c1058, 0x1a6478], [470.0, 190.0, 170.0]),
    theme([0x04040e, 0x161c58, 0x06343c, 0x3c4890], [-480.0, -130.0, 110.0]),
    theme([0x06050a, 0x36200c, 0x062c38, 0x5c4820], [-430.0, 300.0, 260.0]),
    theme([0x02070a, 0x063824, 0x200e44, 0x2c6838], [500.0, -150.0, 130.0]),
    theme([0x030412, 0x0a1e62, 0x340c48, 0x2850a0], [-520.0, 170.0, 190.0]),
    theme([0x030208, 0x180a3a, 0x34061c, 0x442878], [380.0, 330.0, 330.0]),
];

impl SkyTheme {
    pub fn of(room: Option<&RoomScene>) -> SkyTheme {
        let level = room.and_then(|room| room.scene.run.level).map_or(0, |level| level.index);
        MOODS[usize::from(level) % MOODS.len()]
    }

    pub fn toward(self, other: SkyTheme, share: f32) -> SkyTheme {
        SkyTheme {
            colors: std::array::from_fn(|at| self.colors[at].toward(other.colors[at], share)),
            planet: self.planet.lerp(other.planet, share),
            planet_radius: self.planet_radius + (other.planet_radius - self.planet_radius) * share,
        }
    }

    /// The colour of the light that the nebula sheds.
    pub fn light(&self) -> Color {
        let Color { r, g, b, .. } = self.colors[3];
        let brightest = r.max(g).max(b);
        Color::new(r / brightest, g / brightest, b / brightest, 1.0)
    }
}
