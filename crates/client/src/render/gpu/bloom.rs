//! Bright light bleeds: the scene is halved again and again, and the blurs are mixed on the way back up.

use glam::UVec2;
use wgpu::{BindGroup, CommandEncoder, Device, TextureView};

use super::pipelines::{Pipelines, cover};
use super::textures::{begin_pass, new_target};

/// Heights in texels. Only the levels between them show, so the glow looks the same at any density.
const FINEST: u32 = 500;
const COARSEST: u32 = 16;
/// The share of each level that comes from the wider blur below it.
const SPREAD: f64 = 0.62;

struct BloomLevel {
    view: TextureView,
    source: BindGroup,
}

pub struct Bloom {
    pub scene: TextureView,
    pub scene_and_glow: BindGroup,
    scene_source: BindGroup,
    levels: Vec<BloomLevel>,
}

impl Bloom {
    pub fn new(device: &Device, pipelines: &Pipelines, size: UVec2) -> Bloom {
        let halved = |size: UVec2| (size / 2).max(UVec2::ONE);
        let smaller = |&size: &UVec2| (size.y / 2 >= COARSEST).then(|| halved(size));
        let levels: Vec<BloomLevel> = std::iter::successors(Some(halved(size)), smaller)
            .map(|size| new_target(device, size))
            .map(|view| BloomLevel { source: pipelines.bind(&view, &view), view })
            .collect();
        let scene = new_target(device, size);
        Bloom {
            scene_and_glow: pipelines.bind(&scene, &levels[0].view),
            scene_source: pipelines.bind(&scene, &scene),
            scene,
            levels,
        }
    }

    pub fn spread(&self, commands: &mut CommandEncoder, pipelines: &Pipelines) {
        let (mut pipeline, mut source) = (&pipelines.brights, &self.scene_source);
        for level in &self.levels {
            cover(&mut begin_pass(commands, &level.view), pipeline, source);
            (pipeline, source) = (&pipelines.shrink, &level.source);
        }
        for (finer, coarser) in self.levels.iter().zip(&self.levels[1..]).rev() {
            let share = if finer.view.texture().height() > FINEST { 1.0 } else { SPREAD };
            let mut pass = begin_pass(commands, &finer.view);
            pass.set_blend_constant(wgpu::Color { r: share, g: share, b: share, a: share });
            cover(&mut pass, &pipelines.widen, &coarser.source);
        }
    }
}
