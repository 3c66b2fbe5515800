// Draws every quad. Colours are premultiplied, and are blended in gamma space.
//
// src/gpu/variants.rs joins this to the shapes in notes.wgsl and marks.wgsl. It also adds a
// constant for each fill, and the HAS_ constants that leave unused fills out.

struct Camera {
    // Half the size of the viewport, in stage units.
    half_size: vec2f,
    units_per_pixel: f32,
    padding: f32,
}

@group(0) @binding(0) var<uniform> camera: Camera;
@group(0) @binding(1) var linear_sampler: sampler;
@group(1) @binding(0) var atlas: texture_2d_array<f32>;
@group(1) @binding(1) var glyph_sheet: texture_2d<f32>;
@group(2) @binding(0) var screen: texture_2d<f32>;

// These unpack `Style` of src/draw/style.rs.
const FILL_MASK = 0xffu;
const SEAMLESS_FLAG = 0x100u;
const DETAIL_SHIFT = 16u;
const MAX_DETAIL = 65535.0;
const GOLDEN_DETAIL = 1u;

// Each edge moves out by this many pixels, to reach every pixel that it partly covers.
const EDGE_MARGIN = 0.75;
// A quad is not drawn if it is thinner than this, or too large or too far away to compute with.
const MIN_HALF_PIXELS = 1e-3;
const MAX_AREA = 1e24;
const MAX_DISTANCE = 1e24;
const OFF_SCREEN = vec4f(2.0, 2.0, 0.0, 1.0);

// This is one less than `MIP_LEVELS` in src/draw/atlas.rs.
const LAST_MIP_LEVEL = 5.0;
// A slightly larger mip level than the exact one keeps pictures sharp.
const MIP_BIAS = 0.25;
const MAX_SAMPLES = 4.0;
const MAX_GLYPH_SHARPENING = 16.0;

// This is `Quad` of src/draw/quad.rs.
struct Instance {
    @location(0) centre: vec2f,
    @location(1) right: vec2f,
    @location(2) up: vec2f,
    @location(3) region: vec4f,
    @location(4) color: vec4f,
    @location(5) style: u32,
}

struct Fragment {
    @builtin(position) position: vec4f,
    // This runs from -1 to 1 across the quad.
    @location(0) local: vec2f,
    // Half the distance between opposite edges, in pixels.
    @location(1) @interpolate(flat, either) half_pixels: vec2f,
    // The top left corner is in xy, and the bottom right corner is in zw.
    @location(2) @interpolate(flat, either) region: vec4f,
    @location(3) @interpolate(flat, either) color: vec4f,
    @location(4) @interpolate(flat, either) style: u32,
}

// Whether the top and bottom edges are hard, so that the quad joins its neighbours with no seam.
fn is_seamless(style: u32) -> bool {
    return (style & SEAMLESS_FLAG) != 0u;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, quad: Instance) -> Fragment {
    let area = abs(quad.right.x * quad.up.y - quad.right.y * quad.up.x);
    let half_pixels = area / vec2f(length(quad.up), length(quad.right)) / camera.units_per_pixel;
    let margin = vec2f(EDGE_MARGIN, select(EDGE_MARGIN, 0.0, is_seamless(quad.style)));
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
    let local = corner * (1.0 + margin / half_pixels);
    let on_stage = quad.centre + quad.right * local.x + quad.up * local.y;
    var position = vec4f(on_stage / camera.half_size, 0.0, 1.0);
    // A NaN fails these comparisons too.
    let has_size = min(half_pixels.x, half_pixels.y) > MIN_HALF_PIXELS && area < MAX_AREA;
    let has_place = all(abs(quad.centre) < vec2f(MAX_DISTANCE));
    if !(has_size && has_place) {
        position = OFF_SCREEN;
    }
    let premultiplied = vec4f(quad.color.rgb, 1.0) * quad.color.a;
    return Fragment(position, local, half_pixels, quad.region, premultiplied, quad.style);
}

