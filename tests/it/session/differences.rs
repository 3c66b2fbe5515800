//! How the window leads to what Phira refuses, and to what it plays differently.

use std::sync::Arc;

use phiscope::Message;
use phiscope::check::CheckReport;
use phiscope::draw::Selection;
use phiscope::report::{Finding, Level, Rule};
use phiscope::session::Direction::{Back, Forward};
use phiscope::session::ReviewAction;
use phiscope::session::{Action, Arrangement, FindingsIndex, LoadEvent, SidePanel, StageContent};
use phiscope::time::{ChartTime, Span};
use serde_json::json;

use super::driver::{Driver, load, two_lines};
use crate::common::*;

fn difference(from: f64, to: f64, best_time: f64) -> Finding {
    Finding {
        best_time: Some(best_time),
        ..Finding::new(Rule::PhiraDiffers, Message::quoting(from))
            .on_line(0)
            .during(from, to)
    }
}

/// The warning comes first, as in any report, although it is the latest.
fn with_differences() -> Driver {
    let loaded = load(&two_lines(), &[]);
    let findings = vec![
        Finding {
            note: Some(1),
            ..difference(7.0, 8.5, 8.0).as_warning()
        },
        Finding::new(Rule::PhiraDiffers, Message::quoting("a font")).on_line(1),
        difference(1.0, 4.0, 2.0),
        difference(3.0, 5.0, 4.5),
    ];
    let mut driver = Driver::paused(&loaded);
    driver.receive(LoadEvent::Checked {
        package: loaded.package,
        findings: Arc::new(FindingsIndex::new(CheckReport {
            findings,
            ..CheckReport::default()
        })),
    });
    driver
}

fn span(from: f64, to: f64) -> Span<ChartTime> {
    Span::new(ChartTime(from), ChartTime(to))
}

#[test]
fn the_band_joins_the_differences_that_have_a_span_and_tells_which_lie_at_a_time() {
    let driver = with_differences();
    let index = driver.session.findings.index.as_ref().unwrap();
    assert_eq!(index.phira_band, [span(1.0, 5.0), span(7.0, 8.5)]);
    let sentences_at = |time: f64| {
        let differences = index.differences_during(span(time - 0.1, time + 0.1));
        Vec::from_iter(
            differences
                .iter()
                .map(|finding| finding.sentence().to_string()),
        )
    };
    assert_eq!(sentences_at(3.5), ["1", "3"]);
    assert_eq!(sentences_at(6.95), ["7"]);
    assert!(sentences_at(6.0).is_empty());
}

#[test]
fn the_keys_visit_each_difference_at_its_best_time_and_show_both_stages() {
    let mut driver = with_differences();
    driver.expect(Action::StepFinding(Forward), 2.0);
    assert_eq!(driver.session.view.arrangement, Arrangement::BOTH);
    assert_eq!(driver.session.view.inspected, StageContent::Phira);
    driver.expect(Action::StepFinding(Forward), 4.5);
    driver.expect(Action::StepFinding(Forward), 8.0);
    for stage in driver.session.stages() {
        assert_eq!(
            stage.options.selection,
            Some(Selection {
                line: 0,
                note: Some(1)
            })
        );
    }
    driver.expect(Action::StepFinding(Back), 4.5);
}

#[test]
fn a_click_in_the_list_shows_both_only_for_a_difference_that_has_a_time() {
    let mut driver = with_differences();
    driver.act(Action::FlipRules);
    driver.expect(Action::ShowFinding(1), 0.0);
    assert_eq!(driver.session.view.arrangement, Arrangement::PHIRA);
    driver.expect(Action::ShowFinding(0), 8.0);
    assert_eq!(driver.session.view.arrangement, Arrangement::BOTH);
}

#[test]
fn a_refused_chart_plays_on_and_its_reasons_open_in_the_findings_past_any_filter() {
    let textured = line_with([tap(1.0)]).with(json!({"Texture": "missing.png"}));
    let mut driver = Driver::paused(&load(&rpe([textured]), &[]));
    driver.act(Action::FlipRules);
    assert_eq!(driver.session.stages().len(), 1);
    let refusals = driver.session.document.phira.clone().unwrap().refusals;
    assert!(refusals[0].sentence().to_string().contains("missing.png"));

    driver.act(Action::Review(ReviewAction::ToggleLevel(Level::Warning)));
    driver.expect(Action::ShowRefusals, 0.0);
    let findings = &driver.session.findings;
    let current = findings.current.unwrap();
    assert_eq!(driver.session.view.side_panel, Some(SidePanel::Findings));
    assert_eq!(findings.get(current).unwrap().rule, Rule::PhiraRefuses);
    assert!(findings.listed.contains(&current));
}

#[test]
fn what_differs_is_marked_only_on_two_stages_and_only_on_lines_that_are_drawn() {
    // Phira draws no note of a line that is attached to the HUD.
    let attached = line_with([tap(2.0)]).with(json!({"attachUI": "score"}));
    let mut driver = Driver::paused(&load(&rpe([line_with([tap(2.0)]), attached]), &[]));
    driver.go_to("1.5");
    let marked = |driver: &Driver| {
        let marks = driver.session.marks();
        Vec::from_iter(
            marks
                .on(StageContent::Rpe)
                .iter()
                .map(|mark| (mark.line, mark.note)),
        )
    };
    assert_eq!(marked(&driver), []);
    driver.act(Action::ToggleBoth);
    assert_eq!(marked(&driver), [(1, Some(0))]);
    driver.act(Action::ToggleSolo(0));
    assert_eq!(marked(&driver), []);
}
