// A radial warp. A positive power magnifies the centre, and a negative one draws it into a tunnel.
fn effect(uv: vec2f, parameters: Parameters) -> vec3f {
    let power = parameters.power;
    let offset = (uv - 0.5) * to_widths();
    let radius = length(offset);
    if abs(power) < 1e-4 || radius < 1e-6 {
        return screen(uv);
    }
    // The corners stay in place when magnifying, and the nearest edges do when shrinking.
    var source: f32;
    if power > 0.0 {
        let corner = length(0.5 * to_widths());
        let angle = min(power * PI, 1.55);
        source = corner * tan(angle * radius / corner) / tan(angle);
    } else {
        let edge = 0.5 * min(to_widths().y, 1.0);
        let steepness = -10.0 * power * PI / length(0.5 * to_widths());
        source = edge * atan(steepness * radius) / atan(steepness * edge);
    }
    return screen(0.5 + offset * (source / radius) / to_widths());
}
