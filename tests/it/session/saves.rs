//! The notice after a save, and the key that goes to what it changed.

use phiscope::draw::Selection;
use phiscope::package::Loaded;
use phiscope::session::{Action, Arrangement, LoadEvent, SaveCompared};
use serde_json::json;

use super::driver::{Driver, changes_between, load, pictures_of};
use crate::common::*;

/// Line 1 has notes at that x, at 4 and at 6 s.
fn with_notes_at(x: f64) -> Loaded {
    let moving = line_with([tap(1.0), tap_at(4.0, x), tap_at(6.0, x)]);
    load(&rpe([line_with([tap(9.0)]), moving]), &[])
}

/// `before` is the last version that played differently.
fn compared(before: &Loaded, saved: &Loaded, has_changed: bool) -> LoadEvent {
    LoadEvent::SaveCompared(SaveCompared {
        package: saved.package.clone(),
        has_changed,
        changes: changes_between(before, saved),
    })
}

fn after_saving(before: &Loaded, saved: &Loaded) -> Driver {
    let mut driver = Driver::paused(before);
    driver.save(saved);
    driver.receive(compared(before, saved, true));
    driver
}

fn link(driver: &Driver) -> Option<Action> {
    let link = driver.session.toasts.all()[0].link.clone();
    link.map(|link| link.action)
}

#[test]
fn the_notice_says_what_changed_and_its_key_visits_each_change_in_turn() {
    let mut driver = after_saving(&with_notes_at(0.0), &with_notes_at(50.0));
    assert_eq!(
        driver.toasts(),
        ["Reloaded: 2 notes moved, line 1, beats 4 to 6"]
    );
    assert_eq!(link(&driver), Some(Action::GoToSavedChange));

    driver.act(Action::TogglePlay);
    driver.wait(15.0);
    assert!(driver.toasts().is_empty());
    assert_eq!(driver.session.saved_changes().unwrap().all.len(), 2);
    for (position, slot) in [(3.85, 1), (5.85, 2), (3.85, 1)] {
        driver.expect(Action::GoToSavedChange, position);
        let note = Some(slot);
        let selection = driver.session.view.options.selection;
        assert_eq!(selection, Some(Selection { line: 1, note }));
        driver.assert_toast(&format!("{slot} of 2: Line 1's tap"));
        assert_eq!(link(&driver).is_some(), slot == 1);
    }
    assert!(!driver.is_playing());
    assert_eq!(driver.session.view.arrangement, Arrangement::RPE);
}

#[test]
fn a_save_is_on_the_stage_before_it_is_compared_and_an_overtaken_one_is_not_announced() {
    let [first, second, third] = [0.0, 50.0, 90.0].map(with_notes_at);
    let mut driver = after_saving(&first, &second);
    driver.receive(pictures_of(&third));
    assert!(driver.session.document.shows(&third.package));
    driver.receive(compared(&first, &second, true));
    assert_eq!(driver.toasts(), ["Reloaded"]);
    driver.expect(Action::GoToSavedChange, 0.0);
    driver.assert_toast("still being compared");
}

#[test]
fn a_save_that_changes_nothing_says_so_unless_it_is_the_rest_of_the_one_before() {
    let [first, second, third, fourth] = [0.0, 50.0, 50.0, 50.0].map(with_notes_at);
    let mut driver = after_saving(&first, &second);
    driver.wait(0.2);
    driver.save(&third);
    driver.receive(compared(&first, &third, false));
    driver.assert_toast("2 notes moved");

    driver.wait(2.0);
    driver.save(&fourth);
    driver.receive(compared(&first, &fourth, false));
    assert_eq!(driver.toasts(), ["Reloaded. Nothing plays differently."]);
    assert_eq!(link(&driver), None);
    driver.expect(Action::GoToSavedChange, 3.85);
}

#[test]
fn a_removed_note_leads_to_its_line_and_a_new_offset_leads_nowhere() {
    let chart = rpe([line_with([tap(1.0), tap(5.0)])]);
    let before = load(&chart, &[]);
    let mut driver = after_saving(&before, &load(&rpe([line_with([tap(1.0)])]), &[]));
    driver.act(Action::GoToSavedChange);
    let (line, note) = (0, None);
    let selection = driver.session.view.options.selection;
    assert_eq!(selection, Some(Selection { line, note }));

    let later = chart.with(json!({"META": {"RPEVersion": 150, "offset": 40}}));
    let mut driver = after_saving(&before, &load(&later, &[]));
    driver.assert_toast("The offset went from 0 ms to 40 ms.");
    assert_eq!(link(&driver), None);
    driver.expect(Action::GoToSavedChange, 0.0);
    driver.assert_toast("no change to go to");
}

#[test]
fn another_chart_has_no_last_save() {
    let mut driver = after_saving(&with_notes_at(0.0), &with_notes_at(50.0));
    driver.open(&load(&rpe([]), &[]));
    driver.expect(Action::GoToSavedChange, 0.0);
    driver.assert_toast("no change to go to");
}
