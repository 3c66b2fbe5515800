// Frosted glass: each pixel is read from a little way off. It stands still unless the seed changes.
fn effect(uv: vec2f, parameters: Parameters) -> vec3f {
    let seed = bitcast<u32>(parameters.seed);
    let pixel = vec2u(uv * uniforms.screen_size);
    let jitter = vec2f(chance(pixel.x, pixel.y, seed), chance(pixel.x, pixel.y, ~seed)) - 0.5;
    return screen(uv + jitter * parameters.power);
}
