#version 450
// Goes before a chart's own shader. The bindings are those of effects/common.wgsl.
layout(set = 0, binding = 0) uniform phiscope_Uniforms {
    vec2 phiscope_screen_size;
    float phiscope_time;
    vec4 phiscope_values[63];
};
layout(set = 0, binding = 1) uniform texture2D phiscope_screen;
layout(set = 0, binding = 2) uniform sampler phiscope_sampler;
layout(location = 0) in vec2 phiscope_uv;
layout(location = 0) out vec4 phiscope_result;

vec4 phiscope_gl_FragColor = vec4(0.0, 0.0, 0.0, 1.0);
vec4 phiscope_gl_FragCoord;
// The budget that all loops share, for one pixel. The translator fills in the number.
int phiscope_turns_left = MAX_LOOP_TURNS;

bool phiscope_spend_turns(int turns) {
    phiscope_turns_left = max(phiscope_turns_left - turns, -1);
    return phiscope_turns_left >= 0;
}

// A literal that goes through one of these is no longer a constant to naga.
float phiscope_deferred(float value) { return value; }
int phiscope_deferred(int value) { return value; }
bool phiscope_deferred(bool value) { return value; }

// GL counts rows from the bottom.
vec4 phiscope_texture2D(int unit, vec2 at) {
    return textureLod(sampler2D(phiscope_screen, phiscope_sampler), vec2(at.x, 1.0 - at.y), 0.0);
}
vec4 phiscope_texture2D(int unit, vec2 at, float bias) { return phiscope_texture2D(unit, at); }
vec4 phiscope_texture2DLod(int unit, vec2 at, float level) { return phiscope_texture2D(unit, at); }
vec4 phiscope_texture2DLodEXT(int unit, vec2 at, float level) {
    return phiscope_texture2D(unit, at);
}
