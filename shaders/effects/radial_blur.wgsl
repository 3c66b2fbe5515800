// Zoom streaks: the mean of samples on the way to a centre.
fn effect(uv: vec2f) -> vec3f {
    let stride = (vec2f(parameter(0u), parameter(1u)) - uv) * parameter(2u);
    let count = i32(clamp(parameter(3u), 1.0, 64.0));
    var sum = vec3f(0.0);
    for (var i = 0; i < count; i++) {
        sum += screen(uv + stride * f32(i));
    }
    return sum / f32(count);
}
