use phiscope::draw::Selection;
use phiscope::session::Direction::{Back, Forward};
use phiscope::session::{
    Action, Aspects, Input, LoadEvent, Request, Session, SidePanel, StageContent, Start,
};
use phiscope::{Message, msg};

use super::driver::{Driver, load, two_lines};
use crate::common::*;

fn inspect(line: usize) -> Action {
    Action::Inspect(Some(Selection { line, note: None }))
}

#[test]
fn each_toggle_flips_its_own_switch_and_back() {
    type Switch = fn(&Session) -> bool;
    let toggles: [(Action, Switch); 7] = [
        (Action::ToggleXray, |session| session.view.options.xray),
        (Action::ToggleLegend, |session| session.view.options.legend),
        (Action::ToggleHud, |session| session.view.options.hud),
        (Action::ToggleEffects, |session| {
            session.view.options.shader_effects
        }),
        (Action::ToggleHelp, |session| session.view.shows_help),
        (Action::ToggleSettings, |session| {
            session.view.shows_settings
        }),
        (Action::ToggleFrameTimes, |session| {
            session.view.shows_frame_times
        }),
    ];
    let mut driver = Driver::paused_at(0.0);
    let switches = |driver: &Driver| toggles.each_ref().map(|(_, read)| read(&driver.session));
    let before = switches(&driver);
    for (index, (action, _)) in toggles.iter().enumerate() {
        let mut expected = before;
        expected[index] = !before[index];
        driver.act(action.clone());
        assert_eq!(switches(&driver), expected, "{action:?}");
        driver.act(action.clone());
        assert_eq!(switches(&driver), before);
    }
}

#[test]
fn the_aspect_cycles_through_the_packages_own() {
    let mut driver = Driver::paused(&load(&two_lines(), &[("info.yml", b"aspectRatio: 2")]));
    for expected in [2.0, 16.0 / 9.0, 4.0 / 3.0, 20.0 / 9.0, 1.5] {
        driver.act(Action::CycleAspect);
        assert_close(driver.session.aspect(StageContent::Rpe), expected);
    }
    let mut driver = Driver::empty(Start {
        aspects: Aspects {
            rpe: None,
            phira: None,
        },
        ..Start::default()
    });
    driver.open(&load(&two_lines(), &[]));
    let stage = driver.session.inspected_stage().unwrap();
    assert_close(stage.field_of_view().y_scale, 1.5 / (16.0 / 9.0));
}

#[test]
fn the_zoom_steps_out_and_never_past_the_whole_stage() {
    let mut driver = Driver::paused_at(0.0);
    driver.act(Action::StepZoom(Forward));
    assert_eq!(driver.session.view.zoom, 1.0);
    driver.act(Action::StepZoom(Back));
    driver.act(Action::StepZoom(Back));
    assert_eq!(driver.session.view.zoom, 0.5);
    driver.act(Action::ResetZoom);
    assert_eq!(driver.session.view.zoom, 1.0);
}

#[test]
fn a_solo_follows_the_selection_and_hidden_lines_come_back() {
    let mut driver = Driver::paused_at(0.0);
    let shown = |driver: &Driver| [0, 1].map(|line| driver.session.view.options.shows_line(line));
    driver.act(inspect(0));
    assert_eq!(driver.session.view.side_panel, Some(SidePanel::Inspector));
    driver.act(Action::ToggleSolo(0));
    assert_eq!(shown(&driver), [true, false]);
    driver.act(inspect(1));
    assert_eq!(shown(&driver), [false, true]);
    driver.act(Action::Inspect(None));
    assert_eq!(shown(&driver), [false, true]);
    driver.act(Action::ToggleSolo(1));
    for line in [0, 1, 0] {
        driver.act(Action::ToggleHidden(line));
    }
    assert_eq!(shown(&driver), [true, false]);
    driver.act(Action::ShowAllLines);
    assert_eq!(shown(&driver), [true, true]);
}

#[test]
fn one_side_panel_replaces_the_other() {
    let mut driver = Driver::paused_at(0.0);
    driver.act(Action::TogglePanel(SidePanel::Inspector));
    driver.act(Action::TogglePanel(SidePanel::Findings));
    assert_eq!(driver.session.view.side_panel, Some(SidePanel::Findings));
    driver.act(Action::TogglePanel(SidePanel::Findings));
    assert_eq!(driver.session.view.side_panel, None);
    driver.act(Action::AskForMoment);
    assert!(driver.session.view.shows_go_to);
    driver.act(Action::CloseGoTo);
    assert!(!driver.session.view.shows_go_to);
}

#[test]
fn escape_closes_one_thing_at_a_time_and_leaves_full_screen_last() {
    let mut driver = Driver::paused_at(0.0);
    for action in [inspect(0), Action::ToggleSettings, Action::ToggleHelp] {
        driver.act(action);
    }
    driver.input(Input::Bug(Message::quoting("a bug")));
    let open = |session: &Session| {
        let view = &session.view;
        let has_selection = view.side_panel.is_some() || view.options.selection.is_some();
        [
            session.bug.is_some(),
            view.shows_help,
            view.shows_settings,
            has_selection,
        ]
    };
    let mut expected = [true; 4];
    for front in 0..4 {
        assert!(driver.act(Action::Escape).is_empty());
        expected[front] = false;
        assert_eq!(open(&driver.session), expected);
    }
    assert!(matches!(
        driver.act(Action::Escape)[..],
        [Request::LeaveFullscreen]
    ));
}

#[test]
fn remarks_replace_each_other_warnings_pile_up_and_all_expire() {
    let mut driver = Driver::paused_at(0.0);
    let requests = driver.input(Input::Warning(msg!("no-song")));
    assert!(matches!(requests[..], [Request::PrintWarning(_)]));
    driver.act(Action::ToggleEffects);
    driver.act(Action::ToggleEffects);
    assert_eq!(driver.toasts().len(), 2);
    driver.assert_toast("effects on");
    for number in 0..9 {
        driver.input(Input::Warning(Message::quoting(number)));
    }
    assert_eq!(driver.toasts(), ["4", "5", "6", "7", "8"]);
    driver.wait(10.0);
    assert!(driver.toasts().is_empty());
}

#[test]
fn a_cards_button_closes_the_bug_and_then_the_error_and_nothing_else() {
    let mut driver = Driver::paused_at(0.0);
    driver.act(Action::ToggleHelp);
    driver.receive(LoadEvent::Failed(Message::quoting("a bad save")));
    driver.input(Input::Bug(Message::quoting("a bug")));
    driver.act(Action::CloseError);
    assert!(driver.session.bug.is_none() && driver.session.document.error.is_some());
    driver.act(Action::CloseError);
    assert!(driver.session.document.error.is_none() && driver.session.view.shows_help);
}
