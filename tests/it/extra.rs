//! extra.json: its values, its tempo and our limits.

use phiscope::report::{Finding, Level, Rule};
use serde_json::{Value, json};

use crate::common::*;
use crate::pictures::{EMPTY_STAGE, assert_color, draw, with_effects};

const SHADER: &str = "uniform float level; // %0.2%
    uniform vec2 pair;
    uniform vec3 triple;
    uniform vec4 tint;
    uniform ivec4 counts;
    void main() {
        vec3 sum = vec3(level, pair) + triple + tint.rgb * tint.a + vec3(counts.xyz) / 10.0;
        gl_FragColor = vec4(sum, 1.0);
    }";

/// The findings about that extra.json, beside a chart at 60 BPM.
fn findings_of(extra: Value) -> Vec<Finding> {
    let extra = extra.to_string();
    let files = [
        ("extra.json", extra.as_bytes()),
        ("a.fs", SHADER.as_bytes()),
    ];
    findings(&rpe([]), &files)
}

fn bad_value_paths(extra: Value) -> Vec<String> {
    let mut paths = Vec::new();
    for finding in findings_of(json!({"bpm": 60}).with(extra)) {
        if finding.rule == Rule::BadValue {
            paths.push(finding.path.unwrap().replace("extra.json: ", ""));
        }
    }
    paths.sort();
    paths
}

fn draw_with(shader: &str, vars: Value) -> image::RgbaImage {
    let effect = json!({"shader": shader, "vars": vars});
    let package = with_effects(&rpe([]), [effect], &[("a.fs", SHADER.as_bytes())]);
    draw(&package, 1.0)
}

#[test]
fn three_numbers_for_a_vec4_are_an_opaque_colour() {
    let vignette = draw_with("vignette", json!({"color": [255, 0, 0], "radius": 16}));
    let four_parts = json!({"color": [255, 0, 0, 255], "radius": 16});
    assert!(vignette == draw_with("vignette", four_parts));
    assert_color(&vignette, (0.0, 0.0), EMPTY_STAGE);

    let fade = event(0.0, 2.0, json!([0, 0, 204]), json!([0, 204, 0, 255]));
    let picture = draw_with("/a.fs", json!({"tint": [fade]}));
    assert_color(&picture, (0.0, 0.0), [51, 102, 102]);
}

#[test]
fn only_a_vec4_is_a_colour() {
    let vars = json!({"triple": [0.2, 0.2, 0], "counts": [0, 2, 6, 0]});
    assert_color(&draw_with("/a.fs", vars), (0.0, 0.0), [102, 102, 153]);
}

#[test]
fn a_value_that_does_not_fit_leaves_the_default() {
    for level in [json!([1, 1]), json!("high")] {
        let picture = draw_with("/a.fs", json!({"level": level, "pair": [0.4, 0.6]}));
        assert_color(&picture, (0.0, 0.0), [51, 102, 153]);
    }
}

#[test]
fn a_value_that_does_not_fit_or_names_no_uniform_is_a_finding() {
    let second_is_wrong = [event(0.0, 1.0, 1, 2), event(1.0, 2.0, 2, json!([1, 2]))];
    let extra = json!({
        "effects": [
            {"shader": "vignette", "vars": {"color": 1, "radius": second_is_wrong, "power": 1}},
            {"shader": "/a.fs", "vars": {
                "level": "high", "pair": [1, 2, 3], "tint": [1, 2, 3, 4, 5], "Level": 1,
                "triple": [{"start": [1, 2, 3]}],
            }},
        ],
        "videos": [{"path": "v.mp4", "alpha": [1, 1], "dim": second_is_wrong}],
    });
    assert_eq!(
        bad_value_paths(extra),
        [
            "effects[0].vars.color",
            "effects[0].vars.power",
            "effects[0].vars.radius[1].end",
            "effects[1].vars.Level",
            "effects[1].vars.level",
            "effects[1].vars.pair",
            "effects[1].vars.tint",
            "effects[1].vars.triple[0].end",
            "videos[0].alpha",
            "videos[0].dim[1].end",
        ]
    );
}

#[test]
fn values_that_fit_are_no_finding() {
    let extra = json!({
        "effects": [
            {"shader": "vignette", "vars": {"color": [1, 2, 3], "radius": steady(9)}},
            {"shader": "/a.fs", "vars": {
                "level": 1, "pair": steady(json!([1, 2])), "triple": [1, 2, 3],
                "tint": [1, 2, 3, 4],
            }},
        ],
        "videos": [{"path": "v.mp4", "alpha": 0.5, "dim": steady(0.5)}],
    });
    assert_eq!(bad_value_paths(extra), [""; 0]);
}

fn tempo_findings(bpm: Value, entries: &Value) -> Vec<Finding> {
    let mut findings = findings_of(json!({"bpm": bpm}).with(entries.clone()));
    findings.retain(|finding| finding.path.as_deref() == Some("extra.json: bpm"));
    findings
}

#[test]
fn a_tempo_that_moves_an_effect_an_event_or_a_video_is_a_warning() {
    let doubles = json!([{"time": beat(0.0), "bpm": 60}, {"time": beat(8.0), "bpm": 120}]);
    let late_event = json!({"size": [event(0.0, 10.0, 1, 2)]});
    for entries in [
        json!({"effects": [{"shader": "pixel", "end": beat(10.0)}]}),
        json!({"effects": [{"shader": "pixel", "end": beat(4.0), "vars": late_event}]}),
        json!({"videos": [{"path": "v.mp4", "time": beat(10.0)}]}),
    ] {
        let [finding] = &tempo_findings(doubles.clone(), &entries)[..] else {
            panic!("{entries} should give one finding");
        };
        assert_eq!(finding.level, Level::Warning);
        let sentence = finding.message.to_string();
        assert!(sentence.contains("beat 10 at 9 s"), "{sentence}");
        assert!(sentence.contains("at 10 s"), "{sentence}");
    }
}

#[test]
fn a_tempo_that_moves_nothing_is_no_finding() {
    let entries = json!({"effects": [{"shader": "pixel", "end": beat(9999.0)}]});
    for bpm in [
        json!(60),
        json!(60.000004),
        json!([{"time": [4, 1, 2], "bpm": 60.0}, {"time": [0, 0, 4], "bpm": 60}]),
        json!([{"time": beat(0.0), "bpm": 60}, {"time": beat(10_000.0), "bpm": 90}]),
    ] {
        assert_eq!(tempo_findings(bpm, &entries), []);
    }
}

#[test]
fn effects_past_the_limit_of_those_at_once_are_a_finding() {
    let findings_with = |last_start: f64| {
        let mut effects = vec![json!({"shader": "pixel"}); 32];
        effects.push(json!({"shader": "pixel", "start": beat(last_start), "end": beat(3.0)}));
        media_findings(&with_effects(&rpe([]), effects, &[]))
    };
    assert_eq!(findings_with(2.0), []);
    let [finding] = &findings_with(1.0)[..] else {
        panic!("there should be one finding");
    };
    assert_eq!(finding.rule, Rule::Unsupported);
    assert_eq!(finding.time(), Some(phiscope::time::ChartTime(1.0)));
    assert!(finding.message.to_string().contains("limit of 32"));
}
