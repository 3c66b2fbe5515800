// Goes after a chart's own shader, whose main was renamed.
void main() {
    phiscope_main();
    phiscope_result = vec4(phiscope_gl_FragColor.rgb, 1.0);
}
