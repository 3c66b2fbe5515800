//! The chart beside an earlier version of itself.

use std::sync::Arc;

use phiscope::chart::Rules;
use phiscope::compare::{Age, change_marks};
use phiscope::draw::Selection;
use phiscope::msg;
use phiscope::package::Loaded;
use phiscope::session::Direction::{Back, Forward};
use phiscope::session::StageContent::{OldPhira, OldRpe, Phira, Rpe};
use phiscope::session::{
    Action, Arrangement, Baseline, Compared, ExportAction, ExportOutcome, Input, LoadEvent,
    OldVersion, PathKind, Request, SidePanel, StageContent, Start, VersionsShown,
};
use phiscope::time::{ChartTime, Span};
use serde_json::{Value, json};

use super::driver::{Driver, changes_between, load, pictures_of};
use crate::common::*;

fn old_file() -> Baseline {
    Baseline::File("songs/old.json".into())
}

fn old_chart() -> Value {
    rpe([
        line_with([tap(2.0), tap(4.0), tap(8.0), tap(20.0)]),
        line_with([tap(3.0)]),
    ])
}

/// It has a new line 0. On line 1, the note at 4 s was moved and the one at 8 s was removed.
fn new_chart() -> Value {
    rpe([
        line(json!({"alphaEvents": steady(0)}), [tap(12.0)]),
        line_with([tap(20.0), tap(2.0), tap_at(4.0, 90.0)]),
        line_with([tap(3.0)]),
    ])
}

fn with_offset(chart: Value, milliseconds: i32) -> Value {
    chart.with(json!({"META": {"RPEVersion": 150, "offset": milliseconds}}))
}

fn compared(baseline: Baseline, old: &Loaded, new: &Loaded) -> LoadEvent {
    LoadEvent::Compared(Compared {
        package: new.package.clone(),
        baseline,
        old: OldVersion {
            loaded: old.clone(),
            phira: Ok(old.under(Rules::Phira).unwrap().package),
        },
        changes: changes_between(old, new),
    })
}

fn comparing(old: &Value, new: &Value) -> Driver {
    let new = load(new, &[]);
    let mut driver = Driver::paused(&new);
    driver.act(Action::CompareWith(old_file()));
    driver.receive(compared(old_file(), &load(old, &[]), &new));
    driver
}

fn shown(driver: &Driver) -> Vec<StageContent> {
    let stages = driver.session.stages();
    stages.iter().map(|stage| stage.content).collect()
}

fn note(line: usize, slot: usize) -> Option<Selection> {
    let note = Some(slot);
    Some(Selection { line, note })
}

fn whole_line(line: usize) -> Option<Selection> {
    Some(Selection { line, note: None })
}

/// On the old stage, and on the new.
fn selections(driver: &Driver) -> [Option<Selection>; 2] {
    [OldRpe, Rpe].map(|content| driver.session.stage(content).unwrap().options.selection)
}

fn select(driver: &mut Driver, content: StageContent, selection: Option<Selection>) {
    driver.act(Action::InspectStage(content));
    driver.act(Action::Inspect(selection));
}

fn marked(driver: &Driver, content: StageContent) -> Vec<(usize, Option<u32>)> {
    let marks = driver.session.marks();
    let places = marks.on(content).iter().map(|mark| (mark.line, mark.note));
    places.collect()
}

fn asks_for(requests: &[Request], baseline: Option<Baseline>) -> bool {
    let is_it =
        |request: &Request| matches!(request, Request::CompareWith(own) if *own == baseline);
    requests.iter().any(is_it)
}

#[test]
fn the_old_version_stands_on_the_left_at_the_same_moment_and_the_new_one_is_heard() {
    let mut driver = comparing(&with_offset(old_chart(), 500), &new_chart());
    driver.go_to("b4");
    let stages = driver.session.stages();
    assert_eq!(shown(&driver), [OldRpe, Rpe]);
    assert_eq!(stages[0].chart().lines.len(), 2);
    assert_eq!([stages[0].time, stages[1].time], [3.5, 4.0].map(ChartTime));

    assert!(driver.act(Action::FlipVersions).is_empty());
    assert_eq!(shown(&driver), [OldRpe]);
    assert_close(driver.session.soundtrack().offset.seconds(), 0.0);
    driver.expect(Action::StepNote(Forward), 12.0);
}

