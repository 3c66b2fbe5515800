// Red and blue part in opposite directions, further toward the edges.
fn effect(uv: vec2f, parameters: Parameters) -> vec3f {
    let count = i32(clamp(parameters.sampleCount, 2.0, 64.0));
    let shift = parameters.power * (uv - 0.5) * vec2f(1.0, -1.0);
    var sum = vec3f(0.0);
    var total = vec3f(0.0);
    for (var i = 0; i < count; i++) {
        // From -1, all red, through green to 1, all blue.
        let place = 2.0 * f32(i) / f32(count - 1) - 1.0;
        let weight = vec3f(max(-place, 0.0), 1.0 - abs(place), max(place, 0.0));
        sum += weight * screen(uv + place * shift);
        total += weight;
    }
    return select(screen(uv), sum / max(total, vec3f(1e-6)), total > vec3f(0.0));
}
