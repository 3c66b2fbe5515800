//! `phira-refuses` and `phira-differs`: each cause with a chart that has it and a near miss.

use phiscope::check::check;
use phiscope::package::{Loaded, Package};
use phiscope::report::{Finding, Level, Rule};
use serde_json::{Value, json};

use crate::common::media::{dot, gif};
use crate::common::*;

/// The finding whose message has that id, on a chart with that line and that info.yml.
fn finding_with_id(id: &str, line: Value, info: &str) -> Option<Finding> {
    let files = [
        ("a.png", &dot()[..]),
        ("a.gif", &gif(1, [[0; 4]])),
        ("info.yml", info.as_bytes()),
    ];
    findings(&rpe_of_version(170, [line]), &files)
        .into_iter()
        .find(|finding| finding.message.id() == id)
}

/// A line that gets the message with that id, and one that just misses it.
struct Case {
    id: &'static str,
    trigger: Value,
    near_miss: Value,
}

fn case(id: &'static str, [trigger, near_miss]: [Value; 2]) -> Case {
    Case {
        id,
        trigger,
        near_miss,
    }
}

fn assert_each(rule: Rule, level: Level, cases: impl IntoIterator<Item = Case>) {
    for Case {
        id,
        trigger,
        near_miss,
    } in cases
    {
        let finding = finding_with_id(id, trigger, "").expect(id);
        assert_eq!(finding.rule, rule, "{id}");
        assert_eq!(finding.level, level, "{id}");
        assert_eq!(
            finding_with_id(id, near_miss, ""),
            None,
            "the near miss of {id}"
        );
    }
}

fn of_line(fields: Value) -> Value {
    line_with([tap_at(2.0, 50.0)]).with(fields)
}

fn of_note(fields: Value) -> Value {
    line_with([tap(2.0).with(fields)])
}

fn of_event(fields: Value) -> Value {
    line(
        json!({"moveXEvents": [event(0.0, 1.0, 0, 9).with(fields)]}),
        [],
    )
}

fn of_text(event: Value) -> Value {
    of_line(json!({"extended": {"textEvents": [event]}}))
}

/// The same field with two values.
fn both(build: fn(Value) -> Value, field: &str, trigger: Value, near_miss: Value) -> [Value; 2] {
    [trigger, near_miss].map(|value| build(json!({field: value})))
}

#[test]
fn what_phira_refuses() {
    let key = json!({"x": 0, "pos": 1, "easing": 1});
    let filled = json!({"moveXEvents": steady(1)});
    let empty = json!({"moveXEvents": []});
    let cases = [
        case(
            "phira-needs-field",
            both(of_line, "eventLayers", Value::Null, json!([])),
        ),
        case(
            "phira-needs-field",
            both(of_note, "yOffset", Value::Null, json!(0)),
        ),
        case(
            "phira-needs-field",
            both(
                of_line,
                "posControl",
                json!([{"x": 0, "easing": 1}]),
                json!([key]),
            ),
        ),
        case(
            "phira-needs-integer",
            both(of_note, "alpha", json!(255.0), json!(255)),
        ),
        case(
            "phira-needs-integer",
            both(of_line, "isCover", json!(true), json!(1)),
        ),
        case(
            "phira-needs-number",
            both(of_note, "size", json!("1"), json!(1.5)),
        ),
        case(
            "phira-needs-boolean",
            both(of_line, "rotateWithFather", json!(1), json!(true)),
        ),
        case(
            "phira-out-of-range",
            both(of_note, "alpha", json!(-1), json!(300)),
        ),
        case(
            "phira-null-field",
            both(of_event, "easingLeft", Value::Null, json!(0)),
        ),
        case(
            "phira-needs-four-points",
            both(
                of_event,
                "bezierPoints",
                json!([0, 0]),
                json!([0, 0.5, 1, 1]),
            ),
        ),
        case(
            "phira-needs-beat",
            both(of_note, "startTime", json!([2, -1, 4]), json!([-2, 1, 4])),
        ),
        case(
            "phira-zero-denominator",
            both(of_note, "startTime", json!([2, 0, 0]), json!([2, 0, 1])),
        ),
        case("phira-note-type", both(of_note, "type", json!(0), json!(3))),
        case(
            "phira-unknown-ui",
            both(of_line, "attachUI", json!("clock"), json!("bar")),
        ),
        case(
            "phira-missing-file",
            both(of_line, "Texture", json!("b.png"), json!("a.png")),
        ),
        case(
            "phira-missing-file",
            both(of_note, "hitsound", json!("b.wav"), json!("tap.mp3")),
        ),
        case(
            "phira-file-spelling",
            both(of_line, "Texture", json!("A.png"), json!("a.png")),
        ),
        case(
            "phira-padded-texture",
            both(of_line, "Texture", json!("line.png\0"), json!("line.png")),
        ),
        case(
            "phira-bad-father",
            both(of_line, "father", json!(-2), json!(-1)),
        ),
        case(
            "phira-control-extra-key",
            both(
                of_line,
                "posControl",
                json!([key.clone().with(json!({"z": "a"}))]),
                json!([key.with(json!({"z": 1}))]),
            ),
        ),
        case(
            "phira-empty-later-layer",
            both(
                of_line,
                "eventLayers",
                json!([filled, empty]),
                json!([filled, {}]),
            ),
        ),
        case(
            "phira-text-overshoot",
            ["long enough", "ab"].map(|text| of_text(eased(0.0, 1.0, "", text, 20))),
        ),
        case(
            "phira-not-a-gif",
            ["a.png", "a.gif"].map(|name| {
                of_line(json!({"Texture": name, "extended": {"gifEvents": steady(0)}}))
            }),
        ),
    ];
    assert_each(Rule::PhiraRefuses, Level::Warning, cases);
}

