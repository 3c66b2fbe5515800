// A mosaic: each pixel takes the colour at the nearest point of a grid.
fn effect(uv: vec2f) -> vec3f {
    let size = abs(parameter(0u));
    if size <= 1.0 {
        return screen(uv);
    }
    let cell = size / uniforms.frame.xy;
    return screen(floor(uv / cell + 0.5) * cell);
}
