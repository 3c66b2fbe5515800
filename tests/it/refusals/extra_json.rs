//! What Phira refuses in extra.json and in the shaders that it names.

use super::*;

fn of_extra(fields: Value) -> TestFiles {
    of_side_file("extra.json", &json!({"bpm": 60}).with(fields).to_string())
}

fn of_effect(fields: Value) -> TestFiles {
    let effect = json!({"start": [0, 0, 1], "end": [9, 0, 1], "shader": "vignette"});
    of_extra(json!({"effects": [effect.with(fields)]}))
}

#[test]
fn the_root_of_extra_json() {
    let sound = r#"{"bpm": 60}"#;
    for [id, trigger] in [
        ["phira-unreadable", r#"{"bpm":"#],
        ["phira-unreadable", ""],
        ["phira-not-utf8", "\u{feff}{\"bpm\": 60}"],
        ["phira-repeated-key", r#"{"bpm": 60, "bpm": 60}"#],
    ] {
        assert_refuses(
            id,
            [trigger, sound].map(|text| of_side_file("extra.json", text)),
        );
    }
    let rows = json!([
        ["phira-needs-field", "bpm", null, []],
        ["phira-needs-number", "bpm", "60", 60.5],
        ["phira-needs-field", "bpm", [{"bpm": 60}], [{"bpm": 60, "time": [0, 0, 1]}]],
        ["phira-null-field", "effects", null, []],
        ["phira-needs-objects", "effects", [null], []],
        ["phira-unreadable", "videos", [7], []],
    ]);
    assert_fields(of_extra, rows);
}

#[test]
fn effects_and_their_variables() {
    let rows = json!([
        ["phira-needs-beat", "end", 9, [9, 0, 1]],
        ["phira-needs-boolean", "global", 1, true],
        ["phira-null-field", "vars", null, {}],
        ["phira-unknown-shader", "shader", "Vignette", "circleBlur"],
        ["phira-missing-file", "shader", "/absent.glsl", "noise"],
    ]);
    assert_fields(of_effect, rows);

    let going = |from: Value, to: Value| json!([eased(0.0, 1.0, from, to, 1)]);
    let pairs = going(json!([1, 1]), json!([2, 2]));
    let rows = json!([
        [
            "phira-variable-type",
            "color",
            [0.0, 0.0, 0.0, 1.0],
            [0, 0, 0, 255]
        ],
        ["phira-variable-type", "color", [0, 0, 0], [0.5, 0.5]],
        ["phira-variable-type", "radius", "15", null],
        [
            "phira-variable-type",
            "radius",
            going(json!(1), json!([2, 2])),
            pairs
        ],
        ["phira-empty-list", "radius", [], 15],
        [
            "phira-needs-field",
            "radius",
            steady(9),
            going(json!(9), json!(15.5))
        ],
    ]);
    assert_fields(|variables| of_effect(json!({"vars": variables})), rows);
}

#[test]
fn the_fields_of_a_video() {
    // No video is decoded here, so that the test needs no ffmpeg.
    let paths_of_faults = |fields: Value| {
        let video = json!({"path": "a.mp4"}).with(fields);
        let extra = json!({"bpm": 60, "videos": [video]}).to_string();
        let package = package(&sound_chart(), &[("extra.json", extra.as_bytes())]);
        let found = refusals(&Loaded::new(package).under(Rules::Phira).unwrap());
        Vec::from_iter(found.into_iter().flat_map(|finding| finding.path))
    };
    let faulty = json!({"scale": "cover", "attach": {"line": 1}, "alpha": [1, 1], "dim": []});
    assert_eq!(
        paths_of_faults(faulty),
        ["scale", "attach.line", "alpha", "dim"].map(|key| format!("extra.json: videos[0].{key}"))
    );
    let sound = json!({"scale": "fit", "attach": {"line": 0}, "alpha": 0.5, "dim": null});
    assert!(paths_of_faults(sound).is_empty());
    let absent = [json!([{"path": "a.mp4"}]), json!([])];
    assert_refuses(
        "phira-missing-file",
        absent.map(|list| of_extra(json!({"videos": list}))),
    );
}

#[test]
fn shader_files() {
    let of_shader = |declarations: &str| {
        let source = format!("{declarations}\nvoid main() {{}}");
        adding(of_effect(json!({"shader": "/a.glsl"})), "a.glsl", source)
    };
    let (wrong_type, malformed) = ("phira-uniform-default", "phira-uniform-bad-default");
    for [id, trigger, near_miss] in [
        [
            wrong_type,
            "uniform vec3 c; // %1,0,0%",
            "uniform vec3 c; //%1,0,0%",
        ],
        [wrong_type, "// uniform int n; // %1%", "uniform int n;"],
        [
            malformed,
            "uniform vec4 c; // %1,0,0%",
            "uniform vec4 c; // %1, 0, 0, 1%",
        ],
        [
            malformed,
            "uniform float f; // % 1 %",
            "uniform vec2 v; // % 1, 2 %",
        ],
        [
            "phira-broken-shader",
            "float f = g;",
            "uniform float many[2];",
        ],
    ] {
        println!("{trigger}");
        assert_refuses(id, [trigger, near_miss].map(of_shader));
    }
}
