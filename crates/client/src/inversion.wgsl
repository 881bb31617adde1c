struct VertexOutput {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
    @location(1) color: vec4<f32>,
}

@group(1) @binding(0) var positive: texture_2d<f32>;
@group(1) @binding(1) var positive_sampler: sampler;

// Inverting linear light would wash nearly everything out to white, so this inverts its square
// root, which is close to what the eye sees.
@fragment
fn fs_main(in: VertexOutput) -> @location(0) vec4<f32> {
    let negative = 1.0 - sqrt(textureSample(positive, positive_sampler, in.uv).rgb);
    return vec4<f32>(negative * negative, 1.0);
}
