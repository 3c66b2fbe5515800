// The built-in notes and hit effect.
//
// Each shape is a signed distance, which is negative inside it. `at` is a point in stage units from
// the middle of the shape, with y up, and `pixel` is the size of a pixel in those units. The bare
// numbers are sizes and shades that were chosen by eye.

const NOTE_HALF_WIDTH = 87.5;
const HIT_RING_HALF_STROKE = 3.0;
const WHITE = vec3f(1.0, 1.0, 1.0);
const GOLD = vec3f(1.0, 0.82, 0.28);
const BLUE = vec3f(0.10, 0.62, 1.0);
const YELLOW = vec3f(1.0, 0.86, 0.22);
const RED = vec3f(1.0, 0.22, 0.36);
// These two are premultiplied.
const SHADOW = vec4f(0.0, 0.0, 0.0, 0.3);
const DARK_GOLD = vec4f(0.2, 0.12, 0.0, 0.8);

// The share of a pixel that lies inside a shape, at that distance from its edge.
fn inside(distance: f32, pixel: f32) -> f32 {
    return saturate(0.5 - distance / pixel);
}

fn rounded_box(at: vec2f, half: vec2f, radius: f32) -> f32 {
    let beyond = abs(at) - half + radius;
    return length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0) - radius;
}

// The distance to the straight line between two points.
fn segment(at: vec2f, start: vec2f, end: vec2f) -> f32 {
    let along = end - start;
    return length(at - start - along * saturate(dot(at - start, along) / dot(along, along)));
}

// The distance to the two slopes that bring each end of a bar to a point at that x. The last factor
// makes it a true distance.
fn bevel(at: vec2f, tip: f32) -> f32 {
    return (abs(at.x) + 0.8 * abs(at.y) - tip) * 0.781;
}

// The shape of a note, leaving out a flick's arrow. It is a box, whose ends may come to a point.
struct Outline {
    half_height: f32,
    corner_radius: f32,
    // The x of the points.
    tip: f32,
}

fn outline_of(fill: u32) -> Outline {
    const OUT_OF_REACH = 1000.0;
    if fill == HoldBody {
        return Outline(OUT_OF_REACH, 0.0, OUT_OF_REACH);
    }
    if fill == HoldHead || fill == HoldTail {
        // A cap shows one half of its box, so it has no edge where it meets the body.
        return Outline(8.0, 6.0, OUT_OF_REACH);
    }
    if fill == Drag {
        return Outline(4.5, 4.5, OUT_OF_REACH);
    }
    return Outline(7.5, 1.0, NOTE_HALF_WIDTH + 1.0);
}

fn note_distance(outline: Outline, at: vec2f) -> f32 {
    let half = vec2f(NOTE_HALF_WIDTH, outline.half_height);
    return max(rounded_box(at, half, outline.corner_radius), bevel(at, outline.tip));
}

// A note may be stretched along x, so the size of a pixel depends on which way its edge faces.
fn pixel_across_edge(outline: Outline, at: vec2f, footprint: vec2f, distance: f32) -> f32 {
    const STEP = 0.1;
    let to_the_right = note_distance(outline, at + vec2f(STEP, 0.0));
    let above = note_distance(outline, at + vec2f(0.0, STEP));
    let slope = (vec2f(to_the_right, above) - distance) * (1.0 / STEP);
    let smallest = 0.3 * min(footprint.x, footprint.y) + 1e-4;
    return max(length(slope * footprint), smallest);
}

fn tap_color(at: vec2f, footprint: vec2f) -> vec4f {
    let bar = vec4f(mix(BLUE, WHITE, 0.14 + at.y * 0.016), 1.0);
    let groove = inside(rounded_box(at, vec2f(22.0, 1.0), 1.0), footprint.y);
    return mix(bar, vec4f(1.0), 0.85 * groove);
}

// `to_arrow` is the distance to the middle of the arrow's stroke.
fn flick_color(at: vec2f, footprint: vec2f, to_arrow: f32) -> vec4f {
    let bar = vec4f(mix(RED, WHITE, 0.06 + at.y * 0.006), 1.0);
    return mix(bar, vec4f(1.0), inside(to_arrow - 2.6, max(footprint.x, footprint.y)));
}

