use phiscope::draw::Selection;
use phiscope::session::Direction::{Back, Forward};
use phiscope::session::{Action, Input, Request};
use phiscope::time::ChartTime;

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
