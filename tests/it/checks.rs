//! Each rule has a chart that triggers it and a near miss that does not.

use phiscope::report::{Finding, Level, Rule};
use serde_json::{Value, json};

use crate::common::media::{dot, silence};
use crate::common::*;

fn of_rule(rule: Rule, chart: &Value, files: &[(&str, &[u8])]) -> Vec<Finding> {
    findings(chart, files)
        .into_iter()
        .filter(|finding| finding.rule == rule)
        .collect()
}

/// Returns the one finding of the line that triggers the rule.
#[track_caller]
fn tells_apart(rule: Rule, trigger: Value, near_miss: Value) -> Finding {
    let song = silence(10);
    let files = [
        ("song.wav", &song[..]),
        ("a.png", &dot()),
        ("broken.png", b"\x89PNG"),
    ];
    assert_eq!(of_rule(rule, &rpe([near_miss]), &files), []);
    let [finding] = of_rule(rule, &rpe([trigger]), &files).try_into().unwrap();
    finding
}

#[track_caller]
fn assert_span(finding: &Finding, from: f64, to: f64) {
    assert_near(finding.span.unwrap().from, from, 2e-4);
    assert_near(finding.span.unwrap().to, to, 2e-4);
}

fn two_layers(list: &str, first: Value, second: Value) -> Value {
    let mut line = line(json!({list: first}), [tap(4.0)]);
    line["eventLayers"]
        .as_array_mut()
        .unwrap()
        .push(json!({list: second}));
    line
}

#[test]
fn a_clean_chart_has_no_findings() {
    assert_eq!(
        findings(&rpe([line_with([tap(1.0), hold(2.0, 3.0)])]), &[]),
        []
    );
}

#[test]
fn negative_alpha_is_one_span_of_the_eased_sum() {
    let dip = |depth: i32| {
        two_layers(
            "alphaEvents",
            steady(100),
            json!([
                eased(0.0, 2.0, 0, depth, 5),
                event(2.0, 3.0, depth, depth),
                event(3.0, 5.0, depth, 0)
            ]),
        )
    };
    let finding = tells_apart(Rule::NegativeAlpha, dip(-400), dip(-100));
    assert_span(&finding, 1.0, 4.5);
    assert_eq!(
        (finding.level, finding.layer, finding.note),
        (Level::Note, Some(1), Some(0))
    );
    assert!(
        finding
            .message
            .to_string()
            .contains("hides the line and 1 note")
    );
}

#[test]
fn an_undershoot_is_accidental_only_while_it_hides_a_note() {
    let fade = |to: i32, note: f64| {
        line(
            json!({"alphaEvents": [eased(0.0, 1.0, 255, to, 20)]}),
            [tap(note)],
        )
    };
    // Out Back first reaches 1 at u = 1 - 1.70158 / 2.70158.
    assert_near(
        tells_apart(Rule::AccidentalNegativeAlpha, fade(0, 2.0), fade(30, 2.0))
            .span
            .unwrap()
            .from,
        0.37015,
        2e-4,
    );
    tells_apart(Rule::AccidentalNegativeAlpha, fade(0, 2.0), fade(0, 9.0));
    tells_apart(Rule::AccidentalNegativeAlpha, fade(0, 2.0), fade(-1, 2.0));
}

#[test]
fn negative_speed_is_judged_on_the_sum() {
    let speeds = |depth: i32| {
        two_layers(
            "speedEvents",
            steady(2),
            json!([event(0.0, 2.0, 0, depth), event(2.0, 3.0, 0, 0)]),
        )
    };
    assert_span(
        &tells_apart(Rule::NegativeSpeed, speeds(-4), speeds(-2)),
        1.0005,
        2.0,
    );
}

#[test]
fn a_hold_that_appears_by_its_tail() {
    let trigger = line(
        json!({"speedEvents": [event(0.0, 4.0, -1, -1), event(4.0, 9.0, 1, 1)]}),
        [hold(4.0, 6.0)],
    );
    assert_span(
        &tells_apart(
            Rule::HoldAppearsByTail,
            trigger.clone(),
            trigger.with(json!({"isCover": 0})),
        ),
        2.0,
        4.0,
    );
}

