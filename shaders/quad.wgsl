// Draws every quad. Colours are premultiplied, and are blended in gamma space.
//
// src/gpu/variants.rs joins this to pictures.wgsl, and to the shapes in notes.wgsl and marks.wgsl.
// It also adds a constant for each fill, and the HAS_ constants that leave unused fills out.
// Whatever is the same all over a quad is worked out in the vertex shader.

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
const UNLIMITED_REACH = 1e30;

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
    // The pixel's place in the units of the quad's region. In a texture it runs from 0 to 1.
    @location(0) at: vec2f,
    // The pixel's place along each of the quad's axes, in pixels.
    @location(1) from_centre: vec2f,
    // Pixels this far from the centre are no longer touched.
    @location(2) @interpolate(flat, either) reach: vec2f,
    // This is below 1 for a quad that is thinner than a pixel.
    @location(3) @interpolate(flat, either) max_coverage: vec2f,
    @location(4) @interpolate(flat, either) color: vec4f,
    @location(5) @interpolate(flat, either) fill: u32,
    @location(6) @interpolate(flat, either) detail: u32,
    // Half the size of the region.
    @location(7) @interpolate(flat, either) half: vec2f,
    // How many of the region's units a pixel spans along each axis.
    @location(8) @interpolate(flat, either) footprint: vec2f,
    // These are the members of `Sampling` in pictures.wgsl.
    @location(9) @interpolate(flat, either) bounds: vec4f,
    @location(10) @interpolate(flat, either) stride: vec2f,
    @location(11) @interpolate(flat, either) samples: f32,
    @location(12) @interpolate(flat, either) level: f32,
}

// A hit effect starts small, so its quad is cut down to what it has reached.
fn cut_to_hit_ring(whole: Instance, progress: f32) -> Instance {
    let radius = hit_ring_reach(progress) + camera.units_per_pixel;
    let share = min(radius / whole.region.z, 1.0);
    var quad = whole;
    quad.right *= share;
    quad.up *= share;
    quad.region *= share;
    return quad;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, instance: Instance) -> Fragment {
    var out: Fragment;
    out.fill = instance.style & FILL_MASK;
    out.detail = instance.style >> DETAIL_SHIFT;
    let is_ring = HAS_RINGS && out.fill == HitRing;
    let progress = f32(out.detail) / MAX_DETAIL;
    var quad = instance;
    if is_ring {
        quad = cut_to_hit_ring(instance, progress);
    }

    let area = abs(quad.right.x * quad.up.y - quad.right.y * quad.up.x);
    // Half the distance between opposite edges.
    let half_pixels = area / vec2f(length(quad.up), length(quad.right)) / camera.units_per_pixel;
    var margin = vec2f(EDGE_MARGIN);
    out.reach = half_pixels + 0.5;
    out.max_coverage = min(2.0 * half_pixels, vec2f(1.0));
    // Hard edges at the top and the bottom let a quad join its neighbours with no seam.
    if (quad.style & SEAMLESS_FLAG) != 0u {
        margin.y = 0.0;
        out.reach.y = UNLIMITED_REACH;
        out.max_coverage.y = 1.0;
    }

    // This runs from -1 to 1 across the quad.
    let corner = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
    let local = corner * (1.0 + margin / half_pixels);
    let on_stage = quad.centre + quad.right * local.x + quad.up * local.y;
    out.position = vec4f(on_stage / camera.half_size, 0.0, 1.0);
    // A NaN fails these comparisons too.
    let has_size = min(half_pixels.x, half_pixels.y) > MIN_HALF_PIXELS && area < MAX_AREA;
    let has_place = all(abs(quad.centre) < vec2f(MAX_DISTANCE));
    if !(has_size && has_place) {
        out.position = OFF_SCREEN;
    }

    let extent = quad.region.zw - quad.region.xy;
    out.at = quad.region.xy + extent * (local * vec2f(0.5, -0.5) + 0.5);
    out.from_centre = local * half_pixels;
    out.half = abs(extent) / 2.0;
    out.footprint = out.half / half_pixels;
    out.color = vec4f(quad.color.rgb, 1.0) * quad.color.a;
    if HAS_PICTURES && out.fill == Picture {
        let sampling = picture_sampling(out.at, out.footprint, quad.region);
        out.at = sampling.first;
        out.bounds = sampling.bounds;
        out.stride = sampling.stride;
        out.samples = sampling.samples;
        out.level = sampling.level;
        out.color /= sampling.samples;
    } else if HAS_MARKS && out.fill == Glyph {
        let sheet_size = vec2f(textureDimensions(glyph_sheet));
        out.at /= sheet_size;
        out.bounds = vec4f(quad.region.xy + 0.5, quad.region.zw - 0.5) / sheet_size.xyxy;
    } else if is_ring {
        out.at = turned_with_hit_ring(out.at, progress);
    }
    return out;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    // A solid fill stays white, and so takes the quad's own colour.
    var color = vec4f(1.0);
    if HAS_PICTURES && in.fill == Picture {
        let sampling = Sampling(in.at, in.bounds, in.stride, in.samples, in.level);
        color = sum_of_samples(sampling, in.detail);
    } else if HAS_SCREEN && in.fill == Screen {
        color = textureSampleLevel(screen, linear_sampler, in.at, 0.0);
        color.a = select(1.0, color.a, in.detail != 0u);
    } else if HAS_NOTES && in.fill >= Tap && in.fill <= HoldTail {
        color = note(in.fill, in.at, in.footprint, in.detail == GOLDEN_DETAIL);
    } else if HAS_RINGS && in.fill == HitRing {
        color = vec4f(hit_ring(in.at, in.footprint.x, f32(in.detail) / MAX_DETAIL));
    } else if HAS_MARKS && in.fill == Glyph {
        color = glyph(in.at, in.footprint, in.bounds);
    } else if HAS_MARKS && in.fill > Glyph {
        color = mark(in.fill, in.at, in.half, max(in.footprint.x, in.footprint.y), in.detail);
    }

    // The share of the pixel that lies between each pair of opposite edges.
    let coverage = clamp(in.reach - abs(in.from_centre), vec2f(0.0), in.max_coverage);
    return color * in.color * (coverage.x * coverage.y);
}
