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

fn from_centre(uv: vec2<f32>) -> vec2<f32> {
    return (uv - 0.5) * vec2(1.0, globals.window.y / globals.window.x) * globals.sky_span;
}

fn far_clouds(uv: vec2<f32>) -> vec3<f32> {
    let tile = read(first, globals.sky_offsets.xy + from_centre(uv));
    let colors = globals.sky_colors;
    let lit = colors[1].rgb * tile.r + colors[2].rgb * tile.g + colors[3].rgb * tile.b;
    return colors[0].rgb + lit * (1.0 - 0.7 * tile.a);
}

fn vignetted(color: vec3<f32>, uv: vec2<f32>) -> vec4<f32> {
    return vec4(color * (1.0 - 0.9 * dot(uv - 0.5, uv - 0.5)), 1.0);
}

@fragment
fn far_sky(spot: Spot) -> @location(0) vec4<f32> {
    return vignetted(far_clouds(spot.uv), spot.uv);
}

// With a nearer veil, which slides over the far clouds.
@fragment
fn deep_sky(spot: Spot) -> @location(0) vec4<f32> {
    let veil = read(first, (globals.sky_offsets.zw + 0.7 * from_centre(spot.uv)).yx);
    let lit = 0.25 * globals.sky_colors[2].rgb * veil.g + 0.3 * globals.sky_colors[3].rgb * veil.b;
    return vignetted(far_clouds(spot.uv) * (1.0 - 0.35 * veil.a) + lit, spot.uv);
}
