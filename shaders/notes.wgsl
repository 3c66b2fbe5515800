// The built-in notes and hit effect, as distance fields in stage units, y up.

const NOTE_HALF_WIDTH = 87.5;
const PAPER = vec3f(1.0, 1.0, 1.0);
const GOLD = vec3f(1.0, 0.82, 0.28);
const BLUE = vec3f(0.10, 0.62, 1.0);
const YELLOW = vec3f(1.0, 0.86, 0.22);
const RED = vec3f(1.0, 0.22, 0.36);

// How much of a pixel of that size lies where the distance is negative.
fn inside(distance: f32, pixel: f32) -> f32 {
    return saturate(0.5 - distance / pixel);
}

fn rounded_box(at: vec2f, half: vec2f, radius: f32) -> f32 {
    let beyond = abs(at) - half + radius;
    return length(max(beyond, vec2f(0.0))) + min(max(beyond.x, beyond.y), 0.0) - radius;
}

fn segment(at: vec2f, start: vec2f, end: vec2f) -> f32 {
    let along = end - start;
    return length(at - start - along * saturate(dot(at - start, along) / dot(along, along)));
}

// The outline of a note, without its arrow. A hold's three parts are cut from one endless bar.
fn note_outline(fill: u32, at: vec2f) -> f32 {
    if fill == HoldBody {
        return abs(at.x) - NOTE_HALF_WIDTH;
    }
    if fill == HoldHead || fill == HoldTail {
        return rounded_box(vec2f(at.x, abs(at.y) + 100.0), vec2f(NOTE_HALF_WIDTH, 111.0), 9.0);
    }
    if fill == Drag {
        return rounded_box(at, vec2f(NOTE_HALF_WIDTH, 6.5), 6.5);
    }
    // A bar with bevelled ends.
    let bevel = (abs(at.x) + 0.8 * abs(at.y) - NOTE_HALF_WIDTH - 1.5) * 0.781;
    return max(rounded_box(at, vec2f(NOTE_HALF_WIDTH, 10.5), 1.0), bevel);
}

fn note(fill: u32, at: vec2f, footprint: vec2f, is_golden: bool) -> vec4f {
    var distance = note_outline(fill, at);
    // A note may be stretched along x, so the size of a pixel depends on which way its outline faces.
    let slope = vec2f(note_outline(fill, at + vec2f(0.1, 0.0)), note_outline(fill, at + vec2f(0.0, 0.1))) - distance;
    let pixel = max(length(slope * 10.0 * footprint), 0.3 * min(footprint.x, footprint.y) + 1e-4);

    var body = vec4f(mix(BLUE, PAPER, 0.16 + at.y * 0.016), 1.0);
    var rim = 2.4;
    if fill == Tap {
        let groove = inside(rounded_box(at, vec2f(22.0, 1.5), 1.5), footprint.y);
        body = mix(body, vec4f(1.0), 0.85 * groove);
    } else if fill == Drag {
        body = vec4f(YELLOW, 1.0);
        rim = 1.6;
    } else if fill == Flick {
        let arrow = segment(vec2f(abs(at.x), at.y), vec2f(0.0, 17.0), vec2f(21.0, -4.0));
        let arrow_pixel = max(footprint.x, footprint.y);
        body = mix(vec4f(mix(RED, PAPER, 0.06 + at.y * 0.006), 1.0), vec4f(1.0), inside(arrow - 4.0, arrow_pixel));
        distance = min(distance, arrow - 9.5);
    } else if fill == HoldBody {
        // y runs from 0 at the head to 1 at the tail.
        let sheen = pow(abs(at.x) / NOTE_HALF_WIDTH, 4.0);
        body = vec4f(mix(BLUE, PAPER, 0.1 + 0.25 * sheen), 1.0) * (mix(0.9, 0.42, saturate(at.y)) + 0.1 * sheen);
    } else {
        body = vec4f(mix(BLUE, PAPER, 0.3), 1.0) * select(0.55, 1.0, fill == HoldHead);
    }

    let solid = mix(vec4f(PAPER, 1.0), body, inside(distance + rim, pixel));
    var halo = vec4f(0.0, 0.0, 0.0, 0.3) * pow(saturate(1.0 - distance / 5.0), 2.0);
    if is_golden {
        // A dark gap parts the outline from the note, or it would be lost on a yellow drag.
        let outline = max(inside(distance - 4.6, pixel), 0.7 * pow(saturate(1.0 - distance / 14.0), 2.0));
        halo = mix(vec4f(GOLD, 1.0) * outline, vec4f(0.2, 0.12, 0.0, 0.8), inside(distance - 1.7, pixel));
    }
    return mix(halo, solid, inside(distance, pixel));
}

// A ring that spreads and thins, four arcs that turn inside it, and a flash. The result is coverage.
fn hit_ring(at: vec2f, pixel: f32, progress: f32) -> f32 {
    let spread = 1.0 - pow(1.0 - progress, 3.0);
    let radius = length(at);
    let ring = inside(abs(radius - mix(36.0, 114.0, spread)) - mix(7.0, 0.8, spread), pixel);
    let angle = atan2(at.y, at.x + 1e-6) + 1.1 * spread;
    let gap = (abs(fract(angle * 0.63662) - 0.5) - mix(0.42, 0.16, spread)) * 1.5708 * radius;
    let arcs = inside(max(abs(radius - mix(20.0, 80.0, spread)) - mix(5.0, 2.0, spread), gap), pixel);
    let flash = pow(saturate(1.0 - radius / mix(46.0, 100.0, spread)), 1.5) * pow(1.0 - progress, 2.0);
    return saturate(max(ring, arcs) * (1.0 - progress * progress) + flash);
}
