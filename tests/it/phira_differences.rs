//! Measuring where Phira plays a chart differently, and naming the cause.

use std::sync::Arc;

use phiscope::chart::Rules;
use phiscope::compare::{Difference, Reason, Scope, marks, measure};
use phiscope::package::Package;
use phiscope::report::{Finding, Level, Rule};
use phiscope::time::Span;
use serde_json::{Value, json};

use crate::common::*;

fn differences_in(package: &Package) -> Vec<Difference> {
    measure(
        package,
        &package.under(Rules::Phira).unwrap(),
        Span::new(
            package.chart.offset.music_start().seconds(),
            package.chart.end + 1.0,
        ),
        Scope::AllLines,
    )
    .differences
}

fn with_info(chart: &Value, info: &str) -> Arc<Package> {
    package(chart, &[("info.yml", info.as_bytes())])
}

fn reasons_in(package: &Package) -> Vec<Reason> {
    let mut reasons = Vec::from_iter(
        differences_in(package)
            .iter()
            .map(|found| found.cause.reason),
    );
    reasons.sort();
    reasons.dedup();
    reasons
}

/// The first chart differs for that reason alone, and the second, which is mended, not at all.
#[track_caller]
fn assert_charts(reason: Reason, trigger: Value, mended: Value) {
    assert_eq!(reasons_in(&package(&trigger, &[])), [reason]);
    assert_eq!(reasons_in(&package(&mended, &[])), []);
}

#[track_caller]
fn assert_lines(reason: Reason, trigger: Value, mended: Value) {
    assert_charts(reason, rpe([trigger]), rpe([mended]));
}

fn moving(events: Value) -> Value {
    line(json!({"moveXEvents": events}), [])
}

fn extended(lists: Value) -> Value {
    line_with([]).with(json!({"extended": lists}))
}

fn with_note(fields: Value) -> Value {
    line_with([tap_at(3.0, 300.0).with(fields)])
}

fn differs_findings(chart: &Value, info: &str) -> Vec<Finding> {
    let mut found = findings(chart, &[("info.yml", info.as_bytes())]);
    found.retain(|finding| finding.rule == Rule::PhiraDiffers);
    found
}

#[test]
fn causes_in_time() {
    let lead_in =
        |offset: i32| rpe([line_with([tap(1.0)])]).with(json!({"META": {"offset": offset}}));
    assert_charts(Reason::LeadIn, lead_in(500), lead_in(40));
    let factor = |factor: f64| line_with([tap(2.0)]).with(json!({"bpmfactor": factor}));
    assert_lines(Reason::BpmFactor, factor(1.5), factor(1.0));
    let tempo = |from: f64| {
        rpe([line_with([tap(3.0)])])
            .with(json!({"BPMList": [{"bpm": 60, "startTime": beat(from)}]}))
    };
    assert_charts(Reason::TempoList, tempo(1.0), tempo(0.0));
}

#[test]
fn causes_in_events() {
    let late = event(2.0, 4.0, 0, 100);
    assert_lines(
        Reason::LateStart,
        moving(json!([late])),
        moving(json!([event(0.0, 2.0, 0, 0), late])),
    );
    let second_from = |start| {
        moving(json!([
            event(0.0, 2.0, 0, 100),
            event(start, 3.0, 300, 300)
        ]))
    };
    assert_lines(Reason::EventOrder, second_from(1.0), second_from(2.0));
    let with_easing = |number| moving(json!([eased(0.0, 2.0, 0, 600, number)]));
    assert_lines(Reason::InOutEasing, with_easing(23), with_easing(21));
    assert_lines(Reason::OddEasing, with_easing(30), with_easing(28));
    let layers = |first: Value| {
        let mut line = moving(first);
        let layers = line["eventLayers"].as_array_mut().unwrap();
        layers.push(json!({"moveXEvents": steady(200)}));
        line
    };
    assert_lines(
        Reason::EmptyFirstLayer,
        layers(json!([])),
        layers(steady(0)),
    );
    let beziers = |first_x: f64| {
        let bezier = |start: f64, points| {
            event(start, start + 1.0, 0, 500).with(json!({"bezier": 1, "bezierPoints": points}))
        };
        moving(json!([
            bezier(0.0, [first_x, 0.0, 0.5, 1.0]),
            bezier(1.0, [0.5, 1.0, 0.5, 1.0])
        ]))
    };
    assert_lines(Reason::SharedBezier, beziers(0.51), beziers(0.52));
}

