//! How a chart plays under Phira's rules. The values are worked out by hand from docs/phira.md.

use phiscope::chart::{Chart, DrawnAs, Rules, sum};
use phiscope::format::{PhiraSwitches, read_under};
use phiscope::scene::{Frame, Hidden, Query, explain};
use serde_json::{Value, json};

use crate::common::*;

/// Stage units in a second, at speed 1.
const UNIT: f64 = 120.228_43;

fn one_line(line: Value) -> Chart {
    read_in_phira(&rpe([line]), "")
}

fn moving(events: Value) -> Chart {
    one_line(line(json!({"moveXEvents": events}), []))
}

fn x_at(chart: &Chart, time: f64) -> f64 {
    sum(&chart.lines[0].x, time)
}

fn text_in_phira(text: &str) -> Chart {
    let switches = PhiraSwitches::default();
    read_under(text.as_bytes(), Rules::Phira, &switches)
        .unwrap()
        .chart
}

fn note_count(chart: &Chart, time: f64) -> usize {
    Frame::new(chart, &Query::at(time)).all_notes().count()
}

#[test]
fn a_first_event_runs_backward_before_its_start() {
    let chart = moving(json!([eased(2.0, 4.0, 100, 200, 5)]));
    assert_close(x_at(&chart, 0.0), 200.0);
    assert_close(x_at(&chart, 1.0), 125.0);
    assert_close(x_at(&chart, 3.0), 125.0);
}

#[test]
fn events_play_in_the_files_order() {
    let chart = moving(json!([event(0.0, 4.0, 0, 400), event(1.0, 6.0, -500, 0)]));
    assert_close(x_at(&chart, 2.0), 200.0);
    assert_close(x_at(&chart, 5.0), -100.0);
}

#[test]
fn a_line_with_no_place_shows_neither_itself_nor_its_notes() {
    let chart = one_line(line(
        json!({"moveXEvents": [event(2.0, 2.0, 0, 0)]}),
        [tap(3.0)],
    ));
    let frame = Frame::new(&chart, &Query::at(1.0));
    assert!(frame.lines.is_empty());
    assert!(
        explain(&chart, 0, 0, 1.0)
            .to_string()
            .contains("no position")
    );
    assert_eq!(note_count(&chart, 2.5), 1);
}

#[test]
fn in_out_back_is_made_of_the_plain_halves() {
    let chart = moving(json!([eased(0.0, 1.0, 0, 100, 23)]));
    assert_close(x_at(&chart, 0.25), 50.0 * (2.70158 * 0.5 - 1.70158) * 0.25);
}

#[test]
fn beziers_with_one_key_share_the_first_curve() {
    let bezier = |start: f64, points: [f64; 4]| {
        event(start, start + 1.0, 0, 100).with(json!({"bezier": 1, "bezierPoints": points}))
    };
    let events = json!([
        bezier(0.0, [0.51, 0.0, 0.5, 1.0]),
        bezier(1.0, [0.5, 1.0, 0.5, 1.0])
    ]);
    let chart = moving(events);
    assert_close(x_at(&chart, 1.3), x_at(&chart, 0.3));
    assert!(x_at(&chart, 0.3) < 20.0);
}

#[test]
fn the_picture_stands_still_before_beat_0() {
    let chart = one_line(line_with([tap(2.0)]));
    assert_near(place(&chart, 0, -1.0).local.y, 2.0 * UNIT, 0.01);
}

#[test]
fn speed_easings_count_only_with_the_switch() {
    let speeds = json!({"speedEvents": [eased(0.0, 3.0, 0, 3, 5)]});
    let chart = rpe_of_version(170, [line(speeds, [tap(3.0)])]);
    let floor = |info| read_in_phira(&chart, info).lines[0].floor(3.0);
    assert_near(floor(""), 4.5 * UNIT, 0.05);
    assert_near(floor("useRpe170Speed: true"), 3.0 * UNIT, 0.01);
}

#[test]
fn the_floor_stops_a_second_after_the_last_note() {
    let chart = one_line(line_with([tap(2.0)]));
    assert_near(chart.lines[0].floor(10.0), 3.0 * UNIT, 0.01);
}

#[test]
fn a_note_is_gone_from_its_time_unless_it_is_fake_and_uncovered() {
    let fake = tap(2.0).with(json!({"isFake": 2}));
    let uncovered = line_with([tap(2.0), fake]).with(json!({"isCover": 0}));
    let chart = one_line(uncovered);
    assert_eq!(
        [1.9, 2.0, 2.5].map(|time| note_count(&chart, time)),
        [2, 1, 1]
    );
}

#[test]
fn a_hold_is_covered_by_its_head_unless_the_switch_says_otherwise() {
    let speeds = [event(0.0, 1.0, -1, -1), event(1.0, 9.0, 2, 2)];
    let chart = rpe([line(json!({"speedEvents": speeds}), [hold(1.0, 3.0)])]);
    let hidden = |info| place(&read_in_phira(&chart, info), 0, 0.5).hidden;
    assert_eq!(hidden(""), Some(Hidden::Covered));
    assert_eq!(hidden("holdPartialCover: true"), None);
}

#[test]
fn a_hold_that_runs_backward_has_no_body() {
    let backward = line(json!({"speedEvents": steady(-1)}), [hold(1.0, 3.0)]);
    assert!(!place(&one_line(backward), 0, 2.0).has_body);
    assert!(place(&one_line(line_with([hold(1.0, 3.0)])), 0, 2.0).has_body);
}