// Here y runs from 0 at the head to 1 at the tail, toward which the body fades.
fn hold_body_color(at: vec2f) -> vec4f {
    let sheen = pow(abs(at.x) / NOTE_HALF_WIDTH, 4.0);
    let opacity = mix(0.9, 0.42, saturate(at.y)) + 0.1 * sheen;
    return vec4f(mix(BLUE, WHITE, 0.1 + 0.25 * sheen), 1.0) * opacity;
}

// The outline and the glow around a simultaneous note.
fn golden_halo(distance: f32, pixel: f32) -> vec4f {
    let glow = 0.65 * pow(saturate(1.0 - distance / 11.0), 2.0);
    let outline = max(inside(distance - 3.2, pixel), glow);
    // A dark gap parts the outline from the note, or it would be lost on a yellow drag.
    return mix(vec4f(GOLD, 1.0) * outline, DARK_GOLD, inside(distance - 1.1, pixel));
}

// A note is a coloured body in a white rim, with a shadow or a golden halo around it.
fn note(fill: u32, at: vec2f, footprint: vec2f, is_golden: bool) -> vec4f {
    let outline = outline_of(fill);
    var distance = note_distance(outline, at);
    let pixel = pixel_across_edge(outline, at, footprint, distance);

    var body: vec4f;
    var rim_width = 1.6;
    if fill == Tap {
        body = tap_color(at, footprint);
    } else if fill == Drag {
        body = vec4f(YELLOW, 1.0);
        rim_width = 1.0;
    } else if fill == Flick {
        let to_arrow = segment(vec2f(abs(at.x), at.y), vec2f(0.0, 16.0), vec2f(18.0, -1.0));
        body = flick_color(at, footprint, to_arrow);
        distance = min(distance, to_arrow - 6.4);
    } else if fill == HoldBody {
        body = hold_body_color(at);
    } else {
        let opacity = select(0.55, 1.0, fill == HoldHead);
        body = vec4f(mix(BLUE, WHITE, 0.3), 1.0) * opacity;
    }

    let with_rim = mix(vec4f(WHITE, 1.0), body, inside(distance + rim_width, pixel));
    var halo = SHADOW * pow(saturate(1.0 - distance / 4.0), 2.0);
    if is_golden {
        halo = golden_halo(distance, pixel);
    }
    return mix(halo, with_rim, inside(distance, pixel));
}

// How far a hit effect has spread, from 0 to 1. Its `progress` runs from 0 to 1 too.
fn hit_spread(progress: f32) -> f32 {
    let left = 1.0 - progress;
    return 1.0 - left * left * left;
}

fn hit_ring_radius(spread: f32) -> f32 {
    return mix(58.0, 116.0, spread);
}

// A hit effect draws nothing further than this from its centre.
fn hit_ring_reach(progress: f32) -> f32 {
    return hit_ring_radius(hit_spread(progress)) + HIT_RING_HALF_STROKE;
}

fn turned_with_hit_ring(at: vec2f, progress: f32) -> vec2f {
    let angle = 1.1 * hit_spread(progress);
    return at * cos(angle) + vec2f(-at.y, at.x) * sin(angle);
}

// The opacity of a hit effect, at a point that has been turned with it. It has a ring that spreads
// and thins, four arcs that turn inside the ring, and a faint glow behind it. Its middle is clear,
// so that it never hides a note.
fn hit_ring(at: vec2f, pixel: f32, progress: f32) -> f32 {
    let spread = hit_spread(progress);
    let radius = length(at);
    let past_ring = radius - hit_ring_radius(spread);
    let ring = inside(abs(past_ring) - mix(HIT_RING_HALF_STROKE, 0.9, spread), pixel);

    // The middle of each arc lies on a diagonal.
    let from_diagonal = abs(abs(at.x) - abs(at.y)) * sqrt(0.5);
    let past_arc_end = from_diagonal - mix(0.484, 0.25, spread) * radius;
    let off_arc_circle = abs(radius - mix(44.0, 84.0, spread)) - mix(2.6, 1.6, spread);
    let arcs = inside(max(off_arc_circle, past_arc_end), pixel);

    let rise = saturate(1.0 + past_ring / 36.0);
    let glow = 0.3 * rise * rise * inside(past_ring, pixel) * (1.0 - progress);
    return max(ring, max(0.8 * arcs, glow)) * (1.0 - progress * progress);
}
