//! A chart's own GLSL.

use phiscope::check::MediaFacts;
use phiscope::media::glsl::translate;
use serde_json::json;

use crate::common::*;
use crate::pictures::{EMPTY_STAGE, assert_color, draw, with_effects};

const HEADER: &str = "# version 100\n#ifdef GL_ES\nprecision mediump float;\n#endif\nvarying lowp vec2 uv;\nuniform sampler2D screenTexture;\n";

fn shaded(body: &str, vars: serde_json::Value) -> image::RgbaImage {
    let chart = rpe([line(json!({"moveYEvents": steady(300)}), [])
        .with(json!({"extended": {"scaleYEvents": steady(9)}}))]);
    let package = with_effects(
        &chart,
        [json!({"shader": "/fx/a.glsl", "vars": vars})],
        &[("fx/a.glsl", format!("{HEADER}{body}").as_bytes())],
    );
    assert_eq!(MediaFacts::gather(&package).findings, []);
    draw(&package, 0.5)
}

#[test]
fn uv_and_the_screen_start_at_the_bottom_left() {
    let picture = shaded(
        "uniform vec2 screenSize;\nvec2 unused, pixel = vec2(1.0, 1.0) / screenSize;\nvoid main() { gl_FragColor.rgb = vec3(uv.y, gl_FragCoord.y * pixel.y, texture2D(screenTexture, uv).r); }",
        json!({}),
    );
    assert_color(&picture, (0.0, 300.0), [212, 212, 241]);
    assert_color(&picture, (0.0, -300.0), [42, 42, EMPTY_STAGE[0]]);
}

#[test]
fn uniforms_take_vars_then_commented_defaults() {
    let body = "uniform float time;\nuniform float a; // %0.2% 注释\nuniform vec4 tint; // %0.0, 1.0, 0.0, 1.0%\nuniform bool sample;\n\
        float round(float x) { return x; }\nvec4 fetch(sampler2D from) { return texture2D(from, uv, 0.0); }\n\
        void main() { gl_FragColor = vec4(round(a), tint.g * time, sample ? 1.0 : 0.0 * fetch(screenTexture).r, 1.0); }";
    assert_color(&shaded(body, json!({})), (0.0, 0.0), [51, 128, 0]);
    assert_color(
        &shaded(
            body,
            json!({"a": [event(0.0, 1.0, 0.6, 1)], "tint": [0, 102, 0, 255], "sample": 1}),
        ),
        (0.0, 0.0),
        [204, 51, 255],
    );
}

#[test]
fn loops_run_as_written_and_an_endless_one_ends() {
    let body = "#define TWICE(x) ((x) * 2)\nvoid main() { float n = 0.0; for (int i = 0; i < TWICE(5); i++) { for (int j = 0; (j < 2); j++) n += 0.01; }\n\
        int k = 0; do { k++; } while (k < 4);\nif (uv.x < 0.01) { for (;;) { n += 0.0; } }\ngl_FragColor = vec4(n, float(k) / 10.0, 0.0, 1.0); }";
    let picture = shaded(body, json!({}));
    assert_color(&picture, (0.0, 0.0), [51, 102, 0]);
    assert_color(&picture, (-672.0, 0.0), [51, 102, 0]);
}

#[test]
fn parts_of_vectors_structs_and_arrays_can_be_out_arguments() {
    let body = "struct S { float a; };\nvoid set(out float x) { x = 0.2; }\nfloat twice(inout float x) { x *= 2.0; return x; }\n\
        void main() { vec2 p = uv; S s = S(0.2); float list[2]; set(p.x); set(list[1]); if (p.x > 0.0) twice(s.a); gl_FragData[0] = vec4(p.x, s.a, twice(list[1]) + list[1], 1.0); }";
    assert_color(&shaded(body, json!({})), (0.0, 0.0), [51, 102, 204]);
}

#[test]
fn effects_chain_in_list_order() {
    let source = format!(
        "{HEADER}uniform float add; // %0%\nuniform float times; // %1%\nvoid main() {{ gl_FragColor = vec4(texture2D(screenTexture, uv).r * times + add); }}"
    );
    let steps = [
        json!({"times": 0, "add": 0.2}),
        json!({"times": 2}),
        json!({"add": 0.2}),
    ]
    .map(|vars| json!({"shader": "/a.fs", "vars": vars}));
    assert_color(
        &draw(
            &with_effects(&rpe([]), steps, &[("a.fs", source.as_bytes())]),
            1.0,
        ),
        (0.0, 0.0),
        [153; 3],
    );
}

#[test]
fn a_broken_shader_is_skipped_with_its_file_line_and_error() {
    let package = with_effects(
        &rpe([]),
        [json!({"shader": "/a.fs"})],
        &[(
            "a.fs",
            format!("{HEADER}void main() {{\n  gl_FragColor = vec4(nothing);\n}}").as_bytes(),
        )],
    );
    assert_eq!(
        MediaFacts::gather(&package).findings[0].message.to_string(),
        "Shader /a.fs is skipped: line 8: Unknown variable: nothing."
    );
    assert_color(&draw(&package, 1.0), (0.0, 0.0), EMPTY_STAGE);
}

#[test]
fn a_shader_that_would_explode_is_refused() {
    let doubling = |row: fn(u32) -> String| (1..30).map(row).collect::<String>();
    let sources = [
        format!(
            "#define M0 1.0\n{}void main() {{ float x = M29; }}",
            doubling(|n| format!("#define M{n} M{0}+M{0}\n", n - 1))
        ),
        format!(
            "#define D(x) x+x\n#define E D\nvoid main() {{ float x = {}1.0{}; }}",
            "E(".repeat(40),
            ")".repeat(40)
        ),
        format!(
            "float f0() {{ return 1.0; }}\n{}void main() {{ f29(); }}",
            doubling(|n| format!("float f{n}() {{ return f{0}() + f{0}(); }}\n", n - 1))
        ),
        format!(
            "void main() {{ float x = {}1.0{}; }}",
            "(".repeat(600),
            ")".repeat(600)
        ),
        "void main() { float a[100000000]; }".to_owned(),
        " ".repeat(70_000),
    ];
    for source in sources {
        assert!(
            translate(&source)
                .unwrap_err()
                .to_string()
                .contains("past the limit"),
            "{source:.80}"
        );
    }
}
