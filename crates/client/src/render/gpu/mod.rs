//! Submits a prepared [`Frame`] on ggez's device.
//!
//! Colours are blended as they are stored, without the conversion from sRGB that is slow in software.

mod backdrop;
mod bloom;
mod glyphs;
mod pipelines;
mod stream;
mod textures;

use bytemuck::{Pod, Zeroable};
use ggez::GameResult;
use ggez::graphics::{GraphicsContext, Image, WgpuContext};
use glam::{Mat4, UVec2};
use wgpu::{BindGroup, BufferUsages, IndexFormat, RenderPass, TextureFormat, TextureView};

use self::backdrop::Backdrop;
use self::bloom::Bloom;
use self::glyphs::Glyphs;
use self::pipelines::Pipelines;
use self::stream::Stream;
use self::textures::{begin_pass, new_target};
use crate::paint::{Batch, Medium};
use crate::render::frame::Frame;
use crate::render::world::Detail;

/// `Globals` in `shared.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Globals {
    window: [f32; 2],
    fringe: f32,
    sky_span: f32,
    sky_offsets: [[f32; 2]; 2],
    sky_colors: [[f32; 4]; 4],
    palette: [[f32; 4]; 4],
}

/// What has the size of the window.
struct Targets {
    size: UVec2,
    picture: TextureView,
    /// The same bytes, in the format that ggez presents.
    presented: Image,
    backdrop: Backdrop,
    bloom: Bloom,
}

pub struct Gpu {
    pipelines: Pipelines,
    glyphs: Glyphs,
    sheets: BindGroup,
    nebula: BindGroup,
    targets: Option<Targets>,
    vertices: Stream,
    indices: Stream,
    stamps: Stream,
    letters: Stream,
}

impl Gpu {
    pub fn new(gfx: &GraphicsContext) -> Gpu {
        let (wgpu, glyphs) = (gfx.wgpu(), Glyphs::new(gfx.wgpu()));
        let pipelines = Pipelines::new(&wgpu.device);
        let stream = |usage| Stream::new(&wgpu.device, usage);
        Gpu {
            sheets: pipelines.bind(&textures::stamp_sheet(gfx), glyphs.view()),
            nebula: pipelines.bind_tiled(&textures::nebula(wgpu, &pipelines)),
            pipelines,
            glyphs,
            targets: None,
            vertices: stream(BufferUsages::VERTEX),
            indices: stream(BufferUsages::INDEX),
            stamps: stream(BufferUsages::VERTEX),
            letters: stream(BufferUsages::VERTEX),
        }
    }

    pub fn is_software(gfx: &GraphicsContext) -> bool {
        gfx.wgpu().device.adapter_info().device_type == wgpu::DeviceType::Cpu
    }

    pub fn submit(&mut self, gfx: &mut GraphicsContext, frame: &Frame) -> GameResult {
        let size = frame.window.as_uvec2().max(UVec2::ONE);
        let kept = self.targets.take().filter(|targets| targets.size == size);
        let mut targets = kept.unwrap_or_else(|| Targets::new(gfx, &self.pipelines, size));
        self.glyphs.set(gfx.wgpu(), &frame.painter.letters);
        self.upload(gfx.wgpu(), frame);
        if let Some(commands) = gfx.commands() {
            self.encode(commands, frame, &mut targets);
        }
        gfx.present(&self.targets.insert(targets).presented)
    }

    fn upload(&mut self, wgpu: &WgpuContext, frame: &Frame) {
        let globals = Globals {
            window: frame.window.into(),
            fringe: frame.fringe,
            sky_span: frame.nebula.span,
            sky_offsets: frame.nebula.offsets.map(Into::into),
            sky_colors: frame.nebula.colors.map(Into::into),
            palette: Mat4::from_mat3(frame.color_vision.matrix()).to_cols_array_2d(),
        };
        wgpu.queue.write_buffer(&self.pipelines.globals, 0, bytemuck::bytes_of(&globals));
        self.vertices.fill(wgpu, &frame.painter.pen.vertices);
        self.indices.fill(wgpu, &frame.painter.pen.indices);
        self.stamps.fill(wgpu, &frame.painter.stamps);
        self.letters.fill(wgpu, self.glyphs.quads());
    }

    fn encode(&self, commands: &mut wgpu::CommandEncoder, frame: &Frame, targets: &mut Targets) {
        let pipelines = &self.pipelines;
        let mut pass = match frame.detail {
            Detail::Low => {
                targets.backdrop.refresh(commands, &frame.nebula, pipelines, &self.nebula);
                targets.backdrop.copy_to(commands, &frame.nebula, &targets.picture);
                let mut pass = begin_pass(commands, &targets.picture);
                self.draw(&mut pass, &frame.world_layer);
                pass
            }
            Detail::High => {
                let mut pass = begin_pass(commands, &targets.bloom.scene);
                pipelines::cover(&mut pass, &pipelines.sky, &self.nebula);
                self.draw(&mut pass, &frame.world_layer);
                drop(pass);
                targets.bloom.spread(commands, pipelines);
                let mut pass = begin_pass(commands, &targets.picture);
                pipelines::cover(&mut pass, &pipelines.compose, &targets.bloom.scene_and_glow);
                pass
            }
        };
        self.draw(&mut pass, &frame.front_layer);
        if frame.is_inverted {
            pipelines::cover(&mut pass, &pipelines.invert, &self.sheets);
        }
        self.draw(&mut pass, &frame.overlay_layer);
        drop(pass);

        let (from, to) = (targets.picture.texture(), targets.presented.wgpu().texture());
        commands.copy_texture_to_texture(from.as_image_copy(), to.as_image_copy(), from.size());
    }

    fn draw(&self, pass: &mut RenderPass, layer: &[Batch]) {
        pass.set_bind_group(0, &self.sheets, &[]);
        pass.set_index_buffer(self.indices.slice(), IndexFormat::Uint32);
        for Batch { medium, range } in layer {
            let (pipeline, stream) = match medium {
                Medium::Pen => (&self.pipelines.pen, &self.vertices),
                Medium::Stamps => (&self.pipelines.stamps, &self.stamps),
                Medium::Letters => (&self.pipelines.letters, &self.letters),
            };
            pass.set_pipeline(pipeline);
            pass.set_vertex_buffer(0, stream.slice());
            match medium {
                Medium::Pen => pass.draw_indexed(range.clone(), 0, 0..1),
                Medium::Stamps | Medium::Letters => pass.draw(0..4, range.clone()),
            }
        }
    }
}

impl Targets {
    fn new(gfx: &GraphicsContext, pipelines: &Pipelines, size: UVec2) -> Targets {
        let device = &gfx.wgpu().device;
        // So that presenting undoes whatever conversion the window's surface applies.
        let is_srgb = gfx.surface_format().is_srgb();
        let format = if is_srgb { TextureFormat::Rgba8UnormSrgb } else { textures::FORMAT };
        let black = vec![0; 4 * size.element_product() as usize];
        Targets {
            size,
            picture: new_target(device, size),
            presented: Image::from_pixels(gfx, &black, format, size.x, size.y),
            backdrop: Backdrop::new(device, size),
            bloom: Bloom::new(device, pipelines, size),
        }
    }
}
