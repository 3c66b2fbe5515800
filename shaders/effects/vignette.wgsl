// The edges fade to a colour. `inside` is 1/16 at the centre, so a radius of 16 leaves the centre untouched.
fn effect(uv: vec2f) -> vec3f {
    let inside = uv.x * (1.0 - uv.x) * uv.y * (1.0 - uv.y);
    let kept = pow(max(inside * parameter(2u), 1e-9), parameter(1u));
    return mix(uniforms.values[0].rgb, screen(uv), kept);
}
