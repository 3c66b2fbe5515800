use std::path::PathBuf;
use std::time::Duration;

use glam::UVec2;
use phiscope::audio::Volumes;
use phiscope::draw::Selection;
use phiscope::msg;
use phiscope::output::{Encoder, VideoFormat};
use phiscope::session::ExportAction::{self, *};
use phiscope::session::{
    Action, Arrangement, ClipJob, Direction, ExportForm, ExportOutcome, ExportRange, ExportReport,
    ExportStatus, IfTaken, Input, LoadEvent, LoadStep, PathKind, Preset, Request, StageContent,
    TimelineAction,
};
use phiscope::time::{MusicTime, Span};
use serde_json::json;

use super::driver::{Driver, load, two_lines};
use crate::common::*;

fn videos() -> PathBuf {
    std::path::absolute("videos").unwrap()
}

fn span(from: f64, to: f64) -> Span<MusicTime> {
    Span::new(MusicTime(from), MusicTime(to))
}

/// The chart's title would lead out of the folder, and run a command in a shell.
fn paused() -> Driver {
    let mut driver = Driver::empty(phiscope::session::Start {
        paused: true,
        video_folder: videos(),
        ..Default::default()
    });
    let chart = two_lines().with(json!({"META": {"name": "../雨 $(x)"}}));
    driver.open(&load(&chart, &[]));
    driver
}

fn with_dialog() -> Driver {
    let mut driver = paused();
    driver.export(OpenDialog);
    driver
}

impl Driver {
    fn export(&mut self, action: ExportAction) -> Vec<Request> {
        self.act(Action::Export(action))
    }

    fn edit(&mut self, change: impl FnOnce(&mut ExportForm)) {
        let mut form = self.session.export.form.clone();
        change(&mut form);
        self.export(Edit(form));
    }

    fn type_range(&mut self, from: &str, to: &str) {
        let [from, to] = [from, to].map(str::to_owned);
        self.edit(|form| form.range = ExportRange::Typed { from, to });
    }

    fn set_loop(&mut self, span: Span<MusicTime>) {
        self.act(Action::Timeline(TimelineAction::SetLoop(span)));
    }

    /// The export that the action starts, if any.
    fn job(&mut self, action: ExportAction) -> Option<ClipJob> {
        let mut requests = self.export(action).into_iter();
        requests.find_map(|request| match request {
            Request::ExportClip(job) => Some(*job),
            _ => None,
        })
    }

    /// What the Export button would start.
    fn chosen_job(&mut self) -> ClipJob {
        let job = self.job(Start(IfTaken::Ask)).unwrap();
        self.end_export(ExportOutcome::Cancelled);
        job
    }

    #[track_caller]
    fn assert_cannot_export(&mut self, words: &str) {
        let trouble = self.session.export_plan().unwrap_err().to_string();
        assert!(trouble.contains(words), "{trouble}");
        assert!(self.job(Start(IfTaken::Ask)).is_none());
    }
}

#[test]
fn without_a_loop_the_dialog_exports_the_whole_chart_at_1080p60() {
    let mut driver = with_dialog();
    let job = driver.chosen_job();
    assert_eq!(job.span, span(0.0, 21.0));
    let video = job.video.unwrap();
    assert_eq!(video.size, UVec2::new(1920, 1080));
    assert_eq!(video.frames_per_second, 60.0);
    assert_eq!(job.stages[0].aspect, 16.0 / 9.0);
    assert_eq!(job.path, videos().join("phiscope-___雨___x_-0m00.000.mp4"));
    assert_eq!(job.if_taken, IfTaken::KeepBoth);
    assert_eq!(driver.session.aspect(StageContent::Rpe), 1.5);
}

#[test]
fn the_range_is_the_loop_or_what_is_typed() {
    let mut driver = paused();
    driver.set_loop(span(2.0, 3.0));
    driver.export(OpenDialog);
    assert_eq!(driver.chosen_job().span, span(2.0, 3.0));
    driver.set_loop(span(4.0, 6.0));
    assert_eq!(driver.chosen_job().span, span(4.0, 6.0));
    driver.act(Action::Timeline(TimelineAction::ClearLoop));
    assert_eq!(driver.chosen_job().span, span(0.0, 21.0));

    driver.type_range("c1", "0:09.5");
    assert_eq!(driver.chosen_job().span, span(2.5, 9.5));
    driver.act(Action::TryOffset(500));
    assert_eq!(driver.chosen_job().span, span(3.0, 9.5));
    driver.type_range(" ", "");
    assert_eq!(driver.chosen_job().span, span(0.0, 21.0));
    for (from, to, words) in [
        ("soon", "3", "is not a time"),
        ("3", "3", "must come after"),
        ("4", "3", "must come after"),
        ("1", "22", "past the end"),
    ] {
        driver.type_range(from, to);
        driver.assert_cannot_export(words);
    }
}