#[test]
fn a_child_is_told_which_father_to_edit() {
    let child = |fields: Value| line_with([]).with(json!({"father": 0})).with(fields);
    let turned = line(json!({"rotateEvents": steady(30)}), []);
    assert_charts(
        Reason::FatherRotation,
        rpe_of_version(170, [turned.clone(), child(json!({}))]),
        rpe_of_version(170, [turned, child(json!({"rotateWithFather": true}))]),
    );
    let unseen_father = line(
        json!({"alphaEvents": steady(0), "moveXEvents": [event(2.0, 4.0, 0, 100)]}),
        [],
    );
    let found = differs_findings(&rpe([unseen_father, child(json!({}))]), "");
    assert_eq!(found.len(), 1);
    assert_eq!(found[0].line, Some(1));
    assert_eq!(
        found[0].path.as_deref(),
        Some("judgeLineList[0].eventLayers[0].moveXEvents[0]")
    );
}

#[test]
fn causes_in_a_lines_look() {
    let text = |from: &str, to: &str| extended(json!({"textEvents": [event(0.0, 2.0, from, to)]}));
    assert_lines(Reason::TextSteps, text("", "abc"), text("a", "abc"));
    assert_lines(Reason::TextMark, text("1%P%", "1%P%"), text("1", "1"));
    assert_lines(
        Reason::DrawnAsOther,
        extended(json!({"textEvents": []})),
        extended(json!({})),
    );
    let red_from =
        |start| extended(json!({"colorEvents": [event(start, 3.0, [255, 0, 0], [255, 0, 0])]}));
    assert_lines(Reason::LateColor, red_from(2.0), red_from(0.0));
    let picture = |lists| extended(lists).with(json!({"Texture": "a.png"}));
    assert_lines(
        Reason::HugeTexture,
        picture(json!({"scaleXEvents": steady(1)})),
        picture(json!({"scaleXEvents": steady(1), "scaleYEvents": steady(1)})),
    );
}

#[test]
fn causes_that_hide_or_keep_a_note() {
    let plain = || with_note(json!({}));
    assert_lines(
        Reason::Attached,
        plain().with(json!({"attachUI": "bar"})),
        plain(),
    );
    let alpha = |alpha: f64| line(json!({"alphaEvents": steady(alpha)}), [tap(2.0)]);
    assert_lines(Reason::TinyNegativeAlpha, alpha(-0.0001), alpha(0.0));
    assert_lines(
        Reason::CulledBackward,
        with_note(json!({"speed": -1})),
        with_note(json!({"above": 2})),
    );
    let pulled = |time| line_with([tap(time)]).with(control("y", &[(0.0, 0.2, 1), (9e3, 0.2, 1)]));
    assert_lines(Reason::CulledFar, pulled(8.0), pulled(5.0));
    let fake = |cover: u8| with_note(json!({"isFake": 1})).with(json!({"isCover": cover}));
    assert_lines(Reason::FakeTravelsOn, fake(0), fake(1));
    assert_lines(
        Reason::CoverSide,
        with_note(json!({"yOffset": -100})),
        with_note(json!({"yOffset": 100})),
    );
    assert_lines(
        Reason::ReversedHold,
        line_with([hold(2.0, 1.0)]),
        line_with([hold(1.0, 2.0)]),
    );
    let held = |speed: i32| {
        line(json!({"speedEvents": steady(speed)}), [hold(0.0, 2.0)]).with(json!({"isCover": 0}))
    };
    assert_lines(Reason::BodilessHold, held(-1), held(1));
}

#[test]
fn causes_in_controls() {
    let controlled = |note: Value, name: &str, keys: &[(f64, f64, u8)]| {
        line_with([note]).with(control(name, keys))
    };
    let note = || tap_at(3.0, 300.0);
    let three_keys = [(0.0, 1.0, 1), (300.0, 0.5, 1), (999.0, 0.5, 1)];
    assert_lines(
        Reason::ControlIgnored,
        controlled(note(), "pos", &three_keys[..2]),
        controlled(note(), "pos", &three_keys),
    );
    let late_keys = [(200.0, 0.5, 1), (300.0, 1.0, 1)];
    assert_lines(
        Reason::ControlKeys,
        controlled(note(), "pos", &late_keys),
        controlled(note(), "pos", &[(0.0, 0.5, 1), late_keys[0], late_keys[1]]),
    );
    let half = [(0.0, 0.5, 1), (999.0, 0.5, 1)];
    assert_lines(
        Reason::ControlOnHold,
        controlled(hold(1.0, 2.0), "y", &half),
        controlled(tap(1.0), "y", &half),
    );
    assert_lines(
        Reason::ControlSparesOffset,
        controlled(note().with(json!({"yOffset": 60})), "y", &half),
        controlled(note(), "y", &half),
    );
    assert_lines(
        Reason::Skew,
        controlled(note(), "skew", &half),
        controlled(tap(1.0), "skew", &half),
    );
    let inclined = |degrees: u32| {
        with_note(json!({})).with(json!({"extended": {"inclineEvents": steady(degrees)}}))
    };
    assert_lines(Reason::Incline, inclined(30), inclined(0));
}

