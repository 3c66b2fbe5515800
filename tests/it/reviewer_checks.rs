//! The rules about how a chart feels to play, and about its upload. Each has a trigger and a near miss.

use phiscope::report::{Level, Rule};
use serde_json::{Value, json};

use crate::common::*;

fn levels_in(rule: Rule, chart: &Value) -> Vec<Level> {
    let found = findings(chart, &[]);
    found
        .iter()
        .filter(|finding| finding.rule == rule)
        .map(|finding| finding.level)
        .collect()
}

fn count(rule: Rule, notes: impl IntoIterator<Item = Value>) -> usize {
    levels_in(rule, &rpe([line_with(notes)])).len()
}

fn of_type(number: u8, time: f64, x: f64) -> Value {
    tap_at(time, x).with(json!({"type": number}))
}

#[test]
fn notes_overlap_only_if_a_player_sees_them_as_one() {
    let beside_a_tap = |other: Value| count(Rule::NotesOverlap, [tap(2.0), other]);
    assert_eq!(beside_a_tap(tap_at(2.009, 9.0)), 1);
    assert_eq!(beside_a_tap(tap_at(2.012, 0.0)), 0);
    assert_eq!(beside_a_tap(tap_at(2.0, 11.0)), 0);
    for fields in [
        json!({"speed": 2}),
        json!({"above": 2}),
        json!({"isFake": 1}),
        json!({"type": 3}),
    ] {
        assert_eq!(beside_a_tap(tap(2.0).with(fields)), 0);
    }
    assert_eq!(count(Rule::NotesOverlap, [hold(1.0, 3.0), tap(2.0)]), 0);
    assert_eq!(
        [3, 4].map(|kind| count(Rule::NotesOverlap, vec![of_type(kind, 2.0, 0.0); 2])),
        [1, 0]
    );
}

#[test]
fn notes_of_two_lines_overlap_only_if_they_come_in_together() {
    let turned = |degrees: u32| {
        rpe([
            line_with([tap(2.0)]),
            line(json!({"rotateEvents": steady(degrees)}), [tap(2.0)]),
        ])
    };
    assert_eq!(levels_in(Rule::NotesOverlap, &turned(0)), [Level::Warning]);
    assert_eq!(levels_in(Rule::NotesOverlap, &turned(30)), []);
}

#[test]
fn a_hit_off_the_stage_is_a_warning_only_if_it_cannot_be_touched() {
    let hit_at = |x: f64, y: i32| {
        levels_in(
            Rule::HitOffStage,
            &rpe([line(json!({"moveYEvents": steady(y)}), [tap_at(2.0, x)])]),
        )
    };
    assert_eq!(hit_at(675.0, -450), []);
    assert_eq!(hit_at(600.0, -900), [Level::Note]);
    assert_eq!(hit_at(700.0, 0), [Level::Warning]);
}

#[test]
fn an_empty_hold_is_real_and_not_reversed() {
    assert_eq!(count(Rule::EmptyHold, [hold(1.0, 1.0)]), 1);
    let fake = hold(1.0, 1.0).with(json!({"isFake": 1}));
    assert_eq!(
        count(Rule::EmptyHold, [hold(1.0, 1.01), hold(3.0, 2.0), fake]),
        0
    );
}

#[test]
fn a_note_is_hard_to_read_if_it_is_brief_or_faint() {
    let with = |fields: Value| count(Rule::HardToRead, [tap(3.0).with(fields)]);
    assert_eq!(
        [0.03, 0.29, 0.31].map(|seconds| with(json!({"visibleTime": seconds}))),
        [1, 1, 0]
    );
    assert_eq!([25, 27].map(|alpha| with(json!({"alpha": alpha}))), [1, 0]);
    assert_eq!([14, 12].map(|speed| with(json!({"speed": speed}))), [1, 0]);
    // One that never shows has a rule of its own.
    assert_eq!(with(json!({"alpha": 0})), 0);
    let hidden_at_last =
        json!({"alphaEvents": [event(0.0, 1.0, 255, 255), event(1.0, 9.0, -1, -1)]});
    assert_eq!(
        levels_in(Rule::HardToRead, &rpe([line(hidden_at_last, [tap(3.0)])])),
        []
    );
}

#[test]
fn a_tap_is_stolen_by_a_flick_or_a_drag_just_before_and_near() {
    let after = |kind, seconds: f64, x| {
        count(
            Rule::StolenTap,
            [of_type(kind, 2.0, 0.0), tap_at(2.0 + seconds, x)],
        )
    };
    assert_eq!([after(3, 0.04, 200.0), after(4, 0.16, 0.0)], [1, 1]);
    assert_eq!(
        [
            after(3, 0.03, 0.0),
            after(4, 0.17, 0.0),
            after(3, 0.1, 201.0),
            after(1, 0.1, 0.0)
        ],
        [0; 4]
    );
}

