// Goes after a chart's own shader, whose main was renamed.
void main() {
    phiscope_gl_FragCoord = vec4(phiscope_uv * phiscope_screen_size, 0.5, 1.0);
    phiscope_assign_globals();
    phiscope_main();
    phiscope_result = vec4(phiscope_gl_FragColor.rgb, 1.0);
    // A pixel whose loops were cut short has no true colour, so it is marked in magenta.
    if (phiscope_turns_left < 0) {
        phiscope_result = vec4(1.0, 0.0, 1.0, 1.0);
    }
}
