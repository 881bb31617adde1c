// The painter's three media. Colours come out premultiplied: one without alpha only adds light.

// As in stamp_sheet.rs.
const CELLS_PER_SIDE = 8u;
const REACH = 1.6;
const REACH_WITHOUT_HALO = 1.1;

fn clip(pixel: vec2<f32>) -> vec4<f32> {
    return vec4(pixel / globals.window * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
}

fn shown(color: vec4<f32>) -> vec4<f32> {
    return saturate(globals.palette * color);
}

fn quad_corner(index: u32) -> vec2<f32> {
    return vec2(f32(index & 1u), f32(index >> 1u));
}

struct Ink {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(linear) color: vec4<f32>,
    @location(1) @interpolate(linear) across: f32,
    // The core's half-width, 1 / the halo's width, and the halo's brightness.
    @location(2) @interpolate(flat) profile: vec3<f32>,
}

@vertex
fn place_vertex(
    @location(0) pixel: vec2<f32>,
    @location(1) profile: vec4<f32>,
    @location(2) color: vec4<f32>,
) -> Ink {
    return Ink(clip(pixel), shown(color), profile.x, profile.yzw);
}

@fragment
fn pen(ink: Ink) -> @location(0) vec4<f32> {
    let outside = abs(ink.across) - ink.profile.x;
    let core = saturate(0.5 - outside);
    let near = saturate(1.0 - outside * ink.profile.y);
    let light = mix(near * near * ink.profile.z, 1.0, core);
    return vec4(ink.color.rgb * light, core) * ink.color.a;
}

struct Impression {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(linear) uv: vec2<f32>,
    @location(1) @interpolate(flat) color: vec4<f32>,
    // Flash, halo, body and cover.
    @location(2) @interpolate(flat) finish: vec4<f32>,
    // In pixels: the stamp's radius, and the width of its rim.
    @location(3) @interpolate(flat) measures: vec2<f32>,
}

@vertex
fn place_stamp(
    @builtin(vertex_index) index: u32,
    @location(0) centre_and_facing: vec4<f32>,
    @location(1) size: vec2<f32>,
    @location(2) cell: u32,
    @location(3) color: vec4<f32>,
    @location(4) finish: vec4<f32>,
) -> Impression {
    let corner = (2.0 * quad_corner(index) - 1.0) * select(REACH_WITHOUT_HALO, REACH, finish.y > 0.0);
    let facing = centre_and_facing.zw;
    let pixel = centre_and_facing.xy + mat2x2(facing, vec2(-facing.y, facing.x)) * (corner * size);
    let cell_corner = vec2(f32(cell % CELLS_PER_SIDE), f32(cell / CELLS_PER_SIDE));
    let uv = (cell_corner + 0.5 + corner / (2.0 * REACH)) / f32(CELLS_PER_SIDE);
    let radius = max(min(size.x, size.y), 1.5);
    let rim = min(0.17 * radius, 0.05 * radius + globals.window.y / 900.0);
    return Impression(clip(pixel), uv, shown(color), finish, vec2(radius, rim));
}

@fragment
fn stamp(print: Impression) -> @location(0) vec4<f32> {
    let texel = read(first, print.uv);
    let depths = 0.5 + (0.5 - texel.rgb) * print.measures.x;
    // The hull, its plates and its lights.
    let inside = saturate(depths);
    let rim = saturate(1.0 + print.measures.y - depths.x);
    let tone = max(max(print.finish.z, rim), 0.5 * inside.y);
    // The lights of a dimmed stamp dim faster than its rim, or a horde would be a field of white dots.
    let brightness = max(print.color.r, max(print.color.g, print.color.b));
    let body = print.color.rgb * max(tone, inside.z) + 0.6 * inside.z * brightness * brightness * brightness;
    let halo = print.color.rgb * texel.a * print.finish.y;
    let light = mix(halo, mix(body, vec3(1.0), print.finish.x), inside.x);
    return vec4(light, inside.x * print.finish.w) * print.color.a;
}

struct Type {
    @builtin(position) position: vec4<f32>,
    @location(0) @interpolate(linear) uv: vec2<f32>,
    @location(1) @interpolate(flat) color: vec4<f32>,
}

@vertex
fn place_letter(
    @builtin(vertex_index) index: u32,
    @location(0) on_screen: vec4<f32>,
    @location(1) on_sheet: vec4<f32>,
    @location(2) color: vec4<f32>,
) -> Type {
    let corner = quad_corner(index);
    return Type(clip(on_screen.xy + corner * on_screen.zw), on_sheet.xy + corner * on_sheet.zw, shown(color));
}

@fragment
fn letter(glyph: Type) -> @location(0) vec4<f32> {
    let texel = read(second, glyph.uv);
    // Raised, since light text that is blended in sRGB looks thin.
    let coverage = texel.a * (2.0 - texel.a);
    return vec4(glyph.color.rgb * texel.rgb, 1.0) * glyph.color.a * coverage;
}