#[test]
fn the_keys_flip_the_versions_and_the_rules_apart() {
    let mut driver = comparing(&old_chart(), &new_chart());
    for (action, expected) in [
        (Action::FlipVersions, &[OldRpe][..]),
        (Action::FlipRules, &[OldPhira]),
        (Action::FlipVersions, &[Phira]),
        (Action::ToggleBothVersions, &[OldPhira, Phira]),
        (Action::ToggleBoth, &[Rpe, Phira]),
        (Action::ToggleBoth, &[OldPhira, Phira]),
        (Action::FlipRules, &[OldRpe, Rpe]),
        (Action::ToggleBoth, &[Rpe, Phira]),
        (Action::StopComparing, &[Rpe, Phira]),
        (Action::ToggleBoth, &[Rpe]),
    ] {
        driver.act(action);
        assert_eq!(shown(&driver), expected);
        for stage in driver.session.stages() {
            assert_eq!(stage.chart().rules, stage.content.rules());
        }
        assert!(expected.contains(&driver.session.view.inspected));
    }
    assert!(driver.session.document.old.is_none());
}

#[test]
fn the_flip_key_by_itself_takes_the_version_before_the_last_save() {
    let mut driver = Driver::paused_at(0.0);
    let requests = driver.act(Action::FlipVersions);
    assert!(asks_for(&requests, Some(Baseline::Previous)));
    let title = driver.session.version_title(Age::Old).unwrap();
    assert_eq!(title.to_string(), "Old: before the last save");
}

#[test]
fn each_stage_marks_its_own_notes_and_lines_and_a_mark_has_its_sentence() {
    let mut driver = comparing(&old_chart(), &new_chart());
    assert_eq!(marked(&driver, OldRpe), [(0, Some(1)), (0, Some(2))]);
    assert_eq!(marked(&driver, Rpe), [(1, Some(2))]);
    let sentence = driver.session.marks().on(OldRpe)[1].cause.to_string();
    assert!(sentence.contains("was removed"), "{sentence}");
    driver.go_to("12");
    assert_eq!(marked(&driver, OldRpe), []);
    assert_eq!(marked(&driver, Rpe), [(0, None)]);
}

#[test]
fn the_band_has_the_changes_and_the_keys_visit_them_unless_the_findings_are_open() {
    let mut driver = comparing(&old_chart(), &new_chart());
    let span = |from, to| Span::new(ChartTime(from), ChartTime(to));
    let changes = driver.session.changes().unwrap().clone();
    assert_eq!(changes.band, [4.0, 8.0, 12.0].map(|time| span(time, time)));
    assert_eq!(changes.starts, changes.band);
    assert_eq!(changes.during(span(7.9, 8.1)), [&changes.all[1]]);

    for (position, expected) in [
        (3.85, [note(0, 1), note(1, 1)]),
        (7.85, [note(0, 2), whole_line(1)]),
        (12.0, [None, whole_line(0)]),
    ] {
        driver.expect(Action::StepFinding(Forward), position);
        assert_eq!(selections(&driver), expected);
    }
    driver.expect(Action::StepFinding(Forward), 12.0);
    driver.assert_toast("no more changes");
    driver.expect(Action::StepFinding(Back), 7.85);
    assert_eq!(driver.session.view.inspected, OldRpe);

    driver.act(Action::TogglePanel(SidePanel::Findings));
    driver.expect(Action::StepFinding(Back), 7.85);
    driver.assert_toast("no more findings");
}

