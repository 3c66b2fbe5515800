// Zoom streaks: the mean of samples on the way to a centre.
fn effect(uv: vec2f, parameters: Parameters) -> vec3f {
    let stride = (vec2f(parameters.centerX, parameters.centerY) - uv) * parameters.power;
    let count = i32(clamp(parameters.sampleCount, 1.0, 64.0));
    var sum = vec3f(0.0);
    for (var i = 0; i < count; i++) {
        sum += screen(uv + stride * f32(i));
    }
    return sum / f32(count);
}
