use phiscope::draw::Selection;
use phiscope::session::Direction::{Back, Forward};
use phiscope::session::{Action, Input, LoadEvent, LoadStep, Request};
use phiscope::time::{ChartTime, MusicTime, Span};

use super::driver::Driver;

fn with_loop_and_selection() -> Driver {
    let mut driver = Driver::paused_at(2.0);
    let inspect = Action::Inspect(Some(Selection {
        line: 0,
        note: Some(0),
    }));
    for action in [
        inspect,
        Action::ToggleXray,
        Action::CycleLoop,
        Action::Skip(1.0),
        Action::CycleLoop,
    ] {
        driver.act(action);
    }
    driver
}

#[test]
fn the_copied_command_reopens_the_same_picture() {
    let mut driver = Driver::paused_at(2.0);
    for action in [
        Action::ToggleXray,
        Action::ToggleHud,
        Action::ToggleEffects,
        Action::CycleAspect,
    ] {
        driver.act(action);
    }
    driver.act(Action::StepOffset(Forward));
    let requests = driver.act(Action::CopyCommand);
    let [Request::Copy(command)] = &requests[..] else {
        panic!("nothing was copied");
    };
    let folder = std::env::current_dir().unwrap();
    assert!(
        command.contains(folder.join("songs").to_str().unwrap()),
        "{command}"
    );
    let flags = "--at 0:01.995 --paused --xray --no-hud --no-effects --aspect 16:9";
    assert!(command.ends_with(flags), "{command}");
    driver.assert_toast(flags);
}

#[test]
fn a_screenshot_has_the_xray_but_not_the_selection() {
    let mut driver = with_loop_and_selection();
    let requests = driver.act(Action::Screenshot);
    let [Request::SaveScreenshot(capture)] = &requests[..] else {
        panic!("no screenshot was asked for");
    };
    let stage = &capture.stages[0];
    assert!(stage.options.xray && stage.options.selection.is_none());
    assert_eq!(stage.time, ChartTime(3.0));
    driver.input(Input::ScreenshotSaved("shot.png".into()));
    driver.assert_toast("shot.png");
}

#[test]
fn one_clip_is_exported_at_a_time_and_escape_cancels_it() {
    let mut driver = with_loop_and_selection();
    let requests = driver.act(Action::ExportLoop);
    let [Request::ExportClip(job)] = &requests[..] else {
        panic!("no clip was asked for");
    };
    assert_eq!(job.span, Span::new(MusicTime(2.0), MusicTime(3.0)));
    let options = &job.stages[0].options;
    assert!(options.xray && options.selection.is_none());
    assert!(driver.act(Action::ExportLoop).is_empty());
    driver.input(Input::ExportProgress(0.5));
    assert_eq!(driver.session.export_progress, Some(0.5));
    assert!(matches!(
        driver.act(Action::Escape)[..],
        [Request::CancelExport]
    ));
    driver.input(Input::ExportEnded(Ok("clip.mp4".into())));
    driver.assert_toast("clip.mp4");
    assert!(matches!(
        driver.act(Action::ExportLoop)[..],
        [Request::ExportClip(_)]
    ));
}

#[test]
fn a_clip_needs_a_loop_and_the_song() {
    let mut driver = Driver::paused_at(2.0);
    assert!(driver.act(Action::ExportLoop).is_empty());
    assert_eq!(
        driver.session.toasts.all()[0].advised,
        Some(Action::CycleLoop)
    );

    let mut driver = with_loop_and_selection();
    driver.receive(LoadEvent::Started(LoadStep::Sound));
    assert!(driver.act(Action::ExportLoop).is_empty());
    driver.assert_toast("still loading");
}

#[test]
fn a_copied_picture_is_what_a_screenshot_would_be() {
    let mut driver = with_loop_and_selection();
    driver.act(Action::StepZoom(Back));
    let requests = driver.act(Action::CopyPicture);
    let [Request::CopyPicture(capture)] = &requests[..] else {
        panic!("no picture was asked for");
    };
    let options = &capture.stages[0].options;
    assert!(options.xray && options.selection.is_none());
    assert_eq!(capture.zoom, 0.7);
    driver.input(Input::PictureCopied);
    driver.assert_toast("clipboard");
}

#[test]
fn the_whole_song_is_exported_whatever_the_loop_and_a_button_cancels_it() {
    let mut driver = with_loop_and_selection();
    let requests = driver.act(Action::ExportSong);
    let [Request::ExportClip(job)] = &requests[..] else {
        panic!("no clip was asked for");
    };
    assert_eq!(job.span, Span::new(MusicTime::ZERO, MusicTime(21.0)));
    driver.act(Action::ToggleHelp);
    assert!(matches!(
        driver.act(Action::CancelExport)[..],
        [Request::CancelExport]
    ));
}
