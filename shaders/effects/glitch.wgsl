// In some slots of time, horizontal bands jump sideways and red and blue split.
fn effect(uv: vec2f) -> vec3f {
    let slot = bitcast<u32>(i32(floor(uniforms.frame.z * parameter(2u))));
    if chance(slot, 0u, 1u) >= parameter(1u) {
        return screen(uv);
    }
    let band = bitcast<u32>(i32(floor(uv.y * parameter(3u))));
    let moved = uv + vec2f((chance(slot, band, 2u) - 0.5) * parameter(0u), 0.0);
    let split = vec2f(parameter(4u), 0.0);
    return vec3f(screen(moved + split).r, screen(moved).g, screen(moved - split).b);
}
