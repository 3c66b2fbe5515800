//! What Phira refuses in an RPE chart.

use super::*;

fn of_root(fields: Value) -> TestFiles {
    of_chart(sound_chart().with(fields))
}

fn of_line(fields: Value) -> TestFiles {
    of_chart(rpe([line_with([tap(2.0)]).with(fields)]))
}

fn of_note(fields: Value) -> TestFiles {
    of_chart(rpe([line_with([tap(2.0).with(fields)])]))
}

fn of_layer(fields: Value) -> TestFiles {
    of_chart(rpe([line(fields, [tap(2.0)])]))
}

fn of_event(fields: Value) -> TestFiles {
    of_layer(json!({"moveXEvents": [event(0.0, 1.0, 0, 9).with(fields)]}))
}

fn of_extended(lists: Value) -> TestFiles {
    of_line(json!({"extended": lists}))
}

#[test]
fn the_fields_of_an_rpe_charts_root() {
    let tempo = json!({"bpm": 60, "startTime": [0, 0, 1]});
    let starting = |beat: Value| json!([tempo.clone().with(json!({"startTime": beat}))]);
    let rows = json!([
        ["phira-needs-field", "META", null, {"offset": 0}],
        ["phira-needs-integer", "META", {"offset": 1.5}, {"offset": -1, "RPEVersion": "1.4"}],
        ["phira-needs-objects", "BPMList", [tempo, null], [tempo, tempo]],
        ["phira-zero-denominator", "BPMList", starting(json!([0, 0, 0])), [tempo]],
    ]);
    assert_fields(of_root, rows);
}

#[test]
fn the_fields_of_a_line() {
    let key = json!({"x": 0, "pos": 1, "easing": 1});
    let key_with = |fields: Value| json!([key.clone().with(fields)]);
    let with_number = key_with(json!({"z": 1}));
    let rows = json!([
        ["phira-needs-field", "eventLayers", null, []],
        ["phira-needs-objects", "eventLayers", [[]], [null]],
        ["phira-needs-objects", "notes", [null], null],
        ["phira-needs-object", "extended", [], null],
        ["phira-needs-text", "Name", 7, "7"],
        ["phira-needs-integer", "isCover", true, 2],
        ["phira-needs-integer", "father", "", null],
        ["phira-null-field", "zOrder", null, -5],
        ["phira-needs-boolean", "rotateWithFather", 1, true],
        ["phira-unknown-word", "attachUI", "Score", "score"],
        ["phira-unknown-word", "attachUI", 0, null],
        ["phira-bad-father", "father", -2, -1],
        ["phira-bad-father", "father", 0, -1],
        ["phira-null-field", "posControl", null, []],
        ["phira-needs-field", "posControl", [{"x": 0, "easing": 1}], [key]],
        ["phira-control-extra-key", "posControl", key_with(json!({"z": "a"})), [key]],
        ["phira-needs-number", "posControl", key_with(json!({"y": "1"})), with_number],
        ["phira-padded-name", "Texture", "line.png\0", "line.png"],
        ["phira-missing-file", "Texture", "b.png", "a.png"],
        ["phira-missing-file", "Texture", "broken.png", "a.gif"],
        ["phira-file-spelling", "Texture", "A.png", "./a.png"],
    ]);
    assert_fields(of_line, rows);
    let keys = json!([{"x": 0}]);
    let controls = ["yControl", "skewControl"].map(|list| of_line(json!({list: keys})));
    assert_refuses("phira-needs-field", controls);
}

#[test]
fn the_fields_of_a_note() {
    let rows = json!([
        ["phira-needs-field", "yOffset", null, 0],
        ["phira-needs-integer", "alpha", 255.0, 255],
        ["phira-out-of-range", "alpha", -1, 300],
        ["phira-out-of-range", "above", -1, 0],
        ["phira-out-of-range", "type", 5, 4],
        ["phira-needs-number", "size", "1", 1.5],
        ["phira-needs-number", "judgeArea", "1", null],
        ["phira-number-too-large", "positionX", 1e39, 1e38],
        ["phira-number-too-large", "judgeArea", 1e39, 1e38],
        ["phira-needs-number", "visibleTime", true, 1e39],
        ["phira-needs-color", "tint", [256, 0, 0], [255, 0, 0]],
        ["phira-needs-color", "tintHitEffects", [1.0, 0, 0], null],
        ["phira-needs-beat", "startTime", [2, -1, 4], [-2, 1, 4]],
        [
            "phira-needs-beat",
            "endTime",
            [2, 1, 5e9 as u64],
            [2, 1, 4e9 as u64]
        ],
        ["phira-zero-denominator", "startTime", [2, 0, 0], [2, 0, 1]],
        ["phira-zero-denominator", "endTime", [2, 1, 0], [2, 1, 1]],
        ["phira-padded-name", "hitsound", "", null],
        ["phira-missing-file", "hitsound", "b.wav", "tap.mp3"],
        ["phira-file-spelling", "hitsound", "A.wav", "a.wav"],
    ]);
    assert_fields(of_note, rows);
}

