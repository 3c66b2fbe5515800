//! The findings by cause, and the review that is copied from them.

use phiscope::report::Level;
use phiscope::session::Direction::{Back, Forward};
use phiscope::session::{Action, Request, ReviewAction, SidePanel};
use serde_json::{Value, json};

use super::driver::{Driver, load, pictures_of, two_lines};
use crate::common::*;

/// A line whose notes have an alpha of 0, and so are never visible.
fn unseen_line(times: &[f64]) -> Value {
    let notes = times
        .iter()
        .map(|&time| tap(time).with(json!({"alpha": 0})));
    line_with(notes.collect::<Vec<_>>())
}

/// A line with no notes, whose alpha is negative from 3 to 4 s.
fn idle_line() -> Value {
    let events = [
        event(0.0, 3.0, 0, 0),
        event(3.0, 4.0, -1, -1),
        event(4.0, 5.0, 0, 0),
    ];
    line(json!({"alphaEvents": events}), [])
}

fn driver_of(lines: Vec<Value>) -> Driver {
    let mut driver = Driver::paused(&load(&rpe(lines), &[]));
    driver.act(Action::TogglePanel(SidePanel::Findings));
    driver
}

fn review(driver: &mut Driver, action: ReviewAction) -> Vec<Request> {
    driver.act(Action::Review(action))
}

fn causes(driver: &Driver) -> Vec<(&str, usize)> {
    let causes = driver.session.findings.causes.iter();
    causes
        .map(|cause| (cause.id.name.as_str(), cause.places.len()))
        .collect()
}

fn current_line_and_time(driver: &Driver) -> Option<(usize, f64)> {
    let findings = &driver.session.findings;
    let finding = findings.get(findings.current?)?;
    Some((finding.line?, finding.span?.from))
}

fn copied(driver: &mut Driver) -> String {
    for request in review(driver, ReviewAction::CopyReview) {
        if let Request::Copy(text) = request {
            return text;
        }
    }
    panic!("nothing was copied");
}

#[test]
fn the_causes_and_the_counts_of_levels_follow_the_search() {
    let mut driver = driver_of(vec![
        unseen_line(&[2.0, 6.0]),
        unseen_line(&[4.5]),
        idle_line(),
    ]);
    let counts = |driver: &Driver| {
        [Level::Warning, Level::Note].map(|level| driver.session.findings.count(level))
    };
    assert_eq!(
        causes(&driver),
        [("because-own-alpha", 3), ("negative-alpha:harmless", 1)]
    );
    assert_eq!(counts(&driver), [3, 1]);

    review(&mut driver, ReviewAction::SearchFindings("0".into()));
    assert_eq!(causes(&driver), [("because-own-alpha", 2)]);
    assert_eq!(counts(&driver), [2, 0]);
    // A level that is unticked still says how many it would list.
    review(&mut driver, ReviewAction::ToggleLevel(Level::Warning));
    assert_eq!(causes(&driver), []);
    assert_eq!(counts(&driver), [2, 0]);
    // Only the rule's title has these words.
    review(
        &mut driver,
        ReviewAction::SearchFindings("note never".into()),
    );
    assert_eq!(counts(&driver), [3, 0]);
}

#[test]
fn the_keys_stay_in_a_cause_while_its_places_are_on_show() {
    let stray = line_with([tap_at(3.0, 700.0)]);
    let mut driver = driver_of(vec![unseen_line(&[2.0, 6.0]), unseen_line(&[4.5]), stray]);
    review(&mut driver, ReviewAction::OpenCause(0));
    assert!(driver.session.view.options.xray);
    driver.expect(Action::StepFinding(Forward), 4.499);
    driver.expect(Action::StepFinding(Forward), 5.999);
    driver.expect(Action::StepFinding(Forward), 5.999);
    driver.assert_toast("no more");
    driver.expect(Action::StepFinding(Back), 4.499);

    driver.act(Action::TogglePanel(SidePanel::Findings));
    driver.expect(Action::StepFinding(Back), 3.0);
    assert!(driver.session.findings.opened().is_none());
}

#[test]
fn a_save_keeps_the_current_finding_until_it_is_fixed() {
    let mut driver = driver_of(vec![unseen_line(&[2.0, 4.0, 6.0])]);
    review(&mut driver, ReviewAction::OpenCause(1));
    assert_eq!(current_line_and_time(&driver), Some((0, 4.0)));

    // The second save overtakes the check of the first, which moves the line down.
    let moved = rpe([idle_line(), unseen_line(&[2.0, 4.0, 6.0])]);
    driver.receive(pictures_of(&load(&moved, &[])));
    driver.save(&load(&rpe([idle_line(), unseen_line(&[4.0, 6.0])]), &[]));
    assert_eq!(current_line_and_time(&driver), Some((1, 4.0)));
    assert_eq!(driver.session.findings.opened().unwrap().places.len(), 2);

    driver.save(&load(&rpe([idle_line(), unseen_line(&[6.0])]), &[]));
    assert_eq!(current_line_and_time(&driver), None);
    driver.expect(Action::StepFinding(Forward), 5.999);

    driver.open(&load(&rpe([idle_line(), unseen_line(&[6.0])]), &[]));
    assert_eq!(current_line_and_time(&driver), None);
    assert!(driver.session.findings.opened().is_none());
}

#[test]
fn a_review_gives_each_cause_once_with_times_beats_and_combos() {
    let times = Vec::from_iter((1..=12).map(|beat| f64::from(beat) + 0.25));
    let mut driver = driver_of(vec![unseen_line(&times), idle_line()]);
    let text = copied(&mut driver);
    let rows: Vec<&str> = text.lines().collect();
    assert_eq!(
        rows[2],
        "1. Note never visible (warning, note-never-visible), 12 places"
    );
    assert!(
        rows[3].ends_with("Make it visible, or make it fake."),
        "{text}"
    );
    assert_eq!(rows[5], "- 0:02.250 · beat 2:1/4 · combo 2 · line 0");
    assert_eq!(rows[14..], ["- and 2 more"]);
    driver.assert_toast("1 cause");

    review(&mut driver, ReviewAction::OpenCause(0));
    assert!(copied(&mut driver).ends_with("combo 12 · line 0\n"));
}

#[test]
fn a_finding_off_the_stage_zooms_out_until_the_next_one() {
    let mut driver = Driver::paused(&load(&two_lines(), &[]));
    driver.expect(Action::ShowFinding(0), 15.0);
    assert_eq!(driver.session.view.zoom, 0.7);
    driver.expect(Action::StepFinding(Back), 12.0);
    assert_eq!(driver.session.view.zoom, 1.0);

    // A zoom of the user's own stays.
    driver.act(Action::ShowFinding(0));
    driver.act(Action::StepZoom(Back));
    driver.expect(Action::StepFinding(Back), 12.0);
    assert_eq!(driver.session.view.zoom, 0.5);
}
