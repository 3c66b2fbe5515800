// In some slots of time, horizontal bands jump sideways and red and blue split.

struct Parameters {
    @align(16) power: f32,
    @align(16) rate: f32,
    @align(16) speed: f32,
    @align(16) block_count: f32,
    @align(16) color_rate: f32,
}

fn effect(uv: vec2f, parameters: Parameters) -> vec3f {
    let slot = bitcast<u32>(i32(floor(uniforms.time * parameters.speed)));
    if chance(slot, 0u, 1u) >= parameters.rate {
        return screen(uv);
    }
    let band = bitcast<u32>(i32(floor(uv.y * parameters.block_count)));
    let moved = uv + vec2f((chance(slot, band, 2u) - 0.5) * parameters.power, 0.0);
    let split = vec2f(parameters.color_rate, 0.0);
    return vec3f(screen(moved + split).r, screen(moved).g, screen(moved - split).b);
}
