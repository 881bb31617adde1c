// What every shader shares. The other files are appended to this one.

struct Globals {
    window: vec2<f32>,
    // How far red and blue part at the window's edge, as a share of its size.
    fringe: f32,
    // The share of the nebula's tile that the window's width covers.
    sky_span: f32,
    // Where the window's centre lies on the far tile, and on the near one.
    sky_offsets: vec4<f32>,
    // The ground, two clouds and their filaments.
    sky_colors: array<vec4<f32>, 4>,
    // From the colour of what is painted to the one that is shown. It helps the colour-blind.
    palette: mat4x4<f32>,
}

@group(0) @binding(0) var<uniform> globals: Globals;
@group(0) @binding(1) var smoothly: sampler;
@group(0) @binding(2) var first: texture_2d<f32>;
@group(0) @binding(3) var second: texture_2d<f32>;

struct Spot {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(linear) uv: vec2<f32>,
}

// One triangle that covers the target.
@vertex
fn whole_target(@builtin(vertex_index) corner: u32) -> Spot {
    let uv = 2.0 * vec2(f32(corner & 1u), f32(corner >> 1u));
    return Spot(vec4(uv * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0), uv);
}

@fragment
fn white() -> @location(0) vec4<f32> {
    return vec4(1.0);
}

fn read(texture: texture_2d<f32>, uv: vec2<f32>) -> vec4<f32> {
    return textureSampleLevel(texture, smoothly, uv, 0.0);
}
