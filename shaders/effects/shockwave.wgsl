// A refracting, brightened ring that weakens as it grows. Its radius and half thickness are in
// screen widths.

struct Parameters {
    @align(16) progress: f32,
    @align(16) center_x: f32,
    @align(16) center_y: f32,
    @align(16) width: f32,
    @align(16) distortion: f32,
    @align(16) expand: f32,
}

fn effect(uv: vec2f, parameters: Parameters) -> vec3f {
    let progress = parameters.progress;
    let offset = (uv - vec2f(parameters.center_x, parameters.center_y)) * to_widths();
    let radius = length(offset);
    let across = radius - progress;
    if abs(across) >= parameters.width || radius < 1e-6 || progress <= 0.0 {
        return screen(uv);
    }
    let profile = 1.0 - pow(max(abs(across * parameters.expand), 1e-6), parameters.distortion);
    let strength = profile / max(40.0 * progress * radius, 1.0);
    let color = screen(uv + offset / radius * across * strength / to_widths());
    return color * (1.0 + max(strength, 0.0));
}