#[test]
fn many_fingers_counts_taps_and_the_holds_that_are_still_held() {
    let with_taps_at = |time: f64| {
        let holds = [-300, -200, -100].map(|x| hold(1.0, 3.0).with(json!({"positionX": x})));
        let others = [
            tap_at(time, 100.0),
            tap_at(time, 200.0),
            of_type(4, time, 300.0),
        ];
        count(Rule::ManyFingers, holds.into_iter().chain(others))
    };
    assert_eq!([1.0, 2.0, 3.0].map(with_taps_at), [1, 1, 0]);
    assert_eq!(
        [4, 5].map(|taps| count(Rule::ManyFingers, vec![tap(1.0); taps])),
        [0, 1]
    );
}

#[test]
fn upload_metadata_needs_credits_and_a_level_that_fits() {
    let paths_for = |info: &str| {
        let chart = rpe([]).with(json!({"META": {"offset": 0, "charter": "from the chart"}}));
        let mut found = findings(&chart, &[("info.yml", info.as_bytes())]);
        found.retain(|finding| finding.rule == Rule::UploadMetadata);
        Vec::from_iter(found.into_iter().filter_map(|finding| finding.path))
    };
    let complete = "composer: a\nillustrator: b\nlevel: IN Lv.15\ndifficulty: 15.9\n";
    assert_eq!(paths_for(complete), [""; 0]);
    assert_eq!(
        paths_for(&complete.replace("15.9", "14")),
        ["info.yml: difficulty"]
    );
    assert_eq!(
        paths_for(&complete.replace(": a", ": UK")),
        ["info.yml: composer"]
    );
    assert_eq!(
        paths_for(&format!("{complete}charter: ''")),
        ["info.yml: charter"]
    );
    assert_eq!(levels_in(Rule::UploadMetadata, &rpe([])), []);
}

#[test]
fn an_official_chart_is_warned_only_of_true_duplicates() {
    let lasting = json!({"startTime": 0, "endTime": 999, "start": 0.5, "end": 0.5, "start2": 0.5, "end2": 0.5, "value": 1});
    let reversed = json!({"startTime": 64, "endTime": 32, "start": 1, "end": 1});
    let note = |kind: u8, time: u32, x: u32| json!({"type": kind, "time": time, "positionX": x, "holdTime": 0, "speed": 1});
    let line = json!({
        "bpm": 60, "speedEvents": [lasting], "judgeLineMoveEvents": [lasting],
        "judgeLineDisappearEvents": [lasting, lasting, reversed],
        "notesAbove": [note(1, 32, 0), note(1, 32, 0), note(3, 64, 0), note(1, 96, 50)],
    });
    let chart = json!({"formatVersion": 3, "judgeLineList": [line]});
    assert_eq!(levels_in(Rule::NotesOverlap, &chart), [Level::Warning]);
    for rule in [
        Rule::ReversedTime,
        Rule::EventsOverlap,
        Rule::EmptyHold,
        Rule::HitOffStage,
        Rule::NoteNeverVisible,
    ] {
        assert_eq!(levels_in(rule, &chart), [Level::Note], "{rule:?}");
    }
}

#[test]
fn info_counts_kinds_and_finds_the_densest_second() {
    let notes = [
        tap(1.0),
        tap(4.0),
        hold(4.2, 9.0),
        of_type(4, 4.9, 0.0),
        of_type(4, 5.0, 0.0),
        tap(4.5).with(json!({"isFake": 1})),
    ];
    let tempos = [(0.0, 60), (6.0, 200), (900.0, 999)]
        .map(|(at, bpm)| json!({"startTime": beat(at), "bpm": bpm}));
    let chart = rpe([line_with(notes)])
        .with(json!({"BPMList": tempos}))
        .to_string();
    let folder = folder_of(&[("chart.json", chart.as_bytes())]);
    let info = &run(folder.path(), "info chart.json --json").json()[0];
    assert_eq!(
        ["taps", "holds", "flicks", "drags"].map(|key| info[key].as_u64().unwrap()),
        [2, 1, 0, 2]
    );
    assert_eq!([&info["bpm_min"], &info["bpm_max"]], [60.0, 200.0]);
    assert_eq!(info["densest_second"], json!({"from": 4.0, "notes": 3}));
}

#[test]
fn an_ignored_rule_is_not_listed_and_does_not_fail() {
    let chart = rpe([line_with([hold(1.0, 1.0), tap(2.0), tap(2.0)])]).to_string();
    let folder = folder_of(&[("chart.json", chart.as_bytes())]);
    let check = |flags: &str| {
        run(
            folder.path(),
            &format!("check chart.json --json --fail-on warning {flags}"),
        )
    };
    let one_left = check("--ignore empty-hold");
    assert_eq!((one_left.status, one_left.json().len()), (Some(1), 1));
    assert_eq!(
        check("--ignore empty-hold --ignore notes-overlap")
            .assert_success()
            .out,
        ""
    );
    check("--ignore empty-hold,notes-overlap").assert_success();
    check("--ignore empty").assert_refusal(&["no such rule", "empty-hold"]);
}
