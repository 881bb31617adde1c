use ggez::graphics::{GraphicsContext, Image, WgpuContext};
use glam::UVec2;
use wgpu::{CommandEncoder, Device, LoadOp, RenderPass, TextureFormat, TextureUsages, TextureView};

use super::pipelines::{Pipelines, cover};
use crate::paint::stamp_sheet;

pub const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
const NEBULA_SIDE: u32 = 1024;

pub fn new_target(device: &Device, size: UVec2) -> TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: TextureUsages::RENDER_ATTACHMENT
            | TextureUsages::TEXTURE_BINDING
            | TextureUsages::COPY_SRC
            | TextureUsages::COPY_DST,
        view_formats: &[],
    });
    texture.create_view(&Default::default())
}

/// Nothing is cleared, which is slow in software: what comes first covers the whole target anyway.
pub fn begin_pass<'a>(commands: &'a mut CommandEncoder, view: &TextureView) -> RenderPass<'a> {
    let ops = wgpu::Operations { load: LoadOp::Load, store: wgpu::StoreOp::Store };
    let target =
        wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    let color_attachments = &[Some(target)];
    commands
        .begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments, ..Default::default() })
}

pub fn stamp_sheet(gfx: &GraphicsContext) -> TextureView {
    let (texels, side) = (stamp_sheet::bake(), stamp_sheet::SIDE as u32);
    Image::from_pixels(gfx, texels.as_flattened(), FORMAT, side, side).wgpu().clone()
}

/// A tile of cloud densities, which each level colours in its own way.
pub fn nebula(wgpu: &WgpuContext, pipelines: &Pipelines) -> TextureView {
    let tile = new_target(&wgpu.device, UVec2::splat(NEBULA_SIDE));
    let unread = pipelines.bind_tiled(&new_target(&wgpu.device, UVec2::ONE));
    let mut commands = wgpu.device.create_command_encoder(&Default::default());
    cover(&mut begin_pass(&mut commands, &tile), &pipelines.clouds, &unread);
    wgpu.queue.submit([commands.finish()]);
    tile
}
