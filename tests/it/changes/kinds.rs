//! Each kind of change, in the words that an author reads.

use phiscope::compare::{Age, Version, change_marks, diff, passages, summary};
use phiscope::package::Package;
use phiscope::time::ChartTime;
use serde_json::{Value, json};

use super::{changes_between, list, sentences};
use crate::common::*;

fn said(old: &Value, new: &Value) -> Vec<String> {
    sentences(&changes_between(old, new))
}

fn said_of_notes(old: &[Value], new: &[Value]) -> Vec<String> {
    said(
        &rpe([line_with(old.to_vec())]),
        &rpe([line_with(new.to_vec())]),
    )
}

fn said_of_layers(old: Value, new: Value) -> Vec<String> {
    let chart = |layers| rpe([line_with([tap(20.0)]).with(json!({"eventLayers": layers}))]);
    said(&chart(old), &chart(new))
}

fn said_of_files(old: &[(&str, &[u8])], new: &[(&str, &[u8])]) -> Vec<String> {
    let version = |files| Version::of(Package::in_memory(files).unwrap().into());
    sentences(&diff(&version(old), &version(new)).changes)
}

#[test]
fn notes_are_added_removed_moved_and_changed() {
    let note = || tap_at(2.0, 100.0);
    assert_eq!(
        said_of_notes(&[], &[note()]),
        ["Line 0 has a new tap at beat 2:0/1, x 100."]
    );
    assert_eq!(
        said_of_notes(&[note(), note()], &[note()]),
        ["Line 0's tap at beat 2:0/1, x 100 was removed."]
    );
    assert_eq!(
        said_of_notes(&[note()], &[tap_at(2.5, -50.0)]),
        ["Line 0's tap at beat 2:1/2 was moved: beat 2:0/1 → 2:1/2, x 100 → -50."]
    );
    assert_eq!(
        said_of_notes(&[note()], &[note().with(json!({"type": 3, "size": 2}))]),
        ["Line 0's flick at beat 2:0/1 was changed: type tap → flick, size 1 → 2."]
    );
    assert_eq!(
        said_of_notes(&[hold(1.0, 2.0)], &[hold(1.0, 3.5)]),
        ["Line 0's hold at beat 1:0/1 was changed: length in beats 1 → 2.5."]
    );
}

#[test]
fn notes_that_have_nothing_to_do_with_each_other_are_not_paired() {
    assert_eq!(
        said_of_notes(&[tap_at(2.0, 100.0)], &[tap_at(50.0, -300.0)]).len(),
        2
    );
}

#[test]
fn a_moved_note_is_paired_with_the_nearest_of_its_like() {
    let found = said_of_notes(&[tap(1.0), tap(30.0)], &[tap(30.5)]);
    assert!(
        found[0].contains("beat 1:0/1, x 0 was removed"),
        "{found:?}"
    );
    assert!(found[1].contains("beat 30:0/1 → 30:1/2"), "{found:?}");
}

#[test]
fn a_note_that_went_to_another_line_is_one_change() {
    let chart = |first: Vec<Value>, second: Vec<Value>| rpe([line_with(first), line_with(second)]);
    let old = chart(vec![tap(1.0), tap(2.0), tap(3.0)], vec![tap(7.0), tap(8.0)]);
    let new = chart(vec![tap(1.0), tap(2.0)], vec![tap(3.0), tap(7.0), tap(8.0)]);
    assert_eq!(
        said(&old, &new),
        ["Line 1's tap at beat 3:0/1 was moved: line 0 → 1."]
    );
}

#[test]
fn events_count_only_where_the_value_differs() {
    let moving = |events: Value| json!([{"moveXEvents": events}]);
    let whole = || moving(json!([event(0.0, 4.0, 0, 400)]));
    let cut = moving(json!([event(0.0, 1.0, 0, 100), event(1.0, 4.0, 100, 400)]));
    assert_eq!(said_of_layers(whole(), cut), [""; 0]);
    let in_second_layer = json!([{}, {"moveXEvents": [event(0.0, 4.0, 0, 400)]}]);
    assert_eq!(said_of_layers(whole(), in_second_layer), [""; 0]);
    assert_eq!(
        said_of_layers(whole(), moving(json!([eased(0.0, 4.0, 0, 400, 5)]))),
        [
            "Line 0's moveXEvents play differently between beats 0:0/1 and 4:0/1. \
          The greatest change is 200 → 100."
        ]
    );
}