#[test]
fn what_was_removed_is_shown_on_the_old_stage_at_its_own_time_and_the_keys_go_on_from_it() {
    let mut driver = comparing(&with_offset(old_chart(), -6000), &new_chart());
    driver.act(Action::ShowVersions(VersionsShown::New));
    driver.expect(Action::StepFinding(Forward), 3.85);
    driver.expect(Action::StepFinding(Forward), 1.85);
    assert_eq!(shown(&driver), [OldRpe]);
    driver.expect(Action::StepFinding(Forward), 12.0);
    assert_eq!(shown(&driver), [Rpe]);
}

#[test]
fn a_selection_is_the_same_note_in_both_versions_whatever_the_tempo_and_the_order_of_lines() {
    let mut faster = new_chart().with(json!({"BPMList": [{"bpm": 120, "startTime": [0, 0, 1]}]}));
    faster["judgeLineList"].as_array_mut().unwrap().swap(1, 2);
    let mut driver = comparing(&old_chart(), &faster);
    for pair in [
        [note(0, 3), note(2, 2)],
        [note(0, 1), note(2, 1)],
        [note(1, 0), note(1, 0)],
    ] {
        for (content, selection) in [OldRpe, Rpe].into_iter().zip(pair) {
            select(&mut driver, content, selection);
            assert_eq!(selections(&driver), pair);
        }
    }
    driver.act(Action::Escape);
    assert_eq!(selections(&driver), [None, None]);
}

#[test]
fn a_solo_and_a_hidden_line_hold_on_both_stages_even_for_a_line_that_is_gone() {
    let mut driver = comparing(&new_chart(), &old_chart());
    let drawn = |driver: &Driver, content| {
        let stage = driver.session.stage(content).unwrap();
        let lines = 0..stage.chart().lines.len();
        Vec::from_iter(lines.filter(|&line| stage.options.shows_line(line)))
    };
    driver.act(Action::ToggleHidden(1));
    assert_eq!(drawn(&driver, OldRpe), [0, 1]);

    select(&mut driver, OldRpe, whole_line(1));
    driver.act(Action::ToggleSolo(1));
    assert_eq!([drawn(&driver, OldRpe), drawn(&driver, Rpe)], [[1], [0]]);
    select(&mut driver, OldRpe, whole_line(0));
    assert_eq!(drawn(&driver, OldRpe), [0]);
    assert!(drawn(&driver, Rpe).is_empty());

    driver.save(&load(&old_chart(), &[]));
    assert_eq!(drawn(&driver, Rpe), [0]);
}

#[test]
fn a_save_is_shown_at_once_without_stale_marks_and_its_comparison_follows() {
    let [old, second, third] = [old_chart(), new_chart(), rpe([])].map(|chart| load(&chart, &[]));
    let mut driver = comparing(&old_chart(), &new_chart());
    driver.act(Action::ShowChange(1));
    driver.receive(pictures_of(&third));
    driver.receive(compared(old_file(), &old, &second));
    driver.receive(compared(Baseline::First, &old, &third));
    let stages = driver.session.stages();
    assert!(Arc::ptr_eq(&stages[1].loaded.package, &third.package));
    assert!(driver.session.changes().is_none());
    assert_eq!(marked(&driver, OldRpe), []);
    assert!(driver.act(Action::Screenshot).is_empty());

    driver.receive(compared(old_file(), &old, &third));
    assert_eq!(driver.session.changes().unwrap().all.len(), 2);
    assert_eq!(selections(&driver), [None, None]);
}

#[test]
fn an_old_version_that_cannot_be_read_gives_a_message_and_the_chart_plays_on() {
    let mut driver = Driver::empty(Start {
        arrangement: Arrangement::of_versions(VersionsShown::Both, Rules::Rpe),
        against: Some("songs/old.json".into()),
        ..Start::default()
    });
    let requests = driver.open(&load(&new_chart(), &[]));
    assert!(asks_for(&requests, Some(old_file())));
    driver.receive(LoadEvent::CannotCompare {
        baseline: old_file(),
        cause: msg!("file-empty"),
    });
    driver.assert_toast("cannot be compared");
    let session = &driver.session;
    assert_eq!(session.view.arrangement, Arrangement::RPE);
    assert!(driver.is_playing() && session.document.error.is_none());
    assert!(session.comparison.is_none() && session.view.side_panel.is_none());
}

