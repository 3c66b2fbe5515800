use phiscope::draw::Selection;
use phiscope::report::Level;
use phiscope::session::Direction::{Back, Forward};
use phiscope::session::ReviewAction;
use phiscope::session::{Action, SidePanel};

use super::driver::{Driver, findings_of, load, pictures_of, two_lines};
use crate::common::*;

fn listed_rules(driver: &Driver) -> Vec<&'static str> {
    let findings = &driver.session.findings;
    findings
        .listed
        .iter()
        .map(|&index| findings.get(index).unwrap().rule.name())
        .collect()
}

fn search(driver: &mut Driver, text: &str) -> Vec<&'static str> {
    driver.act(Action::Review(ReviewAction::SearchFindings(
        text.to_owned(),
    )));
    listed_rules(driver)
}

#[test]
fn the_keys_visit_each_finding_in_time_order() {
    let mut driver = Driver::paused_at(0.0);
    driver.act(Action::TogglePlay);
    driver.expect(Action::StepFinding(Forward), 6.0);
    assert!(!driver.is_playing());
    driver.assert_toast("alpha is negative");
    driver.expect(Action::StepFinding(Forward), 12.0);
    driver.expect(Action::StepFinding(Forward), 15.0);
    assert_eq!(
        driver.session.view.options.selection,
        Some(Selection {
            line: 1,
            note: Some(0)
        })
    );
    driver.expect(Action::StepFinding(Forward), 15.0);
    driver.assert_toast("no more");
    driver.expect(Action::StepFinding(Back), 12.0);
}

#[test]
fn the_line_of_a_finding_is_drawn_even_if_it_was_left_out() {
    for leave_out in [Action::ToggleSolo(0), Action::ToggleHidden(1)] {
        let mut driver = Driver::paused_at(14.0);
        driver.act(leave_out);
        assert!(!driver.session.view.options.shows_line(1));
        driver.expect(Action::StepFinding(Forward), 15.0);
        assert!(driver.session.view.options.shows_line(1));
    }
}

#[test]
fn the_bands_show_where_alpha_and_speed_are_negative() {
    let driver = Driver::paused_at(0.0);
    let index = driver.session.findings.index.as_ref().unwrap();
    for (band, from, to) in [
        (&index.alpha_band, 6.0, 8.0),
        (&index.speed_band, 12.0, 13.0),
    ] {
        assert_eq!(band.len(), 1);
        assert_close(band[0].from.seconds(), from);
        assert_close(band[0].to.seconds(), to);
    }
    assert_eq!(
        [Level::Warning, Level::Note].map(|level| index.count(level)),
        [1, 2]
    );
}

#[test]
fn the_filter_takes_a_rule_a_line_or_words_and_the_keys_follow_it() {
    let mut driver = Driver::paused_at(0.0);
    assert_eq!(
        listed_rules(&driver),
        ["hit-off-stage", "negative-alpha", "negative-speed"]
    );
    for text in ["hit-off", "1", "Line 1", " STRAY "] {
        assert_eq!(search(&mut driver, text), ["hit-off-stage"], "{text}");
    }
    assert_eq!(
        search(&mut driver, "0"),
        ["negative-alpha", "negative-speed"]
    );
    assert_eq!(search(&mut driver, "speed is negative"), ["negative-speed"]);
    driver.expect(Action::StepFinding(Forward), 12.0);

    search(&mut driver, "");
    driver.act(Action::Review(ReviewAction::ToggleLevel(Level::Note)));
    driver.save(&load(&two_lines(), &[]));
    assert_eq!(listed_rules(&driver), ["hit-off-stage"]);
    driver.expect(Action::StepFinding(Back), 12.0);
    driver.act(Action::Review(ReviewAction::ToggleLevel(Level::Note)));
    assert_eq!(listed_rules(&driver).len(), 3);
}

#[test]
fn a_click_in_the_list_goes_there_without_a_toast() {
    let mut driver = Driver::paused_at(0.0);
    driver.act(Action::TogglePanel(SidePanel::Findings));
    driver.expect(Action::ShowFinding(0), 15.0);
    assert_eq!(driver.session.findings.current, Some(0));
    assert!(driver.toasts().is_empty());
    driver.expect(Action::ShowFinding(99), 15.0);
}

#[test]
fn findings_of_an_earlier_save_are_never_shown() {
    let earlier = load(&two_lines(), &[]);
    let mut driver = Driver::paused(&earlier);
    driver.act(Action::ShowFinding(0));
    driver.receive(pictures_of(&load(&rpe([]), &[])));
    driver.receive(findings_of(&earlier));
    assert!(listed_rules(&driver).is_empty());
    assert_eq!(driver.session.findings.current, None);
    driver.act(Action::StepFinding(Forward));
    driver.assert_toast("being checked");
}
