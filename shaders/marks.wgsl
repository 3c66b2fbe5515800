// The X-ray's and the HUD's shapes. Patterns are numbered as `Pattern` in src/draw/quad.rs.

const EMPTY = 0u;
const SLASHES = 1u;
const DOTS = 2u;
const BARS = 3u;
const DASHED = 4u;
const CROSSES = 5u;

// The distance to the nearest multiple of `period`.
fn to_nearest(position: f32, period: f32) -> f32 {
    return abs(fract(position / period + 0.5) - 0.5) * period;
}

fn ghost(at: vec2f, half: vec2f, pixel: f32, pattern: u32) -> vec4f {
    let distance = rounded_box(at, half - 1.0, min(5.0, min(half.x, half.y) - 1.0));
    var outline = inside(abs(distance + 1.25) - 1.25, pixel);
    var ink = 1e3;
    let rising = to_nearest(at.x - at.y, 14.0) * 0.707;
    if pattern == SLASHES {
        ink = rising - 1.5;
    } else if pattern == DOTS {
        ink = length(vec2f(to_nearest(at.x, 11.0), to_nearest(at.y + 5.5, 11.0))) - 2.3;
    } else if pattern == BARS {
        ink = to_nearest(at.x, 10.0) - 1.1;
    } else if pattern == CROSSES {
        ink = min(rising, to_nearest(at.x + at.y, 14.0) * 0.707) - 0.9;
    } else if pattern == DASHED {
        outline *= inside(to_nearest(abs(at.x) - abs(at.y), 14.0) - 4.2, pixel);
    }
    // A large ghost is fainter inside, so that what lies under it can be seen.
    let strength = select(0.8, 0.45, half.y > 30.0);
    let shade = select(0.3, 0.0, pattern == EMPTY) * inside(distance, pixel);
    let drawn = max(outline, strength * inside(max(ink, distance), pixel));
    return vec4f(vec3f(drawn), max(drawn, shade));
}

fn dashes(at: vec2f, half: vec2f, pixel: f32, pattern: u32) -> vec4f {
    if pattern == CROSSES {
        // A badge: a cross on a dark disc.
        let cross = inside(segment(abs(at), vec2f(0.0), half * 0.38) - 1.3, pixel);
        return vec4f(vec3f(cross), max(cross, 0.85 * inside(length(at) - half.x + 0.5, pixel)));
    }
    var distance = length(vec2f(to_nearest(at.x, 12.0), at.y)) - half.y;
    if pattern == SLASHES {
        distance = to_nearest(at.x - at.y + 13.0, 26.0) - 8.5;
    } else if pattern == BARS {
        // Small triangles that point to the line's front.
        distance = (to_nearest(at.x, 90.0) * 1.5 + at.y - half.y) * 0.55;
    }
    return vec4f(inside(distance, pixel));
}

// It points up. A dashed one has two heads, so that it differs in more than colour.
fn arrow(at: vec2f, half: f32, pixel: f32, pattern: u32) -> f32 {
    let folded = vec2f(abs(at.x), at.y) / half;
    var distance = segment(folded, vec2f(0.0, 0.7), vec2f(0.55, 0.12));
    if pattern == DASHED {
        distance = min(distance, segment(folded, vec2f(0.0, -0.05), vec2f(0.55, -0.63)));
    } else {
        distance = min(distance, segment(folded, vec2f(0.0, 0.7), vec2f(0.0, -0.7)));
    }
    return inside((distance - 0.15) * half, pixel);
}

fn mark(fill: u32, at: vec2f, half: vec2f, pixel: f32, detail: u32) -> vec4f {
    if fill == Ghost {
        return ghost(at, half, pixel, detail);
    } else if fill == Dashes {
        return dashes(at, half, pixel, detail);
    } else if fill == Arrow {
        return vec4f(arrow(at, half.y, pixel, detail));
    }
    return vec4f(inside(rounded_box(at, half, min(f32(detail), min(half.x, half.y))), pixel));
}
