// Draws every quad. Colours are premultiplied and blended in gamma space. src/gpu/quads.rs adds the shapes in
// notes.wgsl and marks.wgsl, a constant for each fill, and the HAS_ constants that leave out unused fills.

struct Camera {
    // Half the viewport, in stage units.
    half: vec2f,
    units_per_pixel: f32,
    padding: f32,
}

@group(0) @binding(0) var<uniform> camera: Camera;
@group(0) @binding(1) var smooth_sampler: sampler;
@group(1) @binding(0) var atlas: texture_2d_array<f32>;
@group(1) @binding(1) var glyph_sheet: texture_2d<f32>;
@group(2) @binding(0) var screen: texture_2d<f32>;

const BUTTED = 0x100u;
const LAST_MIP_LEVEL = 5.0;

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
    // From -1 to 1 across the quad.
    @location(0) local: vec2f,
    // Half the distance between opposite edges, in pixels.
    @location(1) @interpolate(flat, either) half_pixels: vec2f,
    @location(2) @interpolate(flat, either) region: vec4f,
    @location(3) @interpolate(flat, either) color: vec4f,
    @location(4) @interpolate(flat, either) style: u32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, quad: Instance) -> Fragment {
    let area = abs(quad.right.x * quad.up.y - quad.right.y * quad.up.x);
    let half_pixels = area / vec2f(length(quad.up), length(quad.right)) / camera.units_per_pixel;
    // Each edge moves out a little, to reach every pixel that it partly covers.
    let margin = vec2f(0.75, select(0.75, 0.0, (quad.style & BUTTED) != 0u));
    let local = (vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0) * (1.0 + margin / half_pixels);
    var position = vec4f((quad.centre + quad.right * local.x + quad.up * local.y) / camera.half, 0.0, 1.0);
    // Written so that NaN fails it too.
    if !(min(half_pixels.x, half_pixels.y) > 1e-3 && area < 1e24) {
        position = vec4f(2.0, 2.0, 0.0, 1.0);
    }
    return Fragment(position, local, half_pixels, quad.region, vec4f(quad.color.rgb, 1.0) * quad.color.a, quad.style);
}

// `footprint` is the texels that one pixel spans along each of the picture's axes.
fn picture(at: vec2f, footprint: vec2f, region: vec4f, layer: u32) -> vec4f {
    // A picture squeezed along one axis takes several samples along it, and so stays sharp along the other.
    let longest = max(footprint.x, footprint.y);
    let taps = clamp(round(longest / max(min(footprint.x, footprint.y), 1.0)), 1.0, 4.0);
    // Past the level at which a thin picture is one texel across, a sample would reach beyond it.
    let thinnest = floor(log2(max(min(region.z - region.x, region.w - region.y), 1.0)));
    let level = clamp(log2(longest / taps) - 0.25, 0.0, min(thinnest, LAST_MIP_LEVEL));
    let stride = select(vec2f(0.0), footprint / taps, footprint == vec2f(longest));
    // Samples stay half a texel inside the region, so that no neighbour in the atlas bleeds in.
    let inset = 0.5 * exp2(ceil(level));
    let middle = floor((region.xy + region.zw) / (4.0 * inset)) * 2.0 * inset + inset;
    let lowest = min(region.xy + inset, middle);
    let highest = max(region.zw - inset, min(lowest, middle));
    let side = vec2f(textureDimensions(atlas));
    var sum = vec4f(0.0);
    for (var tap = 0.0; tap < taps; tap += 1.0) {
        let spot = clamp(at + stride * (tap - (taps - 1.0) / 2.0), lowest, highest);
        sum += textureSampleLevel(atlas, smooth_sampler, spot / side, layer, level);
    }
    return sum / taps;
}

fn glyph(at: vec2f, footprint: vec2f, region: vec4f) -> vec4f {
    let spot = clamp(at, region.xy + 0.5, region.zw - 0.5) / vec2f(textureDimensions(glyph_sheet));
    let coverage = textureSampleLevel(glyph_sheet, smooth_sampler, spot, 0.0).r;
    // Past the largest bitmap, a steeper edge keeps the text sharp.
    let magnification = clamp(1.0 / max(footprint.x, footprint.y), 1.0, 16.0);
    return vec4f(saturate((coverage - 0.5) * magnification + 0.5));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    let extent = in.region.zw - in.region.xy;
    let at = in.region.xy + extent * (in.local * vec2f(0.5, -0.5) + 0.5);
    let footprint = abs(extent) / (2.0 * in.half_pixels);
    let half = abs(extent) / 2.0;
    let fill = in.style & 0xffu;
    let detail = in.style >> 16u;

    var color = vec4f(1.0);
    if HAS_PICTURES && fill == Picture {
        color = picture(at, footprint, in.region, detail);
    } else if HAS_BLURRED && fill == Blurred {
        let spot = max(min(at, in.region.zw - 0.5), in.region.xy + 0.5) / vec2f(textureDimensions(atlas));
        color = textureSampleLevel(atlas, smooth_sampler, spot, detail, 0.0);
    } else if HAS_SCREEN && fill == Screen {
        color = vec4f(textureSampleLevel(screen, smooth_sampler, at, 0.0).rgb, 1.0);
    } else if HAS_NOTES && fill >= Tap && fill <= HoldTail {
        color = note(fill, at, footprint, detail == 1u);
    } else if HAS_RINGS && fill == HitRing {
        color = vec4f(hit_ring(at, footprint.x, f32(detail) / 65535.0));
    } else if HAS_MARKS && fill == Glyph {
        color = glyph(at, footprint, in.region);
    } else if HAS_MARKS && fill > Glyph {
        color = mark(fill, at, half, max(footprint.x, footprint.y), detail);
    }

    // The share of the pixel that lies between each pair of edges. It is also right for a quad thinner than a pixel.
    let offset = abs(in.local) * in.half_pixels;
    let cover = saturate(min(offset + 0.5, in.half_pixels) - max(offset - 0.5, -in.half_pixels));
    return color * in.color * cover.x * select(cover.y, 1.0, (in.style & BUTTED) != 0u);
}
