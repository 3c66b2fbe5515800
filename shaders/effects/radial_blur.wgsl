// Zoom streaks: the mean of samples on the way to a centre.

struct Parameters {
    @align(16) center_x: f32,
    @align(16) center_y: f32,
    @align(16) power: f32,
    @align(16) sample_count: f32,
}

fn effect(uv: vec2f, parameters: Parameters) -> vec3f {
    let stride = (vec2f(parameters.center_x, parameters.center_y) - uv) * parameters.power;
    let count = i32(clamp(parameters.sample_count, 1.0, 64.0));
    var sum = vec3f(0.0);
    for (var i = 0; i < count; i++) {
        sum += screen(uv + stride * f32(i));
    }
    return sum / f32(count);
}
