//! Prepares each frame and submits it, in as much detail as the machine can keep up with.

use std::mem;
use std::time::Instant;

use ggez::GameResult;
use ggez::graphics::GraphicsContext;
use glam::Vec2;
use serde::{Deserialize, Serialize};
use tracing::debug_span;

use crate::paint::{Camera, ColorVision, Painter};
use crate::render::frame::Frame;
use crate::render::gpu::Gpu;
use crate::render::world::Detail;
use crate::view::effects::Effects;
use crate::view::room::RoomScene;

const SLOW_FRAME_SECONDS: f32 = 1.0 / 40.0;
/// A longer frame is a stall, such as that of a dragged or hidden window, and says nothing of the machine.
const MAX_FRAME_SECONDS: f32 = 0.25;
const SLOW_FOR_SECONDS: f32 = 3.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Quality {
    /// High, unless the driver draws in software or frames come too slowly.
    #[default]
    Auto,
    Low,
    High,
}

/// The settings that concern the whole picture.
#[derive(Clone, Copy)]
pub struct PictureOptions {
    pub quality: Quality,
    pub interface_scale: f32,
    pub color_vision: ColorVision,
}

pub struct Renderer {
    quality: Quality,
    governor: DetailGovernor,
    frame: Frame,
    gpu: Gpu,
    last_drawn: Instant,
}

impl Renderer {
    pub fn new(gfx: &GraphicsContext) -> GameResult<Renderer> {
        Ok(Renderer {
            quality: Quality::default(),
            governor: DetailGovernor { has_given_up: Gpu::is_software(gfx), slow_seconds: 0.0 },
            frame: Frame::default(),
            gpu: Gpu::new(gfx),
            last_drawn: Instant::now(),
        })
    }

    pub fn configure(&mut self, options: PictureOptions) {
        self.quality = options.quality;
        self.frame.interface_scale = options.interface_scale;
        self.frame.color_vision = options.color_vision;
    }

    /// The top and the foot of the caret in the last frame, in pixels, if it had one.
    pub fn caret(&self) -> Option<[Vec2; 2]> {
        self.frame.painter.caret
    }

    /// Draws the fight, or without one a drifting sky. `overlay` then paints in the HUD's units, and
    /// is given the world's camera.
    pub fn draw(
        &mut self,
        gfx: &mut GraphicsContext,
        fight: Option<(&RoomScene, &Effects)>,
        overlay: impl FnOnce(&mut Painter, &Camera),
    ) -> GameResult {
        let now = Instant::now();
        let seconds = (now - mem::replace(&mut self.last_drawn, now)).as_secs_f32();
        self.frame.detail = match self.quality {
            Quality::Auto => self.governor.judge(seconds),
            Quality::Low => Detail::Low,
            Quality::High => Detail::High,
        };
        let window = gfx.drawable_size().into();
        debug_span!("prepare_frame")
            .in_scope(|| self.frame.prepare(window, seconds, fight, overlay));
        debug_span!("submit").in_scope(|| self.gpu.submit(gfx, &self.frame))
    }
}

/// Lowers the detail when frames are slow. It never raises it again, since a look that keeps changing is
/// worse than either.
#[derive(Default)]
struct DetailGovernor {
    has_given_up: bool,
    /// The time spent in slow frames, less that spent in quick ones since.
    slow_seconds: f32,
}

impl DetailGovernor {
    fn judge(&mut self, frame_seconds: f32) -> Detail {
        let seconds = if frame_seconds < MAX_FRAME_SECONDS { frame_seconds } else { 0.0 };
        let change = if seconds > SLOW_FRAME_SECONDS { seconds } else { -seconds };
        self.slow_seconds = (self.slow_seconds + change).max(0.0);
        self.has_given_up |= self.slow_seconds > SLOW_FOR_SECONDS;
        if self.has_given_up { Detail::Low } else { Detail::High }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn detail_after(frames: &[f32]) -> Option<Detail> {
        let mut governor = DetailGovernor::default();
        frames.iter().map(|&seconds| governor.judge(seconds)).fold(None, |_, detail| Some(detail))
    }

    #[test]
    fn seconds_of_slow_frames_lower_the_detail_for_good() {
        let frames = [[0.05; 100], [0.001; 100]].concat();
        assert_eq!(detail_after(&frames), Some(Detail::Low));
    }

    #[test]
    fn stalls_and_stray_slow_frames_leave_the_detail_alone() {
        let frames = [&[1.0; 60][..], &[0.1], &[0.016; 20]].concat().repeat(100);
        assert_eq!(detail_after(&frames), Some(Detail::High));
    }
}