#[test]
fn a_note_that_is_never_seen_says_why() {
    let faint = |alpha: i32| {
        line_with([
            tap(2.0).with(json!({"alpha": alpha})),
            tap(3.0).with(json!({"alpha": 0, "isFake": 1})),
        ])
    };
    assert!(
        tells_apart(Rule::NoteNeverVisible, faint(0), faint(1))
            .message
            .to_string()
            .contains("its own alpha is 0")
    );
    // Seen for a tenth of a second, long before its hit.
    let glimpse = |alpha: i32| {
        let alphas = [event(0.0, 0.1, alpha, alpha), event(0.1, 1.0, -1, -1)];
        line(
            json!({"speedEvents": steady(0), "alphaEvents": alphas}),
            [tap(9.0)],
        )
    };
    tells_apart(Rule::NoteNeverVisible, glimpse(-1), glimpse(0));
}

#[test]
fn a_hit_off_the_stage() {
    let finding = tells_apart(
        Rule::HitOffStage,
        line_with([tap_at(2.0, 690.0)]),
        line_with([
            tap_at(2.0, 675.0),
            tap_at(3.0, 900.0).with(json!({"isFake": 1})),
        ]),
    );
    assert!(finding.message.to_string().contains("(690, 0)"));
    let leaves_at = |time| {
        line(
            json!({"moveYEvents": [event(0.0, time, 0, 0), event(time, 9.0, 900, 900)]}),
            [tap(2.0)],
        )
    };
    tells_apart(Rule::HitOffStage, leaves_at(1.9), leaves_at(2.0));
}

#[test]
fn notes_outside_the_music() {
    assert_eq!(
        tells_apart(
            Rule::NoteOutsideMusic,
            line_with([tap(-0.1)]),
            line_with([tap(0.0)])
        )
        .level,
        Level::Error
    );
    tells_apart(
        Rule::NoteOutsideMusic,
        line_with([hold(9.0, 10.1)]),
        line_with([hold(9.0, 10.0), tap(11.0).with(json!({"isFake": 1}))]),
    );
}

#[test]
fn what_ends_before_it_starts() {
    let moved = |end| line(json!({"moveXEvents": [event(2.0, end, 0, 1)]}), []);
    assert_eq!(
        tells_apart(Rule::ReversedTime, moved(1.0), moved(2.0))
            .path
            .as_deref(),
        Some("judgeLineList[0].eventLayers[0].moveXEvents[0]")
    );
    tells_apart(
        Rule::ReversedTime,
        line_with([hold(2.0, 1.0)]),
        line_with([hold(2.0, 2.0), tap(3.0).with(json!({"endTime": [0, 0, 1]}))]),
    );
}

#[test]
fn overlapping_events_are_one_finding_and_touching_is_fine() {
    let moved = |length| {
        let events = [0.0, 1.0, 2.0].map(|start| event(start, start + length, 0, 1));
        line(json!({"moveXEvents": events}), [])
    };
    assert_span(
        &tells_apart(Rule::EventsOverlap, moved(2.0), moved(1.0)),
        1.0,
        3.0,
    );
}

#[test]
fn a_father_that_is_missing_or_its_own() {
    for father in [0, 1, -2] {
        tells_apart(
            Rule::BadFather,
            line_with([]).with(json!({"father": father})),
            line_with([]).with(json!({"father": -1})),
        );
    }
}

#[test]
fn values_that_were_replaced() {
    let moved = |to: i32, fields: &Value| {
        line(
            json!({"moveXEvents": [event(0.0, 1.0, 0, to).with(fields.clone())]}),
            [],
        )
    };
    for fields in [
        json!({"easingType": -669}),
        json!({"easingType": 2.5}),
        json!({"easingType": 2, "easingRight": 1.5}),
    ] {
        tells_apart(Rule::BadValue, moved(5, &fields), moved(0, &fields));
    }
    tells_apart(
        Rule::BadValue,
        line_with([tap(1.0).with(json!({"type": 5}))]),
        line_with([tap(1.0).with(json!({"type": 4}))]),
    );
    tells_apart(
        Rule::BadValue,
        line_with([]).with(json!({"bpmfactor": 0})),
        line_with([]).with(json!({"bpmfactor": 0.1})),
    );
    tells_apart(
        Rule::BadValue,
        line_with([tap(1.0).with(json!({"startTime": [1, 0, 0]}))]),
        line_with([tap(1.0)]),
    );
}

#[test]
fn files_that_are_absent_or_broken() {
    let textured = |name| line_with([]).with(json!({"Texture": name}));
    for name in ["none.png", "broken.png"] {
        assert_eq!(
            tells_apart(Rule::MissingFile, textured(name), textured("A.PNG")).level,
            Level::Error
        );
    }
    let sounding = |name| line_with([tap(1.0).with(json!({"hitsound": name}))]);
    tells_apart(
        Rule::MissingFile,
        sounding("none.wav"),
        sounding("flick.mp3"),
    );
    let levels: Vec<_> = of_rule(
        Rule::MissingFile,
        &rpe([]).with(json!({"META": {"song": "a.mp3", "background": "a.jpg"}})),
        &[],
    )
    .iter()
    .map(|finding| finding.level)
    .collect();
    assert_eq!(levels, [Level::Warning; 2]);
}