#[test]
fn causes_in_the_floor() {
    let speeds = |events: Value| line(json!({"speedEvents": events}), [tap(3.0)]);
    let late = event(2.0, 3.0, 1, 2);
    assert_lines(
        Reason::SpeedLateStart,
        speeds(json!([late]))
            .with(json!({"eventLayers": [{"speedEvents": steady(1)}, {"speedEvents": [late]}]})),
        speeds(json!([event(0.0, 2.0, 1, 1), late])),
    );
    let old_eased = rpe([speeds(json!([eased(0.0, 3.0, 0, 2, 9)]))]);
    assert_eq!(reasons_in(&with_info(&old_eased, "")), []);
    assert_eq!(
        reasons_in(&with_info(&old_eased, "useRpe170Speed: true")),
        [Reason::SpeedEasingDiffers]
    );
}

#[test]
fn causes_in_pec_and_official_charts() {
    let reasons_of =
        |text: &str| reasons_in(&Package::in_memory(&[("chart.json", text.as_bytes())]).unwrap());
    let fade_to =
        |alpha: i32| format!("150\nbp 0 60\ncp 0 0 1024 700\nca 0 0 255\ncf 0 1 3 {alpha}\n");
    assert_eq!(reasons_of(&fade_to(-1)), [Reason::PecAlpha]);
    assert_eq!(reasons_of(&fade_to(0)), []);
    let official = |hold_speed: f64, opacity: f64| {
        let lasting =
            json!({"startTime": 0, "endTime": 9999, "start": opacity, "end": opacity, "value": 1});
        let line = json!({
            "bpm": 60, "speedEvents": [lasting], "judgeLineDisappearEvents": [lasting],
            "notesAbove": [{"type": 3, "time": 32, "holdTime": 16, "speed": hold_speed}],
        });
        json!({"formatVersion": 3, "judgeLineList": [line]}).to_string()
    };
    assert_eq!(reasons_of(&official(0.5, 1.0)), [Reason::OfficialHold]);
    assert_eq!(
        reasons_of(&official(1.0, -1.0)),
        [Reason::OfficialNegativeAlpha]
    );
    assert_eq!(reasons_of(&official(1.0, 1.0)), []);
}

#[test]
fn a_finding_has_the_whole_span_and_warns_only_of_real_notes() {
    let late_line = |notes: Vec<Value>| {
        rpe([line(
            json!({"moveXEvents": [event(2.0, 4.0, 0, 100)]}),
            notes,
        )])
    };
    let found = differs_findings(&late_line(vec![]), "");
    let [finding] = &found[..] else {
        panic!("{found:?}")
    };
    // The line is 50 units off for each second that is left, so 10 units at 1.8 s.
    assert_near(finding.span.unwrap().from, 0.0, 1e-3);
    assert_near(finding.span.unwrap().to, 1.8, 1e-3);
    assert_eq!(finding.level, Level::Note);
    let level_with = |fake: u8| {
        differs_findings(&late_line(vec![tap(1.0).with(json!({"isFake": fake}))]), "")[0].level
    };
    assert_eq!(
        [level_with(1), level_with(0)],
        [Level::Note, Level::Warning]
    );
}

#[test]
fn a_difference_counts_from_50_milliseconds() {
    for phase in 0..10 {
        let start = 1.0 + f64::from(phase) * 0.005;
        let count = |seconds: f64| {
            let events = json!([event(0.0, start + seconds, 0, 0), event(start, 3.0, 99, 99)]);
            differences_in(&package(&rpe([moving(events)]), &[])).len()
        };
        assert_eq!([count(0.046), count(0.052)], [0, 1], "from {start}");
    }
}

