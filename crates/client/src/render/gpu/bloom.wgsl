// Light below this does not bleed, which keeps the sky and the dark of a crowd clear.
const THRESHOLD = 0.36;
const BLOOM = 1.5;

// Four smooth reads between texels, which together cover sixteen.
fn around(uv: vec2<f32>) -> vec3<f32> {
    let step = 1.0 / vec2<f32>(textureDimensions(first));
    let slant = vec2(step.x, -step.y);
    let sum = read(first, uv + step) + read(first, uv - step) + read(first, uv + slant) + read(first, uv - slant);
    return sum.rgb / 4.0;
}

@fragment
fn brights(spot: Spot) -> @location(0) vec4<f32> {
    let color = read(first, spot.uv).rgb;
    return vec4(color * smoothstep(THRESHOLD, 1.0, max(color.r, max(color.g, color.b))), 1.0);
}

@fragment
fn blur(spot: Spot) -> @location(0) vec4<f32> {
    return vec4(around(spot.uv), 1.0);
}

@fragment
fn compose(spot: Spot) -> @location(0) vec4<f32> {
    var scene = read(first, spot.uv).rgb;
    if globals.fringe > 0.0 {
        let parting = (spot.uv - 0.5) * 2.0 * globals.fringe;
        scene = vec3(read(first, spot.uv - parting).r, scene.g, read(first, spot.uv + parting).b);
    }
    // It levels off, so that a horde glows without washing out.
    let bleed = BLOOM * read(second, spot.uv).rgb;
    let glow = bleed / (1.0 + 1.7 * max(bleed.r, max(bleed.g, bleed.b)));
    return vec4(scene + glow * (1.0 - scene), 1.0);
}