#[test]
fn fields_that_are_not_played() {
    tells_apart(
        Rule::Unsupported,
        line_with([]).with(json!({"trajectory": [{"x": 1}]})),
        line_with([]).with(json!({"trajectory": [], "Group": 3})),
    );
    assert_eq!(
        package(&rpe([]).with(json!({"globalEvents": [1]})), &[])
            .warnings()
            .len(),
        1
    );
}

#[test]
fn the_checker_says_what_it_left_out() {
    let chain = |length: i32| {
        rpe((0..length).map(|index| line_with([tap(1.0)]).with(json!({"father": index - 1}))))
    };
    assert_eq!(
        [65, 66].map(|length| of_rule(Rule::CheckIncomplete, &chain(length), &[]).len()),
        [0, 1]
    );
}

#[test]
fn a_span_before_the_music_starts_is_not_reported() {
    let chart = |offset: i32| {
        rpe([line(
            json!({"alphaEvents": [event(0.0, 1.0, -1, -1), event(1.0, 2.0, 0, 0)]}),
            [],
        )])
        .with(json!({"META": {"offset": offset}}))
    };
    assert_eq!(
        [-900, -1000].map(|offset| of_rule(Rule::NegativeAlpha, &chart(offset), &[]).len()),
        [1, 0]
    );
}

#[test]
fn a_pec_easing_that_was_replaced_is_reported_if_its_value_changes() {
    let count = |target| {
        phiscope::format::read(format!("175\nbp 0 60\ncd 0 0 5\ncr 0 1 2 {target} 77").as_bytes())
            .unwrap()
            .findings
            .len()
    };
    assert_eq!([count(6), count(5)], [1, 0]);
}

/// The findings of `check --all --json` on a chart with that text.
fn checked(chart: impl ToString) -> Vec<Value> {
    let folder = folder_of(&[("chart", chart.to_string().as_bytes())]);
    let ran = run(folder.path(), "check chart --all --json");
    assert_ne!(ran.status, Some(2), "{}", ran.err);
    ran.json()
}

/// One field of each finding of a rule, sorted.
fn column(findings: &[Value], rule: &str, field: &str) -> Vec<String> {
    let mut values = Vec::new();
    for finding in findings {
        if finding["rule"] == rule {
            values.push(finding[field].as_str().unwrap().to_owned());
        }
    }
    values.sort();
    values
}

#[test]
fn two_causes_that_share_a_field_name_or_a_message_are_two_findings() {
    let notes = [
        tap(1.0).with(json!({"alpha": 255.0})),
        tap(2.0).with(json!({"alpha": null})),
        tap(3.0).with(json!({"alpha": null})),
    ];
    let colors = [event(0.0, 1.0, json!([1, 2]), json!([1, 2, 300]))];
    let line = line_with(notes).with(json!({
        "alphaControl": [{"x": 0, "easing": 1}],
        "extended": {"colorEvents": colors},
    }));
    let findings = checked(rpe([line]));
    assert_eq!(
        column(&findings, "phira-refuses", "path"),
        [
            "judgeLineList[0].alphaControl[0].alpha",
            "judgeLineList[0].extended.colorEvents[0].end",
            "judgeLineList[0].extended.colorEvents[0].start",
            "judgeLineList[0].notes[0].alpha",
            "judgeLineList[0].notes[1].alpha",
        ]
    );
    let messages = column(&findings, "phira-refuses", "message").concat();
    assert_eq!(messages.matches("And 1 more").count(), 1, "{messages}");
}

/// What `check` prints about the chart with those options.
fn printed(chart: &Value, options: &str) -> String {
    let folder = folder_of(&[("chart", chart.to_string().as_bytes())]);
    run(folder.path(), &format!("check chart {options}")).out
}

#[test]
fn the_summary_has_one_example_of_each_cause() {
    let faulty = line_with([tap(1.0).with(json!({"size": null, "yOffset": null}))]);
    let chart = rpe([faulty.clone(), faulty]).with(json!({"zIndex": 1, "globalEvents": [1]}));
    let text = printed(&chart, "");
    for words in [
        "uses zIndex",
        "uses globalEvents",
        "size is missing",
        "yOffset is missing",
    ] {
        assert_eq!(text.matches(words).count(), 1, "{words:?} in:\n{text}");
    }
}

