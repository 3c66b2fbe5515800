// Turns the masks of areas.wgsl into a premultiplied picture.

struct Settings {
    // In texels of the masks.
    edge_width: f32,
    texels_per_pixel: f32,
    padding: vec2f,
}

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var masks: texture_2d<f32>;
@group(0) @binding(2) var tints: texture_2d<f32>;

const DISABLED_COLOR = vec4f(127.0, 35.0, 35.0, 102.0) / 255.0;
const ACTIVE_COLOR = vec4f(182.0, 60.0, 60.0, 170.0) / 255.0;
const EDGE_COLOR = vec3f(255.0, 84.0, 84.0) / 255.0;
const EDGE_SAMPLES = 12.0;
const TAU = 6.2831853;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0, 0.0, 1.0);
}

fn texel_at(point: vec2f) -> vec2i {
    return clamp(vec2i(floor(point)), vec2i(0), vec2i(textureDimensions(masks)) - 1);
}

// For each state, 1 where its plain areas lie, flipped where exactly one inverted area does.
fn covered(texel: vec4f) -> vec3f {
    let counts = round(texel.rgb * 255.0);
    let plain = step(vec3f(128.0), counts);
    let flipped = vec3f(counts - 128.0 * plain == vec3f(1.0));
    return abs(plain - flipped);
}

@fragment
fn fragment(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
    let centre = pixel.xy * settings.texels_per_pixel;
    // Each of a pixel's four texels counts for its highest state alone, so alpha never adds up.
    var shares = vec3f(0.0);
    var ready_mix = 0.0;
    var tint = vec4f(0.0);
    for (var corner = 0u; corner < 4u; corner++) {
        let offset = (vec2f(f32(corner & 1u), f32(corner >> 1u)) - 0.5) * 0.5;
        let at = texel_at(centre + offset * settings.texels_per_pixel);
        let texel = textureLoad(masks, at, 0);
        let states = covered(texel);
        shares += states * vec3f((1.0 - states.g) * (1.0 - states.b), 1.0 - states.b, 1.0) / 4.0;
        ready_mix = max(ready_mix, texel.a);
        tint = max(tint, textureLoad(tints, at, 0));
    }
    let coverage = shares.r + shares.g + shares.b;
    if coverage == 0.0 {
        return vec4f(0.0);
    }

    var outside = vec3f(0.0);
    for (var number = 0.0; number < EDGE_SAMPLES; number += 1.0) {
        let angle = TAU * number / EDGE_SAMPLES;
        let at = texel_at(centre + settings.edge_width * vec2f(cos(angle), sin(angle)));
        outside += 1.0 - covered(textureLoad(masks, at, 0));
    }
    let activity = (shares.g * ready_mix + shares.b) / coverage;
    let edge = saturate(dot(outside, shares) / coverage / 2.0) * activity;
    let fill = mix(DISABLED_COLOR, ACTIVE_COLOR, activity);
    // A tint takes the place of red, and keeps its brightness.
    let fill_color = mix(fill.rgb, tint.rgb * fill.r, tint.a);
    let edge_color = mix(EDGE_COLOR, tint.rgb, tint.a);
    return mix(vec4f(fill_color, 1.0) * fill.a, vec4f(edge_color, 1.0), edge) * coverage;
}
