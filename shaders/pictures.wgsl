// Reads pictures from the atlas, and glyphs from their sheet.

// This is one less than `MIP_LEVELS` in src/draw/tile.rs.
const LAST_MIP_LEVEL = 5.0;
// A slightly larger mip level than the exact one keeps pictures sharp.
const MIP_BIAS = 0.25;
// Two mip levels are mixed only over this share of the way from one to the next. The rest of the
// way reads half as many texels. With any less, a shrinking picture visibly pulses.
const MIP_BLEND_SHARE = 0.75;
const MAX_SAMPLES = 4.0;
const MAX_GLYPH_SHARPENING = 16.0;

// How a pixel reads a picture. Places run from 0 to 1 across the atlas.
struct Sampling {
    first: vec2f,
    // No sample lies before xy or past zw.
    bounds: vec4f,
    // From each sample to the next.
    stride: vec2f,
    samples: f32,
    level: f32,
}

fn mip_level(texels_per_sample: f32, region: vec4f) -> f32 {
    // Past the level at which a thin picture is one texel across, a sample would reach beyond it.
    let thinnest_side = max(min(region.z - region.x, region.w - region.y), 1.0);
    let last_level = min(floor(log2(thinnest_side)), LAST_MIP_LEVEL);
    let exact = clamp(log2(max(texels_per_sample, 1.0)) - MIP_BIAS, 0.0, last_level);
    return floor(exact) + saturate((fract(exact) - 0.5) / MIP_BLEND_SHARE + 0.5);
}

// `at` and `region` are in texels, and `footprint` is how many a pixel spans along each axis.
fn picture_sampling(at: vec2f, footprint: vec2f, region: vec4f) -> Sampling {
    // A picture that is squeezed along one axis takes several samples along it, and so stays sharp
    // along the other.
    let longest = max(footprint.x, footprint.y);
    let shortest = max(min(footprint.x, footprint.y), 1.0);
    let samples = clamp(round(longest / shortest), 1.0, MAX_SAMPLES);
    let stride = select(vec2f(0.0), footprint / samples, footprint == vec2f(longest));
    let first = at - stride * (samples - 1.0) / 2.0;
    let level = mip_level(longest / samples, region);

    // Samples stay half a texel inside the region, so that no neighbour in the atlas bleeds in.
    let half_texel = 0.5 * exp2(ceil(level));
    let texels_to_middle = floor((region.xy + region.zw) / (4.0 * half_texel));
    let middle = texels_to_middle * 2.0 * half_texel + half_texel;
    let lowest = min(region.xy + half_texel, middle);
    let highest = max(region.zw - half_texel, min(lowest, middle));

    let size = vec2f(textureDimensions(atlas));
    let bounds = vec4f(lowest, highest) / size.xyxy;
    return Sampling(first / size, bounds, stride / size, samples, level);
}

fn sum_of_samples(sampling: Sampling, layer: u32) -> vec4f {
    var sum = vec4f(0.0);
    var taken = 0.0;
    // With the test at the top, one sample would take two turns of the loop. A count that is not a
    // number ends it too.
    loop {
        let wanted = sampling.first + sampling.stride * taken;
        let spot = clamp(wanted, sampling.bounds.xy, sampling.bounds.zw);
        sum += textureSampleLevel(atlas, linear_sampler, spot, layer, sampling.level);
        taken += 1.0;
        if !(taken < sampling.samples) {
            break;
        }
    }
    return sum;
}

fn glyph(at: vec2f, footprint: vec2f, bounds: vec4f) -> vec4f {
    let spot = clamp(at, bounds.xy, bounds.zw);
    let coverage = textureSampleLevel(glyph_sheet, linear_sampler, spot, 0.0).r;
    // When text is larger than the largest bitmap, a steeper edge keeps it sharp.
    let sharpening = clamp(1.0 / max(footprint.x, footprint.y), 1.0, MAX_GLYPH_SHARPENING);
    return vec4f(saturate((coverage - 0.5) * sharpening + 0.5));
}