#[test]
fn a_changed_end_lasts_until_the_next_event_and_a_move_is_one_change() {
    let moving = |to: u32| {
        let events = json!([
            event(0.0, 1.0, 0, 0),
            event(2.0, 3.0, 0, to),
            event(9.0, 10.0, 0, 0)
        ]);
        json!([{"moveXEvents": events, "moveYEvents": events}])
    };
    assert_eq!(
        said_of_layers(moving(100), moving(200)),
        [
            "Line 0's moveXEvents, moveYEvents play differently between beats 2:0/1 and 9:0/1. \
          The greatest change is 100 → 200."
        ]
    );
}

#[test]
fn a_new_version_of_rpe_changes_only_the_speeds_that_it_eases() {
    let chart = |version, easing| {
        rpe_of_version(
            version,
            [line(
                json!({"speedEvents": [eased(0.0, 2.0, 1, 5, easing)]}),
                [],
            )],
        )
    };
    assert_eq!(said(&chart(150, 1), &chart(170, 1)).len(), 0);
    assert_eq!(said(&chart(150, 9), &chart(170, 9)).len(), 1);
}

#[test]
fn texts_and_colours_are_compared() {
    let chart = |text: &str, red: u8| {
        let lists = json!({"textEvents": steady(text), "colorEvents": steady(json!([red, 0, 0]))});
        rpe([line_with([]).with(json!({"extended": lists}))])
    };
    assert!(said(&chart("a", 9), &chart("b", 9))[0].contains("textEvents"));
    assert!(said(&chart("a", 9), &chart("a", 10))[0].contains("colorEvents"));
}

#[test]
fn a_lines_properties_are_one_change_and_its_name_is_none() {
    let chart = |fields: Value| rpe([line_with([]), line_with([tap(1.0)]).with(fields)]);
    let old = chart(json!({}));
    assert_eq!(
        said(&old, &chart(json!({"Name": "lead", "Group": 2}))),
        [""; 0]
    );
    assert_eq!(
        said(&old, &chart(json!({"father": 0, "isCover": 0}))),
        ["Line 1 was changed: father none → 0, isCover yes → no."]
    );
    let controlled = chart(control("y", &[(0.0, 1.0, 1), (9.0, 2.0, 1)]));
    assert_eq!(said(&old, &controlled), ["Line 1 was changed: yControl."]);
}

#[test]
fn one_of_many_equal_lines_is_known_by_its_place() {
    let old = rpe(vec![line_with([]); 20]);
    let mut new = old.clone();
    new["judgeLineList"][7]["notes"] = json!([tap(1.0)]);
    assert_eq!(
        said(&old, &new),
        ["Line 7 has a new tap at beat 1:0/1, x 0."]
    );
    list(&mut new["judgeLineList"]).push(line_with([]));
    assert_eq!(said(&old, &new).len(), 1);
}

#[test]
fn tempo_and_offset_are_one_change_each() {
    let chart = |bpm: f64, offset: i32| {
        let tempos = [(0.0, 60.0), (2.0, bpm), (6.0, 90.0)]
            .map(|(at, bpm)| json!({"startTime": beat(at), "bpm": bpm}));
        let moving = line(
            json!({"moveXEvents": [eased(1.0, 9.0, 0, 500, 4)]}),
            [hold(1.0, 8.0)],
        );
        rpe([moving]).with(json!({"BPMList": tempos, "META": {"offset": offset}}))
    };
    assert_eq!(
        said(&chart(60.0, 0), &chart(173.005, -40)),
        [
            "The offset went from 0 ms to -40 ms.",
            "The tempo at beat 2:0/1 went from 60 to 173.005 BPM."
        ]
    );
}

