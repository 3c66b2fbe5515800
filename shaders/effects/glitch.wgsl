// In some slots of time, horizontal bands jump sideways and red and blue split.
fn effect(uv: vec2f, parameters: Parameters) -> vec3f {
    let slot = bitcast<u32>(i32(floor(uniforms.time * parameters.speed)));
    if chance(slot, 0u, 1u) >= parameters.rate {
        return screen(uv);
    }
    let band = bitcast<u32>(i32(floor(uv.y * parameters.blockCount)));
    let moved = uv + vec2f((chance(slot, band, 2u) - 0.5) * parameters.power, 0.0);
    let split = vec2f(parameters.colorRate, 0.0);
    return vec3f(screen(moved + split).r, screen(moved).g, screen(moved - split).b);
}
