// Draws one layer of block areas into its masks, or into its tints. area_colors.wgsl reads both.
//
// The red, green and blue of `masks` are for disabled, ready and active areas. Each is 128 where a
// plain area lies, plus the number of inverted ones. Its alpha is the mix of a ready area.

// This is `AreaQuad` of src/draw/areas.rs.
struct Area {
    @location(0) centre: vec2f,
    @location(1) right: vec2f,
    @location(2) up: vec2f,
    @location(3) masks: vec4f,
    @location(4) tint: vec4f,
}

struct Covered {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) color: vec4f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, area: Area) -> Covered {
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
    let position = area.centre + area.right * corner.x + area.up * corner.y;
    // src/gpu/areas.rs adds this constant.
    return Covered(vec4f(position, 0.0, 1.0), select(area.masks, area.tint, DRAWS_TINTS));
}

@fragment
fn fragment(in: Covered) -> @location(0) vec4f {
    return in.color;
}
