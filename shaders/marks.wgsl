// The shapes of the X-ray and the HUD. As in notes.wgsl, each is a signed distance from the point
// `at`. `half` is half the size of the quad. A result is white where the quad's colour is to show.

// These are the variants of `Pattern` in src/draw/style.rs.
const EMPTY = 0u;
const SLASHES = 1u;
const DOTS = 2u;
const BARS = 3u;
const DASHED = 4u;
const CROSSES = 5u;
const RINGS = 6u;
const ZIGZAGS = 7u;

// These are variants of `Ends` there, and they unpack its `ghost_detail`.
const POINTED = 1u;
const ROUND = 2u;
const FIELD_MASK = 0xfu;
const ENDS_SHIFT = 4u;
const THINNING_SHIFT = 8u;

// This turns a distance along an axis into the distance to a diagonal.
const COS_45_DEGREES = 0.707;
const FAR_AWAY = 1e3;

// The distance to the nearest multiple of `period`.
fn to_nearest(position: f32, period: f32) -> f32 {
    return abs(fract(position / period + 0.5) - 0.5) * period;
}

// The distance to the pattern that fills a ghost.
fn hatching(at: vec2f, pattern: u32) -> f32 {
    let to_slash = to_nearest(at.x - at.y, 14.0) * COS_45_DEGREES;
    var distance = FAR_AWAY;
    if pattern == SLASHES {
        distance = to_slash - 1.5;
    } else if pattern == DOTS {
        distance = length(vec2f(to_nearest(at.x, 11.0), to_nearest(at.y + 5.5, 11.0))) - 2.3;
    } else if pattern == BARS {
        distance = to_nearest(at.x, 10.0) - 1.1;
    } else if pattern == CROSSES {
        let to_backslash = to_nearest(at.x + at.y, 14.0) * COS_45_DEGREES;
        distance = min(to_slash, to_backslash) - 0.9;
    } else if pattern == RINGS {
        let to_centre = length(vec2f(to_nearest(at.x, 17.0), to_nearest(at.y, 17.0)));
        distance = abs(to_centre - 5.0) - 1.0;
    } else if pattern == ZIGZAGS {
        distance = to_nearest(at.y + to_nearest(at.x, 16.0) - 4.0, 18.0) * COS_45_DEGREES - 1.1;
    }
    return distance;
}

// The outline of a box or a note, with a pattern on a dark shade inside it. Thinning takes those
// away, and makes the outline finer.
fn ghost(at: vec2f, half: vec2f, pixel: f32, detail: u32) -> vec4f {
    let pattern = detail & FIELD_MASK;
    let ends = (detail >> ENDS_SHIFT) & FIELD_MASK;
    let fullness = 1.0 - f32(detail >> THINNING_SHIFT) / 255.0;
    let half_stroke = 0.7 + 0.55 * fullness;
    let corner_radius = min(select(5.0, FAR_AWAY, ends == ROUND), min(half.x, half.y) - 1.0);
    var distance = rounded_box(at, half - 1.0, corner_radius);
    if ends == POINTED {
        distance = max(distance, bevel(at, half.x - 1.0));
    }
    var outline = inside(abs(distance + half_stroke) - half_stroke, pixel);
    if pattern == DASHED {
        outline *= inside(to_nearest(abs(at.x) - abs(at.y), 14.0) - 4.2, pixel);
    }
    // A large ghost has a fainter pattern, so that what lies under it can be seen.
    let pattern_opacity = select(0.7, 0.3, half.y > 30.0) * fullness;
    let ink = max(outline, pattern_opacity * inside(max(hatching(at, pattern), distance), pixel));
    let shade = select(0.3, 0.0, pattern == EMPTY) * fullness * inside(distance, pixel);
    return vec4f(vec3f(ink), max(ink, shade));
}

// A cross on a dark disc.
fn badge(at: vec2f, half: vec2f, pixel: f32) -> vec4f {
    let ink = inside(segment(abs(at), vec2f(0.0), half * 0.38) - 1.3, pixel);
    let disc = 0.85 * inside(length(at) - half.x + 0.5, pixel);
    return vec4f(vec3f(ink), max(ink, disc));
}

// A row of dots, slanted dashes or triangles. With the pattern CROSSES, it is one badge.
fn dashes(at: vec2f, half: vec2f, pixel: f32, pattern: u32) -> vec4f {
    if pattern == CROSSES {
        return badge(at, half, pixel);
    }
    var distance = length(vec2f(to_nearest(at.x, 12.0), at.y)) - half.y;
    if pattern == SLASHES {
        distance = to_nearest(at.x - at.y + 13.0, 26.0) - 8.5;
    } else if pattern == BARS {
        // These are small triangles that point to the line's front.
        distance = (to_nearest(at.x, 90.0) * 1.5 + at.y - half.y) * 0.55;
    }
    return vec4f(inside(distance, pixel));
}

// An arrow that points up. A dashed one has two heads, so that it differs in more than colour. A
// zigzag is the bare head that a flick has.
fn arrow(at: vec2f, half: f32, pixel: f32, pattern: u32) -> f32 {
    // The two sides mirror each other, and this runs to 1 at the edge of the quad.
    let mirrored = vec2f(abs(at.x), at.y) / half;
    let is_bare = pattern == ZIGZAGS;
    let head_end = select(vec2f(0.55, 0.12), vec2f(0.75, -0.05), is_bare);
    var distance = segment(mirrored, vec2f(0.0, 0.7), head_end);
    if pattern == DASHED {
        distance = min(distance, segment(mirrored, vec2f(0.0, -0.05), vec2f(0.55, -0.63)));
    } else if !is_bare {
        distance = min(distance, segment(mirrored, vec2f(0.0, 0.7), vec2f(0.0, -0.7)));
    }
    return inside((distance - select(0.15, 0.11, is_bare)) * half, pixel);
}

// The outline of a circle, whose thickness is a share of its radius.
fn ring(at: vec2f, radius: f32, pixel: f32) -> f32 {
    let half_stroke = 0.13 * radius;
    return inside(abs(length(at) - radius + half_stroke + 0.5) - half_stroke, pixel);
}

fn mark(fill: u32, at: vec2f, half: vec2f, pixel: f32, detail: u32) -> vec4f {
    if fill == Ghost {
        return ghost(at, half, pixel, detail);
    } else if fill == Dashes {
        return dashes(at, half, pixel, detail);
    } else if fill == Ring {
        return vec4f(ring(at, half.y, pixel));
    } else if fill == Arrow {
        return vec4f(arrow(at, half.y, pixel, detail));
    }
    // The only other fill is Rounded.
    let corner_radius = min(f32(detail), min(half.x, half.y));
    return vec4f(inside(rounded_box(at, half, corner_radius), pixel));
}
