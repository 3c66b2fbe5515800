//! What the inspector leads with.

use phiscope::chart::TrackKind;
use phiscope::draw::Selection;
use phiscope::package::{Loaded, Package};
use phiscope::scene::{AppearanceMemo, ExplainContext, Hidden, explain, explain_again};
use phiscope::session::{Action, EventInForce, ReviewAction, ShownStage};
use phiscope::time::ChartTime;
use serde_json::{Value, json};

use super::driver::{Driver, load, two_lines};
use crate::common::*;

fn stage_at(loaded: &Loaded, seconds: f64) -> ShownStage {
    let mut driver = Driver::paused(loaded);
    driver.go_to(&seconds.to_string());
    driver.session.inspected_stage().unwrap()
}

fn told(event: &EventInForce) -> String {
    format!(
        "{:?} {:?} {}, {}",
        event.kind, event.layer, event.values, event.beats
    )
}

/// A line far below the stage, whose second layer hides a note that is on the stage at 3 s.
fn hidden_from_afar() -> Value {
    let layers = json!([
        {
            "alphaEvents": [event(0.0, 1.0, 0, 0)],
            "moveXEvents": [event(0.0, 1.0, 0, 0)],
            "moveYEvents": [event(0.0, 1.0, -900, -900)],
            "speedEvents": [event(0.0, 9.0, 7.5, 7.5)],
        },
        {"alphaEvents": [event(0.0, 1.0, 255, 255), event(1.0, 2.5, 255, -4)]},
    ]);
    rpe([line_with([tap(4.0)]).with(json!({"eventLayers": layers}))])
}

#[test]
fn a_line_and_its_ghost_lead_with_the_alpha_event_that_hides_them() {
    let stage = stage_at(&load(&hidden_from_afar(), &[]), 3.0);
    let of_line = stage.diagnose_line(0);
    let of_note = stage.diagnose_note(0, 0).unwrap();
    assert_eq!(of_line.len(), 1);
    assert_eq!(of_line[0].culprits, of_note.culprits);
    assert_eq!(
        Vec::from_iter(of_note.culprits.iter().map(told)),
        ["Alpha Some(1) 255 → -4, beats 1:0/1 to 2:1/2, holding its end value"]
    );
    assert_eq!(
        of_note.culprits[0].path,
        "judgeLineList[0].eventLayers[1].alphaEvents[1]"
    );

    let events = stage.events_in_force(0, 3.0);
    let idle = events.iter().filter(|event| event.is_idle);
    assert_eq!(
        Vec::from_iter(idle.map(|event| event.kind)),
        [TrackKind::Alpha, TrackKind::X]
    );

    let hidden = stage.hidden_notes();
    assert_eq!(hidden.len(), 1);
    assert_eq!(
        (hidden[0].reason, hidden[0].first.note),
        (Hidden::NegativeAlpha, Some(0))
    );
}

#[test]
fn nothing_is_blamed_while_all_is_well() {
    let stage = stage_at(&load(&two_lines(), &[]), 2.0);
    assert_eq!(stage.diagnose_line(0), []);
    assert_eq!(stage.diagnose_note(0, 0), None);
    assert_eq!(stage.hidden_notes(), []);
}

#[test]
fn a_covered_note_blames_the_negative_speed_that_is_still_to_come() {
    let speeds = [
        event(0.0, 2.0, 1, 1),
        event(2.0, 3.0, -3, -3),
        event(3.0, 9.0, 1, 1),
    ];
    let chart = rpe([line(json!({"speedEvents": speeds}), [tap(4.0)])]);
    let diagnosis = stage_at(&load(&chart, &[]), 1.5)
        .diagnose_note(0, 0)
        .unwrap();
    assert_eq!(
        Vec::from_iter(diagnosis.culprits.iter().map(told)),
        ["Speed Some(0) -3, beats 2:0/1 to 3:0/1, still to come"]
    );
}

#[test]
fn a_line_off_the_stage_is_brought_into_view_with_its_note() {
    let mut driver = Driver::paused(&load(&hidden_from_afar(), &[]));
    driver.go_to("3");
    let note = Some(0);
    driver.act(Action::Inspect(Some(Selection { line: 0, note })));
    let stage = driver.session.inspected_stage().unwrap();
    assert_close(stage.reach_of_selection().unwrap(), 2.0);
    driver.act(Action::Review(ReviewAction::BringIntoView));
    assert_eq!(driver.session.view.zoom, 0.35);
}

#[test]
fn events_have_the_units_of_their_file() {
    let values = |text: &str| {
        let folder = folder_of(&[("chart", text.as_bytes())]);
        let package = Package::open(&folder.path().join("chart").into()).unwrap();
        let events = stage_at(&Loaded::whole(package), 1.5).events_in_force(0, 1.5);
        Vec::from_iter(events.into_iter().map(|event| event.values))
    };
    let pec =
        "175\nbp 0 60\ncv 0 0 11\nca 0 0 128\ncd 0 0 30\ncp 0 0 1024 100\ncm 0 1 2 2048 700 1";
    assert_eq!(values(pec), ["128", "11", "1024 → 2048", "100 → 700", "30"]);

    let during = json!({"startTime": 0, "endTime": 64});
    let event = |values: Value| [during.clone().with(values)];
    let line = json!({
        "bpm": 60,
        "speedEvents": event(json!({"value": 2.2})),
        "judgeLineDisappearEvents": event(json!({"start": 1, "end": 0.25})),
        "judgeLineRotateEvents": event(json!({"start": 0, "end": 45})),
        "judgeLineMoveEvents": event(json!({"start": 0.5, "end": 0.125, "start2": 0.2, "end2": 1})),
    });
    let official = json!({"formatVersion": 3, "judgeLineList": [line]});
    assert_eq!(
        values(&official.to_string()),
        ["1 → 0.25", "2.2", "0.5 → 0.125", "0.2 → 1", "0 → 45"]
    );
}

#[test]
fn a_remembered_appearance_never_changes_the_explanation() {
    let loaded = load(&two_lines(), &[]);
    let chart = &loaded.package.chart;
    let mut random = fastrand::Rng::with_seed(5);
    for slot in 0..3 {
        let mut memo = AppearanceMemo::default();
        for _ in 0..40 {
            let time = ChartTime(random.f64() * 20.0);
            let again = explain_again(ExplainContext::of(chart), chart, 0, slot, time, &mut memo);
            assert_eq!(again, explain(chart, 0, slot, time));
        }
    }
}