#[test]
fn a_preset_keeps_the_encoder_and_own_choices_are_fitted_to_the_format() {
    let mut driver = with_dialog();
    driver.edit(|form| form.choices.video.encoder = Encoder::Nvenc);
    driver.edit(|form| form.choices.apply(Preset::UltraHd));
    let video = driver.chosen_job().video.unwrap();
    assert_eq!(video.size, UVec2::new(3840, 2160));
    assert_eq!(video.encoder, Encoder::Nvenc);

    driver.edit(|form| form.choices.video.size = UVec2::new(801, 600));
    assert!(!driver.session.export.form.choices.follows(Preset::UltraHd));
    let job = driver.chosen_job();
    assert_eq!(job.video.unwrap().size, UVec2::new(802, 600));
    assert_eq!(job.stages[0].aspect, 802.0 / 600.0);

    driver.edit(|form| form.choices.video.format = VideoFormat::Gif);
    let job = driver.chosen_job();
    assert_eq!(job.video.unwrap().frames_per_second, 50.0);
    assert_eq!(job.path.extension().unwrap(), "gif");
}

#[test]
fn a_clip_shows_what_the_window_does_at_volumes_of_its_own() {
    let mut driver = with_dialog();
    let volumes = Volumes {
        music: 0.25,
        hits: 1.0,
    };
    driver.edit(|form| form.choices.volumes = volumes);
    driver.edit(|form| form.choices.fills_frame = false);
    let line = Selection {
        line: 0,
        note: None,
    };
    driver.act(Action::Inspect(Some(line)));
    for action in [Action::ToggleXray, Action::ToggleHud, Action::ToggleMute] {
        driver.act(action);
    }
    let job = driver.chosen_job();
    let stage = &job.stages[0];
    assert!(stage.options.xray && !stage.options.hud && stage.options.selection.is_none());
    assert_eq!(stage.aspect, 1.5);
    assert_eq!(job.volumes, volumes);
    assert_eq!(driver.session.settings.volumes, Volumes::default());

    driver.edit(|form| form.choices.fills_frame = true);
    driver.act(Action::Arrange(Arrangement::BOTH));
    let stages = driver.chosen_job().stages;
    assert_eq!([stages[0].aspect, stages[1].aspect], [1.5, 16.0 / 9.0]);
}

#[test]
fn a_typed_name_stays_in_the_chosen_folder() {
    let mut driver = with_dialog();
    let requests = driver.export(AskForFolder);
    let [Request::AskForPath { kind, start_in }] = &requests[..] else {
        panic!("no folder was asked for");
    };
    assert_eq!(*kind, PathKind::ExportFolder);
    assert_eq!(*start_in, Some(videos()));
    let folder = videos().join("other");
    assert!(
        driver
            .input(Input::PathChosen(Some(folder.clone())))
            .is_empty()
    );
    for (typed, name) in [
        (" 雨 v1.2 ", "雨 v1.2.mp4"),
        ("a.GIF", "a.mp4"),
        ("com", "com.mp4"),
    ] {
        driver.edit(|form| form.name = typed.to_owned());
        assert_eq!(driver.chosen_job().path, folder.join(name));
    }
    for (typed, words) in [
        ("../a", "cannot have"),
        ("C:a", "cannot have"),
        ("a\nb", "cannot have"),
        ("NUL", "device"),
        ("com1.x", "device"),
        (&"雨".repeat(90), "too long"),
    ] {
        driver.edit(|form| form.name = typed.to_owned());
        driver.assert_cannot_export(words);
    }
    driver.edit(|form| form.choices.folder = Some("clips".into()));
    driver.assert_cannot_export("full path");
}

#[test]
fn only_the_file_that_the_user_was_asked_about_is_replaced() {
    let mut driver = with_dialog();
    driver.edit(|form| form.name = "a".to_owned());
    let mut ask_then = |between: fn(&mut Driver), answer| {
        let first = driver.job(Start(IfTaken::Ask)).unwrap();
        assert_eq!(first.if_taken, IfTaken::Ask);
        driver.end_export(ExportOutcome::NameTaken(first.path));
        between(&mut driver);
        let second = driver.job(Start(answer)).unwrap();
        driver.end_export(ExportOutcome::Cancelled);
        second.if_taken
    };
    assert_eq!(ask_then(|_| {}, IfTaken::Replace), IfTaken::Replace);
    assert_eq!(ask_then(|_| {}, IfTaken::KeepBoth), IfTaken::KeepBoth);
    let rename = |driver: &mut Driver| driver.edit(|form| form.name = "b".to_owned());
    assert_eq!(ask_then(rename, IfTaken::Replace), IfTaken::Ask);
}

#[test]
fn it_waits_for_ffmpeg_and_for_the_song() {
    let mut driver = paused();
    assert!(matches!(
        driver.export(OpenDialog)[..],
        [Request::FindFfmpeg]
    ));
    let missing = msg!("ffmpeg-missing", system = "windows");
    driver.input(Input::FfmpegSought(Some(missing)));
    driver.assert_cannot_export("winget install ffmpeg");
    assert!(matches!(
        driver.export(FindFfmpeg)[..],
        [Request::FindFfmpeg]
    ));
    driver.input(Input::FfmpegSought(None));
    driver.chosen_job();

    driver.set_loop(span(2.0, 3.0));
    driver.receive(LoadEvent::Started(LoadStep::Sound));
    driver.assert_cannot_export("still loading");
    assert!(driver.job(LoopAtOnce).is_none());
    driver.assert_toast("still loading");
}

