use std::path::Path;

use phiscope::draw::Selection;
use phiscope::session::Direction::Forward;
use phiscope::session::{
    Action, Baseline, ExportAction, IfTaken, Input, LoadEvent, LoadStep, Loop, PathKind,
    RecentChart, Request, Start,
};
use phiscope::{Message, msg};
use serde_json::{Value, json};

use super::driver::{Driver, load, sound_of, tour, two_lines};
use crate::common::media::silence;
use crate::common::*;

fn warnings_in(requests: &[Request]) -> usize {
    requests
        .iter()
        .filter(|request| matches!(request, Request::PrintWarning(_)))
        .count()
}

#[test]
fn only_the_first_chart_starts_as_the_command_line_says() {
    let start = Start {
        at: Some("b3".parse().unwrap()),
        paused: true,
        ..Start::default()
    };
    let mut driver = Driver::empty(start);
    driver.open(&load(&two_lines(), &[]));
    assert!(!driver.is_playing());
    assert_eq!(driver.position(), 3.0);

    let inspect = Action::Inspect(Some(Selection {
        line: 1,
        note: Some(0),
    }));
    for action in [
        inspect,
        Action::CycleLoop,
        Action::StepOffset(Forward),
        Action::ToggleSolo(1),
    ] {
        driver.act(action);
    }
    driver.act(Action::ToggleXray);
    driver.open(&tour());
    let session = &driver.session;
    assert!(driver.is_playing() && driver.position() == 0.0);
    assert_eq!(session.playback.looping(), Loop::Off);
    assert_eq!(session.playback.offset_trial_ms(), 0);
    assert_eq!(
        (session.view.options.selection, session.view.options.solo),
        (None, None)
    );
    assert!(session.view.options.xray);
}

#[test]
fn with_no_chart_no_action_plays_or_panics() {
    let mut driver = Driver::empty(Start::default());
    let actions = [
        Action::TogglePlay,
        Action::Skip(1.0),
        Action::GoTo("b4".parse().unwrap()),
        Action::StepGrid(Forward),
        Action::StepNote(Forward),
        Action::StepFinding(Forward),
        Action::StepOffset(Forward),
        Action::ShowFinding(0),
        Action::ShowRefusals,
        Action::FlipRules,
        Action::ToggleBoth,
        Action::CompareWith(Baseline::First),
        Action::FlipVersions,
        Action::ShowChange(0),
        Action::StopComparing,
        Action::CycleAspect,
        Action::Screenshot,
        Action::CopyPicture,
        Action::Export(ExportAction::LoopAtOnce),
        Action::Export(ExportAction::OpenDialog),
        Action::Export(ExportAction::Start(IfTaken::Ask)),
    ];
    for action in actions {
        driver.act(action);
        assert!(!driver.is_playing() && driver.position() == 0.0 && driver.toasts().is_empty());
    }
    assert_eq!(driver.session.title(), "phiscope");
}

#[test]
fn playback_runs_past_the_chart_while_a_longer_song_is_on_its_way() {
    let loaded = load(&two_lines(), &[("chart.wav", &silence(40))]);
    let mut driver = Driver::empty(Start::default());
    driver.receive(LoadEvent::Started(LoadStep::Pictures));
    driver.receive(LoadEvent::Opened(loaded.clone()));
    driver.wait(30.0);
    driver.receive(sound_of(&loaded));
    driver.wait(1.0);
    assert!(driver.is_playing());
    driver.wait(30.0);
    assert_close(driver.position(), 40.0);
}

/// What is selected after a save, when the second of three notes was before it.
fn selection_after(saved: Value) -> Option<Selection> {
    let before = rpe([line_with([]), line_with([tap(1.0), tap(2.0), tap(3.0)])]);
    let mut driver = Driver::paused(&load(&before, &[]));
    driver.act(Action::Inspect(Some(Selection {
        line: 1,
        note: Some(1),
    })));
    driver.save(&load(&saved, &[]));
    driver.assert_toast("Reloaded");
    driver.session.view.options.selection
}

#[test]
fn the_selection_follows_its_note_across_a_reload() {
    let slot_after = |times: &[f64]| {
        let notes = times.iter().map(|&time| tap(time));
        selection_after(rpe([line_with([]), line_with(notes)]))
            .unwrap()
            .note
    };
    assert_eq!(
        slot_after(&[3.0, 1.0, 2.0]),
        Some(1),
        "reordered in the file"
    );
    assert_eq!(
        slot_after(&[0.5, 1.0, 2.0, 3.0]),
        Some(2),
        "one added before it"
    );
    assert_eq!(slot_after(&[1.0, 9.0, 3.0]), Some(2), "moved");
    assert_eq!(slot_after(&[1.0, 3.0]), None, "removed");
    assert_eq!(
        selection_after(rpe([line_with([])])),
        None,
        "its line removed"
    );
}

