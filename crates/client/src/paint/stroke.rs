use ggez::graphics::Color;

/// The halo's brightness where it meets the stroke.
const HALO: f32 = 0.34;

#[derive(Clone, Copy)]
pub struct Stroke {
    pub(super) color: Color,
    width: f32,
    halo_width: f32,
}

impl Stroke {
    pub fn plain(color: Color, width: f32) -> Stroke {
        Stroke { color, width, halo_width: 0.0 }
    }

    pub fn glowing(color: Color, width: f32) -> Stroke {
        Stroke { color, width, halo_width: 3.0 * width }
    }

    pub fn haloed(color: Color, width: f32, halo_width: f32) -> Stroke {
        Stroke { color, width, halo_width }
    }

    pub(super) fn profile(self, pixels_per_unit: f32) -> StrokeProfile {
        StrokeProfile {
            core: self.width * pixels_per_unit / 2.0,
            halo: (self.halo_width * pixels_per_unit).max(1.0),
            brightness: if self.halo_width > 0.0 { HALO } else { 0.0 },
        }
    }
}

/// A cross-section, in pixels: a core that covers what is beneath, and a halo that adds light to it.
/// The shader works out both for each pixel, so edges are smooth at any density.
#[derive(Clone, Copy)]
pub(super) struct StrokeProfile {
    /// From the middle to the core's edge.
    pub core: f32,
    /// From there to the halo's end.
    pub halo: f32,
    pub brightness: f32,
}

impl StrokeProfile {
    pub const COVER: StrokeProfile = StrokeProfile { core: 1.0, halo: 1.0, brightness: 0.0 };
    pub const LIGHT: StrokeProfile = StrokeProfile::glow(1e6);

    /// Light alone, which fades out over `reach`.
    pub const fn glow(reach: f32) -> StrokeProfile {
        StrokeProfile { core: -1.0, halo: reach + 1.0, brightness: 1.0 }
    }

    pub fn reach(self) -> f32 {
        self.core + self.halo
    }
}