// In the functions for each fill, `at` is the pixel's place in the units of the quad's region, and
// `footprint` is how many of those units the pixel spans along each axis.
fn picture(at: vec2f, footprint: vec2f, region: vec4f, layer: u32) -> vec4f {
    // A picture that is squeezed along one axis takes several samples along it, and so stays sharp
    // along the other.
    let longest = max(footprint.x, footprint.y);
    let shortest = max(min(footprint.x, footprint.y), 1.0);
    let samples = clamp(round(longest / shortest), 1.0, MAX_SAMPLES);
    let stride = select(vec2f(0.0), footprint / samples, footprint == vec2f(longest));

    // Past the level at which a thin picture is one texel across, a sample would reach beyond it.
    let thinnest_side = max(min(region.z - region.x, region.w - region.y), 1.0);
    let last_level = min(floor(log2(thinnest_side)), LAST_MIP_LEVEL);
    let level = clamp(log2(longest / samples) - MIP_BIAS, 0.0, last_level);

    // Samples stay half a texel inside the region, so that no neighbour in the atlas bleeds in.
    let half_texel = 0.5 * exp2(ceil(level));
    let texels_to_middle = floor((region.xy + region.zw) / (4.0 * half_texel));
    let middle = texels_to_middle * 2.0 * half_texel + half_texel;
    let lowest = min(region.xy + half_texel, middle);
    let highest = max(region.zw - half_texel, min(lowest, middle));

    let atlas_size = vec2f(textureDimensions(atlas));
    var sum = vec4f(0.0);
    for (var number = 0.0; number < samples; number += 1.0) {
        let spot = clamp(at + stride * (number - (samples - 1.0) / 2.0), lowest, highest);
        sum += textureSampleLevel(atlas, linear_sampler, spot / atlas_size, layer, level);
    }
    return sum / samples;
}

fn blurred_picture(at: vec2f, region: vec4f, layer: u32) -> vec4f {
    // The region may be less than a texel across, and then `clamp` would be undefined.
    let spot = max(min(at, region.zw - 0.5), region.xy + 0.5);
    let atlas_size = vec2f(textureDimensions(atlas));
    return textureSampleLevel(atlas, linear_sampler, spot / atlas_size, layer, 0.0);
}

fn glyph(at: vec2f, footprint: vec2f, region: vec4f) -> vec4f {
    let spot = clamp(at, region.xy + 0.5, region.zw - 0.5) / vec2f(textureDimensions(glyph_sheet));
    let coverage = textureSampleLevel(glyph_sheet, linear_sampler, spot, 0.0).r;
    // When text is larger than the largest bitmap, a steeper edge keeps it sharp.
    let sharpening = clamp(1.0 / max(footprint.x, footprint.y), 1.0, MAX_GLYPH_SHARPENING);
    return vec4f(saturate((coverage - 0.5) * sharpening + 0.5));
}

// The share of the pixel that lies between each pair of opposite edges. It is also right for a
// quad that is thinner than a pixel.
fn edge_coverage(local: vec2f, half_pixels: vec2f) -> vec2f {
    let offset = abs(local) * half_pixels;
    return saturate(min(offset + 0.5, half_pixels) - max(offset - 0.5, -half_pixels));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let extent = in.region.zw - in.region.xy;
    let at = in.region.xy + extent * (in.local * vec2f(0.5, -0.5) + 0.5);
    let footprint = abs(extent) / (2.0 * in.half_pixels);
    let half = abs(extent) / 2.0;
    let fill = in.style & FILL_MASK;
    let detail = in.style >> DETAIL_SHIFT;

    // A solid fill stays white, and so takes the quad's own colour.
    var color = vec4f(1.0);
    if HAS_PICTURES && fill == Picture {
        color = picture(at, footprint, in.region, detail);
    } else if HAS_BLURRED && fill == Blurred {
        color = blurred_picture(at, in.region, detail);
    } else if HAS_SCREEN && fill == Screen {
        color = textureSampleLevel(screen, linear_sampler, at, 0.0);
        color.a = select(1.0, color.a, detail != 0u);
    } else if HAS_NOTES && fill >= Tap && fill <= HoldTail {
        color = note(fill, at, footprint, detail == GOLDEN_DETAIL);
    } else if HAS_RINGS && fill == HitRing {
        color = vec4f(hit_ring(at, footprint.x, f32(detail) / MAX_DETAIL));
    } else if HAS_MARKS && fill == Glyph {
        color = glyph(at, footprint, in.region);
    } else if HAS_MARKS && fill > Glyph {
        color = mark(fill, at, half, max(footprint.x, footprint.y), detail);
    }

    let coverage = edge_coverage(in.local, in.half_pixels);
    return color * in.color * coverage.x * select(coverage.y, 1.0, is_seamless(in.style));
}