#[test]
fn the_fields_of_an_event() {
    let rows = json!([
        ["phira-null-field", "easingType", null, -669],
        ["phira-null-field", "easingLeft", null, 0],
        ["phira-needs-integer", "bezier", false, 0],
        [
            "phira-needs-four-points",
            "bezierPoints",
            [0, 0, 1],
            [0, 0.5, 1, 1]
        ],
        ["phira-number-too-large", "end", -1e39, -1e38],
    ]);
    assert_fields(of_event, rows);
    let rows = json!([
        [
            "phira-needs-color",
            "colorEvents",
            steady(json!([1, 2])),
            steady(json!([1, 2, 3]))
        ],
        ["phira-needs-text", "textEvents", steady(1), steady("1")],
        ["phira-needs-objects", "scaleXEvents", [null], null],
    ]);
    assert_fields(of_extended, rows);
}

#[test]
fn a_zero_denominator_counts_only_where_it_reaches_the_floor() {
    let broken = |field: &str| json!([event(0.0, 1.0, 1, 1).with(json!({field: [0, 0, 0]}))]);
    let starts = ["speedEvents", "moveXEvents"];
    let starts = starts.map(|list| of_layer(json!({list: broken("startTime")})));
    assert_refuses("phira-zero-denominator", starts);
    let ends = ["scaleXEvents", "inclineEvents"];
    let ends = ends.map(|list| of_extended(json!({list: broken("endTime")})));
    assert_refuses("phira-zero-denominator", ends);
}

#[test]
fn a_repeated_key_counts_only_if_phira_reads_it() {
    let chart = sound_chart().to_string();
    let repeating = |next_to: &str, key: &str| {
        let twice = format!(r#""{key}":1,"{key}":1,"{next_to}""#);
        of_bytes(chart.replace(&format!(r#""{next_to}""#), &twice))
    };
    for (next_to, keys) in [
        ("isCover", ["zOrder", "bpmfactor"]),
        ("yOffset", ["judgeArea", "color"]),
        ("start", ["easingType", "linkgroup"]),
        ("offset", ["RPEVersion", "name"]),
    ] {
        assert_refuses(
            "phira-repeated-key",
            keys.map(|key| repeating(next_to, key)),
        );
    }
}

#[test]
fn an_empty_list_crashes_only_after_a_first_layer_that_has_events() {
    let filled = json!({"moveXEvents": steady(1)});
    let empty = json!({"moveXEvents": []});
    let speeds = json!([{"speedEvents": steady(1)}, {"speedEvents": []}]);
    let id = "phira-empty-later-layer";
    let rows = json!([
        [id, "eventLayers", [filled, empty], [filled, {}]],
        [
            id,
            "eventLayers",
            [{}, filled, empty],
            [empty, filled, empty]
        ],
        [id, "eventLayers", [filled, null, empty], speeds],
    ]);
    assert_fields(of_line, rows);
}

#[test]
fn curves_that_crash_phira() {
    let text = |from: &str, to: &str, easing| {
        of_extended(json!({"textEvents": [eased(0.0, 1.0, from, to, easing)]}))
    };
    let typed = ["long enough", "abc"].map(|words| text("", words, 20));
    assert_refuses("phira-text-overshoot", typed);
    let erased = [21, 20].map(|easing| text("long enough", "", easing));
    assert_refuses("phira-text-overshoot", erased);

    let bezier = json!({"bezier": 1, "bezierPoints": [0.3, 0.1, 0.6, 0.9], "easingType": 2});
    let first_moves = [3.0, 4.0]
        .map(|end| of_layer(json!({"moveXEvents": [event(4.0, end, 1, 5).with(bezier.clone())]})));
    assert_refuses("phira-crash-first-bezier", first_moves);

    let late_speeds = [4.0, 5.0].map(|end| {
        let late = json!({"speedEvents": [event(4.0, end, 1, 1)]});
        of_line(json!({"eventLayers": [{"speedEvents": steady(1)}, late]}))
    });
    assert_refuses("phira-crash-late-speed", late_speeds);

    let switched = |speed: Value| {
        let chart = rpe_of_version(170, [line(json!({"speedEvents": [speed]}), [tap(2.0)])]);
        ["useRpe170Speed: true", "useRpe170Speed: false"]
            .map(|info| adding(of_chart(chart.clone()), "info.yml", info))
    };
    let with_bezier = event(0.0, 4.0, 1, 5).with(bezier);
    assert_refuses("phira-crash-speed-bezier", switched(with_bezier));
    assert_refuses(
        "phira-crash-no-distance",
        switched(eased(0.0, 4.0, -1, 1, 6)),
    );
}

#[test]
fn gif_events_need_a_gif_with_delays() {
    let animating = |name: &str| of_line(json!({"Texture": name, "extended": {"gifEvents": []}}));
    assert_refuses("phira-not-a-gif", ["a.png", "a.gif"].map(animating));
    let still = of_line(json!({"Texture": "instant.gif"}));
    assert_refuses(
        "phira-gif-without-delays",
        [animating("instant.gif"), still],
    );
}
