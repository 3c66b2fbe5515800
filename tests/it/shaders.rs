//! A chart's own GLSL.

use std::sync::Arc;

use phiscope::media::glsl::{Limit, LoopLength, ShaderError, translate};
use phiscope::package::Package;
use phiscope::report::{Finding, Rule};
use serde_json::json;

use crate::common::*;
use crate::pictures::{EMPTY_STAGE, assert_color, draw, with_effects};

const HEADER: &str = "# version 100
#ifdef GL_ES
precision mediump float;
#endif
varying lowp vec2 uv;
uniform sampler2D screenTexture;
";

fn shaded(body: &str, vars: serde_json::Value) -> image::RgbaImage {
    let chart = rpe([line(json!({"moveYEvents": steady(300)}), [])
        .with(json!({"extended": {"scaleYEvents": steady(9)}}))]);
    let package = with_effects(
        &chart,
        [json!({"shader": "/fx/a.glsl", "vars": vars})],
        &[("fx/a.glsl", format!("{HEADER}{body}").as_bytes())],
    );
    assert_eq!(media_findings(&package), []);
    draw(&package, 0.5)
}

fn package_with(body: &str) -> Arc<Package> {
    let source = format!("{HEADER}{body}");
    let effect = json!({"shader": "/a.fs"});
    with_effects(&rpe([]), [effect], &[("a.fs", source.as_bytes())])
}

#[track_caller]
fn only_finding(package: &Arc<Package>) -> Finding {
    let mut findings = media_findings(package);
    assert_eq!(findings.len(), 1, "{findings:?}");
    findings.remove(0)
}

#[test]
fn uv_and_the_screen_start_at_the_bottom_left() {
    let body = "uniform vec2 screenSize;
        vec2 unused, pixel = vec2(1.0, 1.0) / screenSize;
        void main() {
            gl_FragColor.rgb = vec3(uv.y, gl_FragCoord.y * pixel.y, texture2D(screenTexture, uv).r);
        }";
    let picture = shaded(body, json!({}));
    assert_color(&picture, (0.0, 300.0), [212, 212, 241]);
    assert_color(&picture, (0.0, -300.0), [42, 42, EMPTY_STAGE[0]]);
}

