// Blends toward BT.601 luma.
fn effect(uv: vec2f, parameters: Parameters) -> vec3f {
    let color = screen(uv);
    return mix(color, vec3f(dot(color, vec3f(0.299, 0.587, 0.114))), parameters.factor);
}
