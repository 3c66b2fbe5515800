// Frosted glass: each pixel is read from a little way off. It stands still unless the seed changes.
fn effect(uv: vec2f) -> vec3f {
    let seed = bitcast<u32>(parameter(0u));
    let pixel = vec2u(uv * uniforms.frame.xy);
    let jitter = vec2f(chance(pixel.x, pixel.y, seed), chance(pixel.x, pixel.y, ~seed)) - 0.5;
    return screen(uv + jitter * parameter(1u));
}