#[test]
fn size_changes_a_notes_height_only_with_the_switch() {
    let chart = rpe([line_with([tap(1.0).with(json!({"size": 2}))])]);
    let scale = |info| place(&read_in_phira(&chart, info), 0, 0.0).scale.to_array();
    assert_eq!(scale(""), [2.0, 1.0]);
    assert_eq!(scale("noteUniformScale: true"), [2.0, 2.0]);
}

#[test]
fn a_real_note_that_a_control_pulls_in_from_afar_is_culled() {
    let keys = control("y", &[(0.0, 0.1, 1), (9999.0, 0.1, 1)]);
    let notes = [tap(6.0), tap(6.0).with(json!({"isFake": 1}))];
    let chart = one_line(line_with(notes).with(keys));
    assert_eq!(place(&chart, 0, 0.0).hidden, Some(Hidden::Culled));
    assert_eq!(place(&chart, 1, 0.0).hidden, None);
    // It is drawn from a distance of 675, which is 5.614 seconds.
    assert!(
        explain(&chart, 0, 0, 0.0)
            .to_string()
            .ends_with("It appears at 0:00.386.")
    );
}

#[test]
fn a_counter_is_rounded_and_the_last_text_keeps_its_mark() {
    let texts = json!({"extended": {"textEvents": [event(0.0, 1.0, "0%P%", "10%P%")]}});
    let chart = one_line(line_with([]).with(texts));
    let text_at = |time| {
        chart.lines[0]
            .look
            .text
            .text(time, &mut String::new())
            .to_owned()
    };
    assert_eq!([0.26, 2.0].map(text_at), ["3", "10%P%"]);
}

#[test]
fn a_lines_look_follows_line_length_and_its_lists() {
    let scaled = json!({"extended": {"scaleXEvents": steady(1), "scaleYEvents": steady(1)}});
    let lines = [
        line_with([]),
        line_with([]).with(scaled),
        line_with([]).with(json!({"extended": {"textEvents": []}})),
    ];
    let chart = read_in_phira(&rpe(lines), "lineLength: 2");
    assert_eq!(chart.lines[0].look.bar_size(0.0).to_array(), [2700.0, 5.13]);
    assert_eq!(chart.lines[1].look.bar_size(0.0).to_array(), [1350.0, 6.75]);
    assert_eq!(chart.lines[2].look.drawn_as(), DrawnAs::Text);
}

#[test]
fn pec_has_its_own_offset_and_alpha_codes() {
    let chart = text_in_phira(
        "175\nbp 0 60\ncp 0 0 1024 700\ncv 0 0 1\nca 0 0 255\ncf 0 1 3 -1\nca 0 4 -110\nn1 0 6 0 1 0\n",
    );
    assert_close(chart.offset.seconds(), 0.025);
    assert_close(chart.lines[0].alpha_at(2.0), 0.0);
    let hidden = [3.5, 4.5, 5.5].map(|time| place(&chart, 0, time).hidden);
    assert_eq!(
        hidden,
        [Some(Hidden::NegativeAlpha), Some(Hidden::VisibleTime), None]
    );
}

#[test]
fn an_official_chart_has_its_gaps_bridged_and_its_last_event_still() {
    let turn = |start: u32, end: u32, from: u32, to: u32| json!({"startTime": start, "endTime": end, "start": from, "end": to});
    let chart = json!({"formatVersion": 3, "offset": 0, "judgeLineList": [{
        "bpm": 60,
        "judgeLineRotateEvents": [turn(0, 32, 0, 10), turn(96, 128, 30, 90)],
    }]});
    let chart = text_in_phira(&chart.to_string());
    assert_close(sum(&chart.lines[0].rotation, 2.0), -20.0);
    assert_close(sum(&chart.lines[0].rotation, 3.5), -30.0);
}

#[test]
fn state_takes_the_rules_and_the_aspect() {
    let layer = json!({"moveYEvents": steady(100), "rotateEvents": steady(90)});
    let chart = rpe([line(layer, [tap_at(1.0, 100.0)])]).to_string();
    let folder = folder_of(&[("chart.json", chart.as_bytes())]);
    let ran = run(
        folder.path(),
        "state chart.json --at 0 --rules phira --aspect 3:1",
    );
    let note = &ran.assert_success().json()[0]["notes"][0];
    assert_near(note["x"].as_f64().unwrap(), UNIT / 2.0, 0.01);
    assert_close(note["y"].as_f64().unwrap(), -100.0);
}

#[test]
fn an_effects_variable_runs_backward_before_its_first_event() {
    let effect = json!({
        "start": beat(0.0), "end": beat(4.0), "shader": "chromatic",
        "vars": {"power": [eased(2.0, 4.0, 3, 5, 1)]},
    });
    let extra = json!({"bpm": 60, "effects": [effect]}).to_string();
    let in_rpe = package(&rpe([line_with([])]), &[("extra.json", extra.as_bytes())]);
    let in_phira = in_rpe.under(Rules::Phira).unwrap();
    assert_close(
        in_rpe.extra.effects[0].variables[0].track.value(1.0)[0],
        3.0,
    );
    assert_close(
        in_phira.extra.effects[0].variables[0].track.value(1.0)[0],
        2.0,
    );
}
