// Each pixel takes the brightest colour within a radius, so highlights swell to discs.
fn effect(uv: vec2f, parameters: Parameters) -> vec3f {
    let radius = abs(parameters.size);
    let rings = i32(clamp(ceil(radius / 2.5), 0.0, 6.0));
    var brightest = screen(uv);
    for (var ring = 1; ring <= rings; ring++) {
        let spokes = 6 * ring + 2;
        for (var spoke = 0; spoke < spokes; spoke++) {
            let angle = 2.0 * PI * f32(spoke) / f32(spokes);
            let offset = vec2f(cos(angle), sin(angle)) * radius * f32(ring) / f32(rings);
            let color = screen(uv + offset / uniforms.screen_size);
            brightest = select(brightest, color, dot(color, color) > dot(brightest, brightest));
        }
    }
    return brightest;
}