#[test]
fn a_cause_is_one_row_with_a_count_and_none_is_left_out() {
    let mut lines = Vec::new();
    for number in 0..12 {
        lines.push(line_with([]).with(json!({"Texture": format!("{number}.png")})));
    }
    let fields = [
        "size",
        "yOffset",
        "alpha",
        "speed",
        "isFake",
        "above",
        "positionX",
        "visibleTime",
    ];
    for (second, field) in fields.into_iter().enumerate() {
        let note = tap(1.0 + second as f64).with(json!({field: null}));
        lines.push(line_with([note]));
    }
    let chart = rpe(lines).with(json!({"zIndex": 1, "globalEvents": [1]}));
    let text = printed(&chart, "");
    assert_eq!(text.matches("error[missing-file] ×12").count(), 1, "{text}");
    assert!(!text.contains("7.png"), "{text}");
    for field in fields {
        assert!(text.contains(&format!("{field} is missing")), "{text}");
    }
    assert_eq!(text.matches("warning[unsupported]: ").count(), 2, "{text}");
}

#[test]
fn a_cause_has_a_name_that_tells_the_fixes_apart() {
    let hiding = json!({"alphaEvents": [event(0.0, 9.0, -1, -1)]});
    let layered = json!({"eventLayers": [hiding, {"alphaEvents": [event(0.0, 9.0, 0, 0)]}]});
    let findings = checked(rpe([
        line(hiding.clone(), [tap(2.0)]),
        line_with([tap(3.0)]).with(layered),
        line_with([tap(4.0).with(json!({"alpha": 0, "size": null}))]),
        line(hiding, []),
    ]));
    let causes = |rule| column(&findings, rule, "cause");
    assert_eq!(
        causes("note-never-visible"),
        ["because-alpha", "because-alpha", "because-own-alpha"]
    );
    assert_eq!(
        causes("negative-alpha"),
        [
            "negative-alpha",
            "negative-alpha",
            "negative-alpha:harmless"
        ]
    );
    assert_eq!(causes("phira-refuses"), ["phira-needs-field:notes:size"]);

    let keys = json!({"zIndex": 1, "globalEvents": [1]});
    let official = json!({"formatVersion": 3, "judgeLineList": [{"bpm": 60}]}).with(keys);
    let causes = column(&checked(official), "unsupported", "cause");
    assert_ne!(causes[0], causes[1]);
}

#[test]
fn the_hint_counts_only_what_all_goes_on_to_list() {
    let faulty = |x| line_with([1.0, 2.0].map(|time| tap_at(time, x).with(json!({"size": null}))));
    let chart = rpe([-300.0, 0.0, 300.0].map(faulty));
    let summary = printed(&chart, "");
    assert_eq!(summary.matches("size is missing").count(), 1, "{summary}");
    assert!(summary.contains("Add --all to see 2 more."), "{summary}");
    // The second note of each line is counted, and not listed.
    let full = printed(&chart, "--all");
    assert_eq!(full.matches("size is missing").count(), 3, "{full}");
    assert_eq!(full.matches("And 1 more").count(), 3, "{full}");
    assert!(!full.contains("--all"), "{full}");
}

#[test]
fn every_unsupported_key_is_named_in_both_json_formats() {
    let of_root = json!({"globalEvents": [1]});
    let of_event = json!({"trajectory": [1], "customEasing": [1]});
    let events = [event(0.0, 1.0, 0, 0).with(json!({"trajectory": [1]}))];
    let note = tap(1.0).with(json!({"zIndex": 0, "zIndexHitEffects": 3}));
    let of_line =
        json!({"integrateSpeedEasings": false, "scaleOnNotes": 1, "appearanceOnAttach": 2});
    let switched_off = json!({"scaleOnNotes": 0, "zIndex": null});
    let chart = rpe([
        line(json!({"alphaEvents": events}), [note]).with(of_line),
        line_with([]).with(switched_off),
    ])
    .with(of_root.clone());
    assert_eq!(
        column(&checked(chart), "unsupported", "path"),
        [
            "globalEvents",
            "judgeLineList[0].appearanceOnAttach",
            "judgeLineList[0].eventLayers[0].alphaEvents[0].trajectory",
            "judgeLineList[0].integrateSpeedEasings",
            "judgeLineList[0].notes[0].zIndex",
            "judgeLineList[0].notes[0].zIndexHitEffects",
            "judgeLineList[0].scaleOnNotes",
        ]
    );

    let line = json!({"bpm": 60, "judgeLineMoveEvents": [of_event]});
    let findings = checked(json!({"formatVersion": 3, "judgeLineList": [line]}).with(of_root));
    assert_eq!(
        column(&findings, "unsupported", "path"),
        [
            "globalEvents",
            "judgeLineList[0].judgeLineMoveEvents[0].customEasing",
            "judgeLineList[0].judgeLineMoveEvents[0].trajectory",
        ]
    );
    assert!(
        !column(&findings, "unsupported", "message")
            .concat()
            .contains("RPE")
    );
}

