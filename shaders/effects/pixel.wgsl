// A mosaic: each pixel takes the colour at the nearest point of a grid.
fn effect(uv: vec2f, parameters: Parameters) -> vec3f {
    let size = abs(parameters.size);
    if size <= 1.0 {
        return screen(uv);
    }
    let cell = size / uniforms.screen_size;
    return screen(floor(uv / cell + 0.5) * cell);
}
