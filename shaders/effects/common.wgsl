// Goes before each built-in effect, which defines `fn effect`. `struct Parameters` and
// `fn read_parameters` are generated from the table in src/assets/shader.rs.
// As in a chart's own shaders, uv runs from 0 at the bottom left to 1 at the top right.

struct Uniforms {
    // The width and the height are in pixels.
    screen_size: vec2f,
    // This is chart time, in seconds.
    time: f32,
    // Each parameter has one entry.
    values: array<vec4f, 63>,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;
@group(0) @binding(1) var screen_texture: texture_2d<f32>;
@group(0) @binding(2) var screen_sampler: sampler;

const PI = 3.14159265;

fn screen(uv: vec2f) -> vec3f {
    return textureSampleLevel(screen_texture, screen_sampler, vec2f(uv.x, 1.0 - uv.y), 0.0).rgb;
}

// Multiplying a uv offset by this gives screen widths on both axes.
fn to_widths() -> vec2f {
    return vec2f(1.0, uniforms.screen_size.y / uniforms.screen_size.x);
}

// Hashes three numbers to one from 0 to 1. Integer arithmetic gives the same on every GPU.
fn chance(a: u32, b: u32, c: u32) -> f32 {
    var bits = a * 0x9e3779b1u + b * 0x85ebca77u + c * 0xc2b2ae3du + 0x27d4eb2fu;
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 12u)) * 0x297a2d39u;
    return f32((bits ^ (bits >> 15u)) >> 8u) / 16777216.0;
}

@fragment
fn main(@location(0) uv: vec2f) -> @location(0) vec4f {
    return vec4f(effect(uv, read_parameters()), 1.0);
}