#[test]
fn uniforms_take_vars_then_commented_defaults() {
    let body = "uniform float time;
        uniform float a; // %0.2% 注释
        uniform vec4 tint; // %0.0, 1.0, 0.0, 1.0%
        uniform bool sample;
        float round(float x) { return x; }
        vec4 fetch(sampler2D from) { return texture2D(from, uv, 0.0); }
        void main() {
            float blue = sample ? 1.0 : 0.0 * fetch(screenTexture).r;
            gl_FragColor = vec4(round(a), tint.g * time, blue, 1.0);
        }";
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
fn a_constant_may_be_infinite_or_not_a_number() {
    let expressions = [
        "1.0 / 0.0",
        "0.0 / 0.0",
        "1e30 * 1e30",
        "log(0.0)",
        "sqrt(-1.0)",
        "pow(0.0, -1.0)",
        "exp(1000.0)",
        "asin(2.0)",
        "inversesqrt(0.0)",
        "mod(1.0, 0.0)",
        "normalize(vec2(0.0)).x",
        "(vec2(1.0) / vec2(ZERO)).y",
        "float(true) / float(false)",
        "float(1 / 0)",
        "float(SIZE / (SIZE - SIZE))",
    ];
    for expression in expressions {
        let body = format!(
            "const float ZERO = 0.0;
            const int HALF = 1, SIZE = 2 * HALF;
            const float GLOBAL = {expression};
            float variable = {expression};
            void main() {{
                const float LOCAL = {expression};
                float unused, first[SIZE];
                float second[SIZE + 1];
                for (int i = 0; i < 2; i++) first[i] = 0.4;
                second[SIZE] = uv.x > 2.0 ? {expression} + GLOBAL + LOCAL + variable : 0.2;
                gl_FragColor = vec4(1.0, second[2], first[HALF], 1.0);
            }}"
        );
        assert_color(&shaded(&body, json!({})), (0.0, 0.0), [255, 51, 102]);
    }
}

#[test]
fn an_infinite_constant_keeps_its_value() {
    let body = "const float FAR = 1.0 / 0.0;
        void main() { gl_FragColor = vec4(min(FAR, 0.2), 1.0 / FAR, max(-FAR, 0.4), 1.0); }";
    assert_color(&shaded(body, json!({})), (0.0, 0.0), [51, 0, 102]);
}

#[test]
fn an_integer_may_be_divided_by_a_constant_zero() {
    let body = "const int ZERO = 0;
        void main() {
            int n = int(uv.x);
            if (uv.x > 2.0) { n /= 0; n = n / ZERO + (ivec2(n) / ivec2(1, 0)).y; }
            gl_FragColor = vec4(1.0, float(n), 0.0, 1.0);
        }";
    assert_color(&shaded(body, json!({})), (0.0, 0.0), [255, 0, 0]);
}

#[test]
fn an_infinite_constant_does_not_hide_a_mistake() {
    let package = package_with("const float FAR = 1.0 / 0.0;\nvoid main() { nothing = FAR; }");
    let [skipped, refusal] = media_findings(&package).try_into().unwrap();
    assert_eq!(refusal.rule, Rule::PhiraRefuses);
    let sentence = skipped.message.to_string();
    assert!(sentence.contains("line 8: Unknown variable"), "{sentence}");
    assert!(translate("const float A = 1.0; void main() { A = 2.0; }").is_err());
}

/// A shader that runs those loops around a step, and is white after 10,000 steps.
fn counting(loops: &str) -> String {
    format!(
        "const int HUNDRED = 100;
        uniform float count; // %10000%
        float n = 0.0;
        void hundred_steps() {{ for (int k = 0; k < HUNDRED; k++) n += 1.0; n -= 1.0; }}
        void main() {{ {loops} n += 1.0; gl_FragColor = vec4(vec3(n / 10000.0), 1.0); }}"
    )
}

#[test]
fn long_loops_run_to_their_end() {
    for loops in [
        "for (int i = 0; i < 100; i++) for (int j = 0; (j < HUNDRED); j++)",
        "for (float x = 50.0; x > 0.0; x -= 0.5) for (int j = 1; j <= 100; ++j)",
        "const int R = 50; int i; for (i = -R; i < R; i += 1) hundred_steps();",
    ] {
        let picture = shaded(&counting(loops), json!({}));
        let [red, ..] = picture.get_pixel(9, 9).0;
        assert!(red >= 252, "{loops} gives {red}");
    }
}

#[test]
fn loops_that_must_pass_the_limit_skip_the_shader() {
    let long_turn = "n = sin(n) * 2.0 + 1.0;".repeat(500);
    for loops in [
        "for (int i = 0; i < 1000; i++) for (int j = 0; j < 1000; j++)",
        "for (int i = 0; i < 1000; i++) hundred_steps();",
        "for (int i = 0; i < 20000; i++) {} for (int j = 20000; j >= 0; j--)",
        "for (;;)",
        &format!("for (int i = 0; i < 5000; i++) {{ {long_turn} }}"),
    ] {
        let finding = only_finding(&package_with(&counting(loops)));
        assert_eq!(finding.rule, Rule::Unsupported, "{loops}");
        assert!(finding.message.to_string().contains("limit of 32768 turns"));
    }
}

#[test]
fn loops_that_may_pass_the_limit_are_noted_and_still_run() {
    for loops in [
        "for (float x = 0.0; x < count; x++)",
        "for (int i = 0; i < 1000000; i++) if (n >= count) break; else",
        "for (int i = 0; i < 1000000; i++) { i += 9999; hundred_steps(); }",
        "do { n += 1.0; } while (n < count);",
    ] {
        let package = package_with(&counting(loops));
        assert_eq!(
            only_finding(&package).rule,
            Rule::CheckIncomplete,
            "{loops}"
        );
        assert_color(&draw(&package, 1.0), (0.0, 0.0), [255; 3]);
    }
}

#[test]
fn the_turns_of_a_plain_loop_are_counted_exactly() {
    let mut random = fastrand::Rng::with_seed(7);
    let budget = Limit::LoopTurns.max() as i32;
    for _ in 0..60 {
        let sign = if random.bool() { 1 } else { -1 };
        let step = sign * random.i32(1..4);
        let start = random.i32(-9..9);
        let bound = start + step * budget + random.i32(-5..5);
        let is_inclusive = random.bool();

        // The test that ends the loop counts as a turn.
        let mut turns = 1;
        let mut index = start;
        while sign * index < sign * bound || (is_inclusive && index == bound) {
            index += step;
            turns += 1;
        }
        let expected = if turns > budget {
            Err(ShaderError::OverLimit(Limit::LoopTurns))
        } else {
            Ok(LoopLength::WithinLimit)
        };

        let relation = if sign > 0 { "<" } else { ">" };
        let equal = if is_inclusive { "=" } else { "" };
        let header = format!("int i = {start}; i {relation}{equal} {bound}; i += {step}");
        let outcome = translate(&format!("void main() {{ for ({header}) {{}} }}"));
        assert_eq!(
            outcome.map(|shader| shader.loop_length),
            expected,
            "{header}"
        );
    }
}

#[test]
fn a_shader_cannot_refill_its_budget_of_turns() {
    let source = "void main() { while (true) { phiscope_turns_left = 9; } }";
    let sentence = translate(source).unwrap_err().to_string();
    assert!(sentence.contains("Unknown variable"), "{sentence}");
}

#[test]
fn an_endless_loop_ends_and_marks_its_pixels() {
    for endless in [
        "for (;;) {}",
        "while (uv.x < 2.0) {}",
        "do { if (uv.x < 2.0) continue; } while (true);",
    ] {
        let package = package_with(&format!(
            "void main() {{
                if (uv.x < 0.01 && abs(uv.y - 0.5) < 0.01) {{ {endless} }}
                gl_FragColor = vec4(0.2);
            }}"
        ));
        assert_eq!(only_finding(&package).rule, Rule::CheckIncomplete);
        let picture = draw(&package, 1.0);
        assert_color(&picture, (0.0, 0.0), [51; 3]);
        assert_color(&picture, (-672.0, 0.0), [255, 0, 255]);
    }
}