#[test]
fn a_finding_gives_the_beat_that_the_file_has() {
    let off_stage = tap_at(0.0, 700.0).with(json!({"startTime": [100, 13, 36]}));
    let plain = line_with([off_stage]);
    let slowed = plain.clone().with(json!({"bpmfactor": 1.7}));
    let official = json!({"formatVersion": 3, "judgeLineList": [
        {"bpm": 120},
        {"bpm": 177, "notesAbove": [{"time": 3211, "positionX": 10}]},
    ]});
    let crossing = line(json!({"alphaEvents": [eased(0.0, 2.0, 255, -100, 2)]}), []);
    for (chart, beat) in [
        (rpe([plain]).to_string(), "beat 100:13/36 "),
        (rpe([slowed]).to_string(), "beat 100:13/36 "),
        (official.to_string(), "beat 100:11/32 "),
        (
            "175\nbp 0 177\nn1 0 100.361 1100 1 0".to_owned(),
            "beat 100.361 ",
        ),
        (rpe([crossing]).to_string(), "beat ≈1:0/1 "),
    ] {
        let folder = folder_of(&[("chart", chart.as_bytes())]);
        let out = run(folder.path(), "check chart --all").out;
        assert!(out.contains(beat), "{beat:?} is not in {out}");
    }
}

#[track_caller]
fn assert_own_terms(findings: &[Value], expected: &[&str]) {
    let messages: Vec<&str> = findings
        .iter()
        .map(|finding| finding["message"].as_str().unwrap())
        .collect();
    let text = messages.join("\n");
    for words in expected {
        assert!(text.contains(words), "{words:?} is not in:\n{text}");
    }
    for of_rpe in [
        "RPE",
        "layer ",
        "layer.",
        "layers",
        "moveXEvents",
        "alphaEvents",
        "easingType",
        "visibleTime",
        "cover off",
    ] {
        let text = text.replace("player", "");
        assert!(!text.contains(of_rpe), "{of_rpe:?} is in:\n{text}");
    }
}

#[test]
fn findings_on_an_official_chart_use_its_own_terms() {
    let overlapping = json!([
        {"startTime": 0, "endTime": 64, "start": 0.5, "end": 0.5, "start2": 0.5, "end2": 0.5},
        {"startTime": 32, "endTime": 99, "start": 0.5, "end": 0.5, "start2": 0.5, "end2": 0.5},
    ]);
    let line = json!({
        "bpm": 60,
        "judgeLineMoveEvents": overlapping,
        "judgeLineDisappearEvents": overlapping,
        "speedEvents": [{"startTime": 0, "endTime": 999, "value": -0.5}],
        "notesBelow": [{"time": 64}, {"time": 64}, {"type": 3, "time": 96, "holdTime": -8}],
    });
    assert_own_terms(
        &checked(json!({"formatVersion": 3, "judgeLineList": [line]})),
        &[
            "events of judgeLineMoveEvents overlap",
            "events of judgeLineDisappearEvents overlap",
            "(down to -0.5)",
            "values of speedEvents",
            "Make it visible, or delete it",
            "another (judgeLineList[0].notesBelow[0])",
            "holdTime is negative",
        ],
    );
}

#[test]
fn findings_on_a_pec_chart_use_its_own_terms() {
    let commands = [
        "175",
        "bp 0 60",
        "cv 0 0 -2",
        "cv 0 4 2",
        "n2 0 4 6 0 1 0",
        "cr 0 9 8 0 1",
        "cr 0 10 11 5 0",
        "ca 1 0 -100",
        "n1 1 2 0 1 0",
        "n1 1 2 0 1 0",
    ];
    assert_own_terms(
        &checked(commands.join("\n")),
        &[
            "(down to -2)",
            "values of cv",
            "Keep the line's cv at 0 or above",
            "This cr ends 1 s before",
            "This cr has easing 0",
            "alpha code",
            "another (PEC line 9)",
        ],
    );
}
