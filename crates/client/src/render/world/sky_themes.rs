//! Each level and each sector has a sky of its own. All are dark, and mostly cool, so that warm enemies stand out.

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

const SECTORS: [(&str, SkyTheme); 6] = [
    ("rubble-belt", MOODS[2]),
    ("open-void", theme([0x010104, 0x050a1c, 0x0a0618, 0x182448], [520.0, -220.0, 46.0])),
    ("ion-storm", theme([0x030414, 0x0c2670, 0x30126a, 0x3c80d8], [-520.0, 170.0, 190.0])),
    ("crucible", theme([0x080305, 0x3a0e12, 0x241030, 0x6c3420], [300.0, 420.0, 420.0])),
    ("acid-drift", theme([0x020806, 0x0a3c1c, 0x22300a, 0x3c7c30], [500.0, -150.0, 130.0])),
    ("the-nest", theme([0x06030a, 0x340c3c, 0x10103a, 0x6c2c70], [-440.0, -220.0, 240.0])),
];

impl SkyTheme {
    pub fn of(room: Option<&RoomScene>) -> SkyTheme {
        let look = room.and_then(RoomScene::sector).map(|it| it.look.as_ref().unwrap_or(&it.name));
        if let Some(&(_, theme)) =
            SECTORS.iter().find(|(name, _)| look.is_some_and(|it| it == name))
        {
            return theme;
        }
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