#[test]
fn a_bom_is_refused_unless_info_yml_names_the_format() {
    let chart = format!("\u{feff}{}", rpe([]));
    let count = |info: &str| {
        let files = [("a.json", chart.as_bytes()), ("info.yml", info.as_bytes())];
        let package = Package::in_memory(&files).unwrap();
        check(&Loaded::new(package)).findings.len()
    };
    assert_eq!([count("format: null"), count("format: rpe")], [1, 0]);
}

#[test]
fn differences_that_are_warnings() {
    let scales = json!({"scaleXEvents": steady(1), "scaleYEvents": steady(1)});
    let cases = [
        case(
            "phira-linear-speed",
            [5, 1].map(|easing| {
                line(
                    json!({"speedEvents": [eased(0.0, 1.0, 1, 2, easing)]}),
                    [tap(2.0)],
                )
            }),
        ),
        case(
            "phira-extrapolates",
            [1.0, 0.0].map(|start| line(json!({"alphaEvents": [event(start, 2.0, 0, 255)]}), [])),
        ),
        case(
            "phira-drops-negative-note",
            [0, 1].map(|fake| of_note(json!({"speed": -1, "isFake": fake}))),
        ),
        case(
            "phira-two-key-control",
            [1, 2].map(|easing| of_line(control("pos", &[(0.0, 1.0, easing), (99.0, 2.0, 1)]))),
        ),
        case(
            "phira-huge-texture",
            [json!({}), scales]
                .map(|extended| of_line(json!({"Texture": "a.png", "extended": extended}))),
        ),
    ];
    assert_each(Rule::PhiraDiffers, Level::Warning, cases);
}

#[test]
fn differences_that_are_notes() {
    let three = |name, value| {
        of_line(control(
            name,
            &[(0.0, value, 1), (9.0, value, 1), (99.0, value, 1)],
        ))
    };
    let moved = |starts: [f64; 2]| {
        line(
            json!({"moveXEvents": starts.map(|start| event(start, start + 1.0, 0, 1))}),
            [],
        )
    };
    let filled = json!({"moveXEvents": steady(1)});
    let empty = json!({"moveXEvents": []});
    let cases = [
        case(
            "phira-ignores-bpm-factor",
            both(of_line, "bpmfactor", json!(2), json!(1)),
        ),
        case("phira-unsorted", [moved([1.0, 0.0]), moved([0.0, 1.0])]),
        case("phira-overlap", [moved([0.0, 0.5]), moved([0.0, 1.0])]),
        case(
            "phira-empty-first-layer",
            both(
                of_line,
                "eventLayers",
                json!([empty, filled]),
                json!([{}, filled]),
            ),
        ),
        case(
            "phira-high-easing",
            both(of_event, "easingType", json!(30), json!(29)),
        ),
        case("phira-pops-in", [three("y", 0.5), three("y", 1.5)]),
        case(
            "phira-size-control-width",
            [three("size", 0.5), three("size", 1.0)],
        ),
        case(
            "phira-ignores-skew",
            [three("skew", 0.1), three("skew", 0.0)],
        ),
        case(
            "phira-ignores-anchor",
            both(of_line, "anchor", json!([0, 0.5]), json!([0.5, 0.5])),
        ),
        case(
            "phira-ignores-note-color",
            both(of_note, "color", json!([255, 0, 0]), json!([255, 255, 255])),
        ),
        case(
            "phira-ignores-font",
            ["mine", "cmdysj"]
                .map(|font| of_text(event(0.0, 1.0, "a", "a").with(json!({"font": font})))),
        ),
        case(
            "phira-fake-above-one",
            both(of_note, "isFake", json!(2), json!(1)),
        ),
        case(
            "phira-still-gif",
            both(of_line, "Texture", json!("a.gif"), json!("a.png")),
        ),
    ];
    assert_each(Rule::PhiraDiffers, Level::Note, cases);
}

#[test]
fn the_switches_in_info_yml_change_what_is_reported() {
    let reversed = line(
        json!({"speedEvents": [eased(0.0, 4.0, -1, -2, 5), event(4.0, 9.0, 1, 1)]}),
        [hold(4.0, 6.0).with(json!({"size": 2}))],
    );
    for (id, switch, when_on) in [
        ("phira-hides-hold", "holdPartialCover", false),
        ("phira-linear-speed", "useRpe170Speed", false),
        ("phira-uniform-size", "noteUniformScale", true),
    ] {
        for is_on in [true, false] {
            let finding = finding_with_id(id, reversed.clone(), &format!("{switch}: {is_on}"));
            assert_eq!(finding.is_some(), is_on == when_on, "{id} with {is_on}");
        }
    }
}

#[test]
fn extra_json_needs_a_tempo_and_plain_defaults() {
    let ids = |tempo: Value, kind: &str| {
        let extra = json!({"bpm": tempo, "effects": [{"shader": "/a"}]}).to_string();
        let shader = format!("uniform {kind} c; // %1%\nvoid main() {{}}");
        findings(
            &rpe([]),
            &[("extra.json", extra.as_bytes()), ("a", shader.as_bytes())],
        )
        .iter()
        .map(|finding| finding.message.id())
        .collect::<Vec<_>>()
    };
    assert_eq!(
        ids(Value::Null, "vec3"),
        ["phira-needs-field", "phira-uniform-default"]
    );
    assert!(ids(json!(60), "vec4").is_empty());
}
