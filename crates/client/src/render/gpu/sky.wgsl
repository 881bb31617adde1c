// The nebula: baked once as densities, and coloured each frame.

fn slope_at(knot: vec2<f32>, period: f32, seed: u32) -> vec2<f32> {
    let wrapped = vec2<u32>(knot - period * floor(knot / period) + 0.5);
    var bits = wrapped.x * 0x9e3779b1u + wrapped.y * 0x85ebca77u + seed * 0xc2b2ae3du;
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 13u)) * 0x297a2d39u;
    return vec2(f32(bits >> 24u), f32((bits >> 16u) & 255u)) / 127.5 - 1.0;
}

// Gradient noise that repeats at whole values of uv.
fn noise(uv: vec2<f32>, period: f32, seed: u32) -> f32 {
    let knot = floor(uv * period);
    let within = uv * period - knot;
    let ease = within * within * within * (within * (within * 6.0 - 15.0) + 10.0);
    var sum = 0.0;
    for (var index = 0u; index < 4u; index++) {
        let corner = quad_corner(index);
        let weight = mix(1.0 - ease, ease, corner);
        sum += weight.x * weight.y * dot(slope_at(knot + corner, period, seed), within - corner);
    }
    return sum;
}

fn billow(uv: vec2<f32>, coarsest: f32, octaves: u32, seed: u32) -> f32 {
    var sum = 0.0;
    var weight = 1.0;
    for (var octave = 0u; octave < octaves; octave++) {
        sum += weight * noise(uv, coarsest * f32(1u << octave), seed + octave);
        weight *= 0.56;
    }
    return sum;
}

// Two clouds, the filaments in them, and the dust before them.
@fragment
fn clouds(spot: Spot) -> @location(0) vec4<f32> {
    let swirled = spot.uv + 0.07 * vec2(billow(spot.uv, 4.0, 4u, 10u), billow(spot.uv, 4.0, 4u, 20u));
    let one = smoothstep(-0.35, 0.75, billow(swirled, 3.0, 7u, 30u));
    let other = smoothstep(-0.15, 0.8, billow(swirled, 4.0, 7u, 40u));
    let veins = billow(swirled, 6.0, 6u, 50u);
    let ridge = saturate(1.0 - 2.6 * abs(veins));
    let filaments = ridge * ridge * ridge * max(one * one, other * other);
    return vec4(one, other, filaments, smoothstep(0.05, 0.55, veins));
}

// `offsets` slide the far clouds, and a nearer veil over them.
fn nebula(uv: vec2<f32>, offsets: vec4<f32>) -> vec4<f32> {
    let colors = globals.sky_colors;
    let place = (uv - 0.5) * vec2(1.0, globals.window.y / globals.window.x) * globals.sky_span;
    let far = read(first, offsets.xy + place);
    let veil = read(first, (offsets.zw + 0.7 * place).yx);
    let clouds = colors[1].rgb * far.r + colors[2].rgb * far.g + colors[3].rgb * far.b;
    let behind = (colors[0].rgb + clouds * (1.0 - 0.7 * far.a)) * (1.0 - 0.35 * veil.a);
    let color = behind + 0.25 * colors[2].rgb * veil.g + 0.3 * colors[3].rgb * veil.b;
    let vignette = 1.0 - 0.9 * min(dot(uv - 0.5, uv - 0.5), 0.5);
    return vec4(color * vignette, 1.0);
}

@fragment
fn sky(spot: Spot) -> @location(0) vec4<f32> {
    return nebula(spot.uv, globals.sky_offsets);
}

// As in backdrop.rs.
const MARGIN = 0.09;

@fragment
fn still_sky(spot: Spot) -> @location(0) vec4<f32> {
    return nebula((spot.position.xy - MARGIN * globals.window.x) / globals.window, vec4(0.0));
}