#[test]
fn the_selection_a_solo_and_hidden_lines_follow_their_lines_to_new_numbers() {
    let chart_of = |note_times: &[f64]| {
        let lines = note_times.iter().map(|&time| line_with([tap(time)]));
        load(&rpe(lines), &[])
    };
    let mut driver = Driver::paused(&chart_of(&[1.0, 2.0, 3.0]));
    let note_on = |line| {
        Some(Selection {
            line,
            note: Some(0),
        })
    };
    driver.act(Action::Inspect(note_on(1)));
    driver.act(Action::ToggleSolo(1));
    driver.act(Action::ToggleHidden(2));

    driver.save(&chart_of(&[9.0, 1.0, 2.0, 8.0, 3.0]));
    let options = &driver.session.view.options;
    assert_eq!((options.selection, options.solo), (note_on(2), Some(2)));
    assert_eq!(options.hidden_lines, [4]);

    driver.save(&chart_of(&[9.0, 1.0, 8.0, 3.0]));
    let options = &driver.session.view.options;
    assert_eq!((options.selection, options.solo), (None, None));
    assert_eq!(options.hidden_lines, [3]);
}

#[test]
fn a_save_keeps_the_position_and_drops_a_solo_of_a_line_that_is_gone() {
    let mut driver = Driver::paused_at(5.0);
    driver.act(Action::ToggleSolo(1));
    driver.save(&load(&two_lines(), &[]));
    assert_eq!(driver.session.view.options.solo, Some(1));
    driver.save(&load(&rpe([line_with([tap(9.0)])]), &[]));
    assert_eq!(driver.session.view.options.solo, None);
    assert_eq!(driver.position(), 5.0);
}

#[test]
fn an_error_keeps_the_last_chart_until_a_good_save_or_escape() {
    let failure = || LoadEvent::Failed(msg!("file-empty"));
    let mut driver = Driver::paused_at(5.0);
    assert!(matches!(
        driver.receive(failure())[..],
        [Request::PrintError(_)]
    ));
    assert!(driver.session.document.loaded.is_some());
    driver.save(&load(&two_lines(), &[]));
    assert!(driver.session.document.error.is_none());
    driver.receive(failure());
    driver.act(Action::Inspect(Some(Selection {
        line: 0,
        note: None,
    })));
    driver.act(Action::Escape);
    assert!(driver.session.document.error.is_none());
    assert!(driver.session.view.options.selection.is_some());

    let mut empty = Driver::empty(Start::default());
    empty.receive(failure());
    empty.act(Action::Escape);
    assert!(empty.session.document.error.is_some());
}

#[test]
fn a_warning_is_said_once_and_not_at_every_save() {
    let faulty = rpe([line_with([tap(1.0).with(json!({"hitsound": "gone.wav"}))])
        .with(json!({"Texture": "gone.png"}))])
    .with(json!({"META": {"song": "gone.ogg"}}));
    let mut driver = Driver::empty(Start::default());
    assert_eq!(warnings_in(&driver.open(&load(&faulty, &[]))), 3);
    assert!(driver.session.document.song_trouble.is_some());
    assert_eq!(warnings_in(&driver.save(&load(&faulty, &[]))), 0);
    driver.save(&load(&two_lines(), &[]));
    assert_eq!(warnings_in(&driver.save(&load(&faulty, &[]))), 3);
}

#[test]
fn one_file_dialog_is_open_at_a_time_and_its_choice_is_opened() {
    let mut driver = Driver::paused_at(0.0);
    driver.input(Input::RecentCharts(vec![RecentChart {
        path: "songs/a.json".into(),
        ..RecentChart::default()
    }]));
    assert!(matches!(
        &driver.act(Action::AskForFile)[..],
        [Request::AskForPath { kind: PathKind::File, start_in: Some(folder) }] if folder == "songs"
    ));
    assert!(driver.act(Action::AskForFolder).is_empty());
    assert!(matches!(
        &driver.input(Input::PathChosen(Some("b.pez".into())))[..],
        [Request::Open(source)] if source.path.as_deref() == Some(Path::new("b.pez"))
    ));
    assert!(matches!(
        driver.act(Action::AskForFolder)[..],
        [Request::AskForPath {
            kind: PathKind::Folder,
            ..
        }]
    ));
}

#[test]
fn what_only_the_shell_can_do_is_passed_on() {
    let mut driver = Driver::paused_at(0.0);
    assert!(matches!(
        driver.act(Action::Open("b.pez".into()))[..],
        [Request::Open(_)]
    ));
    assert!(matches!(
        driver.act(Action::UseBuiltInSkin)[..],
        [Request::UseSkin(None)]
    ));
    assert!(matches!(driver.act(Action::Reload)[..], [Request::Reload]));
    assert!(matches!(
        driver.act(Action::ToggleFullscreen)[..],
        [Request::ToggleFullscreen]
    ));
    assert!(matches!(driver.act(Action::Quit)[..], [Request::Quit]));
    let lost = Some(Message::quoting("no device"));
    assert_eq!(
        warnings_in(&driver.input(Input::SoundDevice(lost.clone()))),
        1
    );
    assert_eq!(driver.session.device_trouble, lost);
}