#[test]
fn one_export_runs_at_a_time_and_goes_on_behind_a_closed_dialog() {
    let mut driver = with_dialog();
    driver.job(Start(IfTaken::Ask)).unwrap();
    assert!(driver.job(Start(IfTaken::Ask)).is_none());
    let mut time_left_at = |seconds, share| {
        driver.advance(seconds);
        driver.input(Input::Export(ExportReport::Progress(share)));
        let ExportStatus::Running(progress) = driver.session.export.status else {
            panic!("it is not running");
        };
        progress.time_left
    };
    // The slow start does not count.
    assert_eq!(time_left_at(30.0, 0.25), None);
    assert_eq!(time_left_at(2.0, 0.5), Some(Duration::from_secs(4)));

    driver.export(CloseDialog);
    assert!(driver.session.export.is_running());
    let warning = msg!("export-no-hardware-encoder");
    driver.input(Input::Export(ExportReport::Warning(warning.clone())));
    let path = videos().join("a-2.mp4");
    driver.end_export(ExportOutcome::Saved {
        path: path.clone(),
        bytes: 9,
    });
    // The notice stays for whoever comes back later.
    driver.wait(600.0);
    assert_eq!(driver.session.export.warning, Some(warning));
    let requests = driver.export(ShowInFolder);
    assert!(matches!(&requests[..], [Request::ShowInFolder(shown)] if *shown == path));
    driver.act(Action::Escape);
    assert_eq!(driver.session.export.status, ExportStatus::Idle);
    assert_eq!(driver.session.export.warning, None);
}

#[test]
fn escape_cancels_and_then_closes_the_dialog_whose_choices_are_remembered() {
    let mut driver = with_dialog();
    driver.job(Start(IfTaken::Ask)).unwrap();
    assert!(matches!(
        driver.act(Action::Escape)[..],
        [Request::CancelExport]
    ));
    driver.end_export(ExportOutcome::Cancelled);
    driver.assert_toast("cancelled");
    assert!(driver.session.export.is_dialog_open);

    driver.edit(|form| form.choices.apply(Preset::ChatGif));
    let requests = driver.act(Action::Escape);
    assert!(!driver.session.export.is_dialog_open);
    let [Request::RememberExport(choices)] = &requests[..] else {
        panic!("nothing is remembered");
    };
    assert!(choices.follows(Preset::ChatGif));
}

#[test]
fn a_failure_stays_in_view_until_something_is_changed() {
    let mut driver = with_dialog();
    driver.job(Start(IfTaken::Ask)).unwrap();
    driver.end_export(ExportOutcome::Failed(msg!("export-incomplete")));
    driver.act(Action::StepFrame(Direction::Forward));
    assert!(matches!(
        driver.session.export.status,
        ExportStatus::Failed(_)
    ));
    driver.edit(|form| form.name = "b".to_owned());
    assert_eq!(driver.session.export.status, ExportStatus::Idle);
}

#[test]
fn the_key_exports_the_loop_at_once_whatever_the_dialog_has() {
    let mut driver = paused();
    assert!(driver.job(LoopAtOnce).is_none());
    assert!(driver.session.export.is_dialog_open);
    driver.edit(|form| {
        form.choices.apply(Preset::ChatGif);
        form.choices.volumes.music = 0.0;
        form.choices.folder = Some(videos().join("other"));
    });
    driver.set_loop(span(2.0, 3.0));
    let job = driver.job(LoopAtOnce).unwrap();
    assert_eq!(job.span, span(2.0, 3.0));
    assert_eq!(job.video, None);
    assert_eq!(job.volumes, Volumes::default());
    assert_eq!(job.stages[0].aspect, 1.5);
    assert_eq!(job.path, videos().join("phiscope-___雨___x_-0m02.000.mp4"));
    assert_eq!(job.if_taken, IfTaken::KeepBoth);
}

#[test]
fn quitting_during_an_export_takes_a_second_try_while_the_warning_shows() {
    let mut driver = with_dialog();
    driver.job(Start(IfTaken::Ask)).unwrap();
    assert!(driver.act(Action::Quit).is_empty());
    driver.assert_toast("still running");
    driver.wait(60.0);
    assert!(driver.act(Action::Quit).is_empty());
    assert!(matches!(driver.act(Action::Quit)[..], [Request::Quit]));
}

#[test]
fn escape_spares_an_export_whose_dialog_is_hidden_but_cancels_one_of_the_loop() {
    let cancels = |driver: &mut Driver| {
        let requests = driver.act(Action::Escape);
        requests
            .iter()
            .any(|request| matches!(request, Request::CancelExport))
    };
    let mut driver = with_dialog();
    driver.job(Start(IfTaken::Ask)).unwrap();
    driver.export(CloseDialog);
    assert!(!cancels(&mut driver));

    driver.end_export(ExportOutcome::Cancelled);
    driver.set_loop(span(1.0, 2.0));
    driver.job(LoopAtOnce).unwrap();
    assert!(cancels(&mut driver));
}