#[test]
fn the_dialogs_file_is_compared_and_opening_another_chart_ends_that() {
    let mut driver = Driver::paused_at(0.0);
    assert!(matches!(
        &driver.act(Action::AskForOldVersion)[..],
        [Request::AskForPath { kind: PathKind::OldVersion, start_in: Some(folder) }]
            if folder == "songs"
    ));
    let requests = driver.input(Input::PathChosen(Some("songs/old.json".into())));
    assert!(asks_for(&requests, Some(old_file())));
    assert!(asks_for(&driver.open(&load(&rpe([]), &[])), None));
    assert_eq!(driver.session.view.arrangement, Arrangement::RPE);
}

#[test]
fn the_copied_command_names_the_old_file_and_what_is_shown() {
    let mut driver = comparing(&old_chart(), &new_chart());
    let mut copied_after = |action| {
        driver.act(action);
        let requests = driver.act(Action::CopyCommand);
        let [Request::Copy(command)] = &requests[..] else {
            panic!("nothing was copied");
        };
        let flags = command.split_once("--paused").unwrap().1;
        flags.replace('\'', "")
    };
    let path = std::path::absolute("songs/old.json").unwrap();
    let against = format!(" --against {}", path.display());
    assert_eq!(copied_after(Action::ResetZoom), against);
    assert_eq!(copied_after(Action::ToggleBoth), " --rules both");
    assert_eq!(
        copied_after(Action::FlipVersions),
        format!("{against} --only old")
    );
    assert_eq!(
        copied_after(Action::FlipRules),
        format!(" --rules phira{against} --only old")
    );
    assert_eq!(
        copied_after(Action::CompareWith(Baseline::First)),
        " --rules phira"
    );
    driver.assert_toast("without the old version");
}

#[test]
fn a_screenshot_and_a_clip_have_the_versions_that_are_shown_and_their_captions() {
    let mut driver = comparing(&old_chart(), &new_chart());
    for action in [Action::CycleLoop, Action::Skip(1.0), Action::CycleLoop] {
        driver.act(action);
    }
    for (versions, captions) in [
        (VersionsShown::Both, &["Old: old.json", "New: a.json"][..]),
        (VersionsShown::Old, &["Old: old.json"]),
    ] {
        driver.act(Action::ShowVersions(versions));
        let mut requests = driver.act(Action::Screenshot);
        requests.extend(driver.act(Action::Export(ExportAction::LoopAtOnce)));
        let [Request::SaveScreenshot(capture), Request::ExportClip(job)] = &requests[..] else {
            panic!("a screenshot and a clip must be asked for");
        };
        assert_eq!(
            [capture.stages.len(), job.stages.len()],
            [captions.len(); 2]
        );
        for shared in [&capture.versions, &job.versions] {
            assert_eq!(shared.as_ref().unwrap().captions, captions);
        }
        driver.end_export(ExportOutcome::Cancelled);
    }
}

#[test]
fn a_long_list_is_grouped_and_its_marks_are_those_that_a_picture_has() {
    let chart_at = |x| {
        let notes = (0..1000).map(|number| tap_at(f64::from(number) / 4.0, x));
        rpe([line_with(notes)])
    };
    let mut driver = comparing(&chart_at(0.0), &chart_at(50.0));
    let changes = driver.session.changes().unwrap().clone();
    assert!((2..=40).contains(&changes.groups.len()));
    let grouped = changes
        .groups
        .iter()
        .flat_map(|group| group.changes.clone());
    assert!(grouped.eq(0..1000));
    for seconds in [0.0, 63.75, 64.0, 200.0, 250.0] {
        driver.go_to(&seconds.to_string());
        let expected = change_marks(&changes.all, Age::New, ChartTime(seconds));
        let places = Vec::from_iter(expected.iter().map(|mark| (mark.line, mark.note)));
        assert_eq!(marked(&driver, Rpe), places);
    }
}
