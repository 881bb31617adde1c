use wgpu::{
    AddressMode, BindGroup, BindGroupLayout, BindingResource, BindingType, BlendComponent,
    BlendFactor, BlendState, Buffer, BufferUsages, Device, FilterMode, PrimitiveTopology,
    RenderPass, RenderPipeline, Sampler, TextureView, VertexBufferLayout, VertexStepMode,
    vertex_attr_array,
};

use super::Globals;
use super::glyphs::Quad;
use super::stream::new_buffer;
use super::textures::FORMAT;
use crate::paint::{Instance, Vertex};

const SHADERS: &str = concat!(
    include_str!("shared.wgsl"),
    include_str!("scene.wgsl"),
    include_str!("sky.wgsl"),
    include_str!("bloom.wgsl"),
);

const PEN: VertexBufferLayout = VertexBufferLayout {
    array_stride: size_of::<Vertex>() as u64,
    step_mode: VertexStepMode::Vertex,
    attributes: &vertex_attr_array![0 => Float32x2, 1 => Float32x4, 2 => Unorm8x4],
};
const STAMPS: VertexBufferLayout = VertexBufferLayout {
    array_stride: size_of::<Instance>() as u64,
    step_mode: VertexStepMode::Instance,
    attributes: &vertex_attr_array![0 => Float32x4, 1 => Float32x2, 2 => Uint32, 3 => Unorm8x4, 4 => Unorm8x4],
};
const LETTERS: VertexBufferLayout = VertexBufferLayout {
    array_stride: size_of::<Quad>() as u64,
    step_mode: VertexStepMode::Instance,
    attributes: &vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Unorm8x4],
};

/// Every pipeline takes the same bindings: the globals, a sampler and two textures.
pub struct Pipelines {
    device: Device,
    layout: BindGroupLayout,
    clamped: Sampler,
    tiled: Sampler,
    pub globals: Buffer,
    pub pen: RenderPipeline,
    pub stamps: RenderPipeline,
    pub letters: RenderPipeline,
    pub clouds: RenderPipeline,
    pub still_sky: RenderPipeline,
    pub sky: RenderPipeline,
    pub brights: RenderPipeline,
    pub shrink: RenderPipeline,
    pub widen: RenderPipeline,
    pub compose: RenderPipeline,
    pub invert: RenderPipeline,
}

impl Pipelines {
    pub fn new(device: &Device) -> Pipelines {
        let layout = bind_group_layout(device);
        let source = wgpu::ShaderSource::Wgsl(SHADERS.into());
        let module =
            &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source });
        let pipeline_layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&layout)],
            ..Default::default()
        });
        let build = |vertex: &str, fragment: &str, buffers: &[VertexBufferLayout], blend| {
            let is_instanced = buffers.iter().any(|it| it.step_mode == VertexStepMode::Instance);
            let topology = match is_instanced {
                true => PrimitiveTopology::TriangleStrip,
                false => PrimitiveTopology::TriangleList,
            };
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(fragment),
                layout: Some(&pipeline_layout),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some(vertex),
                    compilation_options: Default::default(),
                    buffers,
                },
                primitive: wgpu::PrimitiveState { topology, ..Default::default() },
                depth_stencil: None,
                multisample: Default::default(),
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some(fragment),
                    compilation_options: Default::default(),
                    targets: &[Some(wgpu::ColorTargetState { blend, ..FORMAT.into() })],
                }),
                multiview_mask: None,
                cache: None,
            })
        };
        let over = Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING);
        let whole = |fragment, blend| build("whole_target", fragment, &[], blend);
        Pipelines {
            pen: build("place_vertex", "pen", &[PEN], over),
            stamps: build("place_stamp", "stamp", &[STAMPS], over),
            letters: build("place_letter", "letter", &[LETTERS], over),
            clouds: whole("clouds", None),
            still_sky: whole("still_sky", None),
            sky: whole("sky", None),
            brights: whole("brights", None),
            shrink: whole("blur", None),
            widen: whole("blur", blend(BlendFactor::Constant, BlendFactor::OneMinusConstant)),
            compose: whole("compose", None),
            invert: whole("white", blend(BlendFactor::OneMinusDst, BlendFactor::Zero)),
            globals: new_buffer(device, BufferUsages::UNIFORM, size_of::<Globals>() as u64),
            clamped: sampler(device, AddressMode::ClampToEdge),
            tiled: sampler(device, AddressMode::Repeat),
            device: device.clone(),
            layout,
        }
    }

    pub fn bind(&self, first: &TextureView, second: &TextureView) -> BindGroup {
        self.bind_with(&self.clamped, [first, second])
    }

    pub fn bind_tiled(&self, tile: &TextureView) -> BindGroup {
        self.bind_with(&self.tiled, [tile; 2])
    }

    fn bind_with(&self, sampler: &Sampler, textures: [&TextureView; 2]) -> BindGroup {
        let resources = [self.globals.as_entire_binding(), BindingResource::Sampler(sampler)];
        let resources = resources.into_iter().chain(textures.map(BindingResource::TextureView));
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries = &(0..).zip(resources).map(entry).collect::<Vec<_>>();
        let layout = &self.layout;
        self.device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries })
    }
}

/// Runs a pipeline on every pixel of the target.
pub fn cover(pass: &mut RenderPass, pipeline: &RenderPipeline, bindings: &BindGroup) {
    pass.set_pipeline(pipeline);
    pass.set_bind_group(0, bindings, &[]);
    pass.draw(0..3, 0..1);
}

fn bind_group_layout(device: &Device) -> BindGroupLayout {
    let globals = BindingType::Buffer {
        ty: wgpu::BufferBindingType::Uniform,
        has_dynamic_offset: false,
        min_binding_size: None,
    };
    let texture = BindingType::Texture {
        sample_type: wgpu::TextureSampleType::Float { filterable: true },
        view_dimension: wgpu::TextureViewDimension::D2,
        multisampled: false,
    };
    let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
    let visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
    let entry = |(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries = &(0..).zip([globals, sampler, texture, texture]).map(entry).collect::<Vec<_>>();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries })
}

fn sampler(device: &Device, edges: AddressMode) -> Sampler {
    device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: edges,
        address_mode_v: edges,
        mag_filter: FilterMode::Linear,
        min_filter: FilterMode::Linear,
        ..Default::default()
    })
}

fn blend(src_factor: BlendFactor, dst_factor: BlendFactor) -> Option<BlendState> {
    let color = BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add };
    Some(BlendState { color, alpha: BlendComponent::REPLACE })
}
