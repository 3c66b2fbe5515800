// The edges fade to a colour. `inside` is 1/16 at the centre, so a radius of 16 leaves the centre
// untouched.
fn effect(uv: vec2f, parameters: Parameters) -> vec3f {
    let inside = uv.x * (1.0 - uv.x) * uv.y * (1.0 - uv.y);
    let kept = pow(max(inside * parameters.radius, 1e-9), parameters.extend);
    return mix(parameters.color.rgb, screen(uv), kept);
}
