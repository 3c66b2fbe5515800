// A refracting, brightened ring that weakens as it grows. Its radius and half thickness are in
// screen widths.
fn effect(uv: vec2f, parameters: Parameters) -> vec3f {
    let progress = parameters.progress;
    let offset = (uv - vec2f(parameters.centerX, parameters.centerY)) * to_widths();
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
