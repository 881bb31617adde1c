//! The nebula at low detail. Shading it is the dearest part of a frame in software, so it is drawn once,
//! a little larger than the window, and each frame only copies a part of it.

use glam::{UVec2, Vec2};
use wgpu::{BindGroup, CommandEncoder, Device, Origin3d, TexelCopyTextureInfo, TextureView};

use super::pipelines::{Pipelines, cover};
use super::textures::{begin_pass, new_target};
use crate::render::world::Nebula;

/// On every side, as a share of the window's width. `sky.wgsl` has it too.
const MARGIN: f32 = 0.09;
/// The change in a colour of the sky that is worth drawing it again.
const NOTICEABLE: f32 = 0.008;

pub struct Backdrop {
    view: TextureView,
    window: Vec2,
    margin: Vec2,
    colors: Option<[[f32; 4]; 4]>,
}

impl Backdrop {
    pub fn new(device: &Device, window: UVec2) -> Backdrop {
        let most = UVec2::splat(device.limits().max_texture_dimension_2d);
        let margin =
            UVec2::splat((MARGIN * window.x as f32) as u32).min(most.saturating_sub(window) / 2);
        let view = new_target(device, window + 2 * margin);
        Backdrop { view, window: window.as_vec2(), margin: margin.as_vec2(), colors: None }
    }

    pub fn refresh(
        &mut self,
        commands: &mut CommandEncoder,
        nebula: &Nebula,
        pipelines: &Pipelines,
        clouds: &BindGroup,
    ) {
        let is_fresh = self.colors.is_some_and(|drawn| {
            let mut pairs = drawn.as_flattened().iter().zip(nebula.colors.as_flattened());
            pairs.all(|(drawn, wanted)| (drawn - wanted).abs() < NOTICEABLE)
        });
        if !is_fresh {
            cover(&mut begin_pass(commands, &self.view), &pipelines.still_sky, clouds);
            self.colors = Some(nebula.colors);
        }
    }

    pub fn copy_to(&self, commands: &mut CommandEncoder, nebula: &Nebula, picture: &TextureView) {
        let slide = nebula.offsets[0] / nebula.span * self.window.x;
        let UVec2 { x, y } = (self.margin + slide.clamp(-self.margin, self.margin)).as_uvec2();
        let (origin, to) = (Origin3d { x, y, z: 0 }, picture.texture());
        let from = TexelCopyTextureInfo { origin, ..self.view.texture().as_image_copy() };
        commands.copy_texture_to_texture(from, to.as_image_copy(), to.size());
    }
}