#[test]
fn files_are_compared_by_their_content() {
    let picture = line_with([]).with(json!({"Texture": "a.png"}));
    let chart = rpe([picture]).to_string();
    let chart = ("chart.json", chart.as_bytes());
    let song = |name, bytes: &'static [u8]| [chart, (name, bytes)];
    assert_eq!(
        said_of_files(&song("a.ogg", b"OggS1"), &song("b.ogg", b"OggS1")),
        [""; 0]
    );
    assert_eq!(
        said_of_files(&song("a.ogg", b"OggS1"), &song("a.ogg", b"OggS2")),
        ["a.ogg has changed."]
    );
    assert_eq!(
        said_of_files(&[chart, ("a.png", b"1")], &[chart]),
        ["a.png was removed."]
    );
    assert_eq!(
        said_of_files(&[chart, ("notes.txt", b"1")], &[chart]),
        [""; 0]
    );
    assert_eq!(
        said_of_files(
            &[chart, ("info.yml", b"name: a")],
            &[chart, ("info.yml", b"name: b\nholdPartialCover: true")]
        ),
        ["info.yml was changed: holdPartialCover no → yes."]
    );
    let effect = |end: &str| {
        format!(
            r#"{{"bpm": 60, "effects": [{{"start": [0,0,1], "end": {end}, "shader": "noise"}}]}}"#
        )
    };
    let with_effect = |old: &str, new: &str| {
        said_of_files(
            &[chart, ("extra.json", effect(old).as_bytes())],
            &[chart, ("extra.json", effect(new).as_bytes())],
        )
    };
    assert_eq!(with_effect("[1,2,4]", "[1,1,2]"), [""; 0]);
    assert_eq!(
        with_effect("[1,2,4]", "[2,0,1]"),
        ["extra.json has changed."]
    );
}

#[test]
fn pec_and_official_charts_are_compared_in_their_own_units() {
    let of_texts = |old: String, new: String| {
        said_of_files(
            &[("chart.json", old.as_bytes())],
            &[("chart.json", new.as_bytes())],
        )
    };
    let pec = |bpm: u32, x: u32| format!("175\nbp 0 {bpm}\nca 0 0 -120\nn1 0 4.5 {x} 1 0\n");
    assert_eq!(
        of_texts(pec(60, 512), pec(60, 256)),
        ["Line 0's tap at beat 4.5 was moved: x 512 → 256."]
    );
    let at_beat = |beat: &str| pec(60, 0).replace("4.5", beat);
    assert_eq!(of_texts(at_beat("4.0625"), at_beat("4.063")).len(), 0);
    assert_eq!(of_texts(at_beat("4.0625"), at_beat("4.07")).len(), 1);
    assert_eq!(of_texts(pec(60, 512), pec(77, 512)).len(), 1);
    let official = |bpm: u32| {
        let line = json!({"bpm": bpm, "notesAbove": [{"type": 3, "time": 48, "holdTime": 16}]});
        json!({"formatVersion": 3, "judgeLineList": [line, line]}).to_string()
    };
    assert_eq!(
        of_texts(official(60), official(77)),
        ["The tempo at beat 0:0/1 went from 60 to 77 BPM."]
    );
}

#[test]
fn a_summary_gives_the_counts_the_lines_and_the_beats() {
    let chart = |x| {
        rpe([
            line_with([]),
            line_with([128.0, 130.0, 132.0].map(|time| tap_at(time, x))),
        ])
    };
    let changes = changes_between(&chart(0.0), &chart(50.0));
    assert_eq!(
        summary(&changes).to_string(),
        "3 notes moved, line 1, beats 128 to 132"
    );
}

#[test]
fn passages_hold_every_change_once_and_split_at_the_gaps() {
    let times = [1.0, 1.5, 2.0, 40.0, 41.0, 90.0];
    let new = rpe([line_with(times.map(tap))]).with(json!({"META": {"offset": 5}}));
    let changes = changes_between(&rpe([line_with([])]), &new);
    let ranges = |most| {
        Vec::from_iter(
            passages(&changes, most)
                .into_iter()
                .map(|passage| passage.changes),
        )
    };
    assert_eq!(ranges(10), [0..1, 1..4, 4..6, 6..7]);
    assert_eq!(ranges(2), [0..1, 1..6, 6..7]);
}

#[test]
fn each_stage_marks_its_own_notes_until_they_are_hit() {
    let old = rpe([line_with([tap(1.0), tap(5.0)])]);
    let new = rpe([line_with([tap_at(5.0, 90.0)])]);
    let changes = changes_between(&old, &new);
    let marked = |age, time| {
        Vec::from_iter(
            change_marks(&changes, age, ChartTime(time))
                .iter()
                .map(|mark| mark.note),
        )
    };
    assert_eq!(marked(Age::Old, 0.5), [Some(0), Some(1)]);
    assert_eq!(marked(Age::Old, 2.0), [Some(1)]);
    assert_eq!(marked(Age::New, 0.5), [Some(0)]);
}