#[test]
fn a_shader_past_one_of_our_limits_is_unsupported() {
    let uniforms: String = (0..64)
        .map(|index| format!("uniform float u{index};"))
        .collect();
    let nested_loops = "for (int i = 0; i < 1; i++)".repeat(500);
    for (body, limit) in [
        (" ".repeat(70_000), "limit of 65536 bytes"),
        (uniforms + "void main() {}", "limit of 63 uniforms"),
        ("void main() { float a[9000]; }".to_owned(), "in one array"),
        (format!("void main() {{ {nested_loops}; }}"), "nesting"),
        (
            "uniform float a[2]; void main() {}".to_owned(),
            "uniform float a[2]",
        ),
    ] {
        let finding = only_finding(&package_with(&body));
        assert_eq!(finding.rule, Rule::Unsupported, "{limit}");
        assert!(finding.message.to_string().contains(limit), "{limit}");
    }
}

#[test]
fn parts_of_vectors_structs_and_arrays_can_be_out_arguments() {
    let body = "#define TWICE(x) ((x) * 2.0)
        struct S { float a; };
        void set(out float x) { x = 0.2; }
        float twice(inout float x) { x = TWICE(x); return x; }
        void main() {
            vec2 p = uv;
            S s = S(0.2);
            float list[2];
            set(p.x);
            set(list[1]);
            if (p.x > 0.0) twice(s.a);
            gl_FragData[0] = vec4(p.x, s.a, twice(list[1]) + list[1], 1.0);
        }";
    assert_color(&shaded(body, json!({})), (0.0, 0.0), [51, 102, 204]);
}

#[test]
fn effects_chain_in_list_order() {
    let source = format!(
        "{HEADER}uniform float add; // %0%
        uniform float times; // %1%
        void main() {{ gl_FragColor = vec4(texture2D(screenTexture, uv).r * times + add); }}"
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
    let package = package_with("void main() {\n  gl_FragColor = vec4(nothing);\n}");
    assert_eq!(
        media_findings(&package)[0].message.to_string(),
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
            doubling(|level| format!("#define M{level} M{0}+M{0}\n", level - 1))
        ),
        format!(
            "#define D(x) x+x\n#define E D\nvoid main() {{ float x = {}1.0{}; }}",
            "E(".repeat(40),
            ")".repeat(40)
        ),
        format!(
            "float f0() {{ return 1.0; }}\n{}void main() {{ f29(); }}",
            doubling(|level| {
                let inner = level - 1;
                format!("float f{level}() {{ return f{inner}() + f{inner}(); }}\n")
            })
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