#[test]
fn a_switch_that_helps_is_named_once() {
    let eased_speed = || {
        line(
            json!({"speedEvents": [eased(0.0, 3.0, 0, 2, 9)]}),
            [tap(3.0)],
        )
    };
    let reversing = [event(0.0, 1.0, -1, -1), event(1.0, 9.0, 2, 2)];
    let covered = || line(json!({"speedEvents": reversing}), [hold(1.0, 3.0)]);
    let shrunk = || line_with([tap(2.0)]).with(control("size", &[(0.0, 0.5, 1), (999.0, 0.5, 1)]));
    for (row, lines) in [
        ("useRpe170Speed: true", [eased_speed(), eased_speed()]),
        ("holdPartialCover: true", [covered(), covered()]),
        ("noteUniformScale: true", [shrunk(), shrunk()]),
    ] {
        let chart = rpe_of_version(170, lines);
        let found = differs_findings(&chart, "");
        let naming = found
            .iter()
            .filter(|finding| finding.message.to_string().contains(row));
        assert_eq!((found.len(), naming.count()), (3, 1), "{row}");
        assert_eq!(differs_findings(&chart, row), []);
    }
}

#[test]
fn a_switch_that_does_more_harm_than_good_is_not_named() {
    let shrunk = line_with([tap(1.0)]).with(control("size", &[(0.0, 0.5, 1), (999.0, 0.5, 1)]));
    let wide = line_with([tap(3.0).with(json!({"size": 2}))]);
    let found = differs_findings(&rpe([shrunk, wide]), "");
    assert_eq!(found.len(), 1, "{found:?}");
}

#[test]
fn every_lasting_mark_has_a_difference_and_every_difference_a_mark() {
    let mut lasting_marks = 0;
    for seed in 0..6 {
        let rpe = with_info(&generate::chart(seed), &generate::info(seed));
        let phira = rpe.under(Rules::Phira).unwrap();
        let differences = differences_in(&rpe);
        for found in &differences {
            let at_best_time = marks(&rpe, &phira, found.best_time);
            assert!(
                at_best_time.iter().any(|mark| mark.line == found.line),
                "seed {seed}, {found:?}"
            );
        }
        for step in 1..40 {
            let time = f64::from(step) * 0.2937;
            let mut lasting = marks(&rpe, &phira, time);
            for probe in -6..=6 {
                let nearby = marks(&rpe, &phira, time + f64::from(probe) * 0.005);
                lasting.retain(|mark| {
                    nearby
                        .iter()
                        .any(|other| (other.line, other.note) == (mark.line, mark.note))
                });
            }
            for mark in &lasting {
                let covers = |found: &Difference| {
                    found.line == mark.line && (found.span.from..=found.span.to).contains(&time)
                };
                assert!(
                    differences.iter().any(covers),
                    "seed {seed} at {time}: {mark:?}"
                );
            }
            lasting_marks += lasting.len();
        }
    }
    assert!(lasting_marks > 1000, "only {lasting_marks} marks");
}

#[test]
fn a_note_that_is_fake_only_in_phira_is_a_warning() {
    let found = |flag: u8| differs_findings(&rpe([with_note(json!({"isFake": flag}))]), "");
    assert_eq!(found(2)[0].level, Level::Warning);
    assert_eq!(found(1), []);
}

#[test]
fn a_note_is_not_marked_at_the_instant_of_its_hit() {
    let rpe = package(&rpe([line_with([tap(2.0), hold(1.0, 2.0)])]), &[]);
    assert_eq!(marks(&rpe, &rpe.under(Rules::Phira).unwrap(), 2.0), []);
}

#[test]
fn a_note_days_away_does_not_thin_out_the_samples() {
    let late = json!({"moveXEvents": [event(2.0, 4.0, 0, 100)]});
    let found = differs_findings(&rpe([line(late, [tap(999_999.0)])]), "");
    assert_near(found[0].span.unwrap().to, 1.8, 1e-3);
}

#[test]
fn a_plain_lines_length_counts_only_where_an_end_is_on_the_stage() {
    let growing =
        |from: f64| extended(json!({"scaleXEvents": [event(2.0, 3.0, from, from * 1.2)]}));
    assert_lines(Reason::LateStart, growing(0.2), growing(5.0));
}

#[test]
fn a_jump_from_the_bottom_is_missed_only_in_version_1() {
    let still = |start: u32, packed: u32| json!({"startTime": start, "endTime": start + 64, "start": packed, "end": packed});
    let chart = |first: u32| {
        let line = json!({
            "bpm": 60,
            "judgeLineMoveEvents": [still(0, first), still(64, 440_260), still(128, 440_260)],
            "judgeLineDisappearEvents": [still(0, 1)],
        });
        json!({"formatVersion": 1, "judgeLineList": [line]})
    };
    assert_charts(Reason::OfficialVersionOne, chart(440_000), chart(440_100));
}
