use std::sync::Arc;

use phiscope::package::{Loaded, Source, open_skin};
use phiscope::report::Language;
use phiscope::session::{
    Action, Aspects, Folds, Input, Lane, PanelLayout, PathKind, RecentChart, Request, SidePanel,
    StageContent, Start, TimelineAction,
};
use phiscope::time::MusicTime;
use serde_json::json;

use super::driver::{Driver, load, pictures_of, tour, two_lines};
use crate::common::*;

fn titled() -> Loaded {
    load(
        &two_lines().with(json!({"META": {"name": "Rain", "level": "IN 14"}})),
        &[],
    )
}

/// How [`titled`] was left at 7 s, at 2:1 in RPE and 4:1 in Phira.
fn as_left() -> RecentChart {
    RecentChart {
        path: std::path::absolute("songs/a.json").unwrap(),
        chart: None,
        title: Some("Rain · IN 14".to_owned()),
        position: MusicTime(7.0),
        aspects: Some(Aspects {
            rpe: Some(2.0),
            phira: Some(4.0),
        }),
    }
}

fn remembered(requests: Vec<Request>) -> Vec<RecentChart> {
    let mut charts = Vec::new();
    for request in requests {
        if let Request::RememberChart(chart) = request {
            charts.push(chart);
        }
    }
    charts
}

/// The position and both aspects with which the chart opens.
fn opened_with(start: Start, recent: RecentChart) -> [f64; 3] {
    let mut driver = Driver::empty(start);
    driver.input(Input::RecentCharts(vec![recent]));
    driver.open(&titled());
    let aspect = |content| driver.session.aspect(content);
    [
        driver.position(),
        aspect(StageContent::Rpe),
        aspect(StageContent::Phira),
    ]
}

#[test]
fn a_chart_is_remembered_as_it_is_left_and_opens_there_again() {
    let mut driver = Driver::empty(Start::default());
    let opened = remembered(driver.open(&titled()));
    assert_eq!(opened.len(), 1);
    assert_eq!(opened[0].title, as_left().title);
    driver.go_to("7");
    driver.act(Action::SetAspect(StageContent::Rpe, Some(2.0)));
    driver.act(Action::SetAspect(StageContent::Phira, Some(4.0)));
    assert_eq!(remembered(driver.open(&tour())), [as_left()]);
    assert_eq!(driver.position(), 0.0);

    driver.act(Action::SetAspect(StageContent::Rpe, Some(1.0)));
    assert_eq!(remembered(driver.open(&titled())), [as_left()]);
    assert_eq!(driver.position(), 7.0);
    assert!(driver.is_playing());
}

#[test]
fn each_flag_beats_its_own_remembered_value() {
    assert_eq!(opened_with(Start::default(), as_left()), [7.0, 2.0, 4.0]);
    let at = Start {
        at: Some("b3".parse().unwrap()),
        ..Start::default()
    };
    assert_eq!(opened_with(at, as_left()), [3.0, 2.0, 4.0]);
    let rpe = Start {
        names_rpe_aspect: true,
        ..Start::default()
    };
    assert_eq!(opened_with(rpe, as_left()), [7.0, 1.5, 4.0]);
    let phira = Start {
        names_phira_aspect: true,
        ..Start::default()
    };
    assert_eq!(opened_with(phira, as_left()), [7.0, 2.0, 16.0 / 9.0]);
}

#[test]
fn another_chart_of_the_package_starts_afresh_and_so_does_one_heard_to_its_end() {
    let other = RecentChart {
        chart: Some("hard.json".to_owned()),
        ..as_left()
    };
    assert_eq!(opened_with(Start::default(), other), [0.0, 1.5, 16.0 / 9.0]);

    let mut driver = Driver::paused_at(20.0);
    let position = |driver: &Driver| driver.session.as_recent_chart().unwrap().position;
    assert_eq!(position(&driver), MusicTime(20.0));
    driver.act(Action::Skip(5.0));
    assert_eq!(position(&driver), MusicTime::ZERO);
}

#[test]
fn the_panels_open_as_they_were_left_but_for_the_changes() {
    let panels = PanelLayout {
        side_panel: Some(SidePanel::Findings),
        side_width: 500.0,
        shows_legend: false,
        folds: Folds {
            timeline: true,
            lanes: [false, true, false],
        },
    };
    let mut driver = Driver::empty(Start {
        panels,
        ..Start::default()
    });
    driver.open(&titled());
    assert_eq!(driver.session.view.side_panel, Some(SidePanel::Findings));
    assert_eq!(driver.session.panel_layout(), panels);

    driver.act(Action::ResizeSidePanel(372.0));
    driver.act(Action::ToggleLegend);
    driver.act(Action::Timeline(TimelineAction::ToggleFold));
    driver.act(Action::Timeline(TimelineAction::ToggleLane(Lane::Notes)));
    driver.act(Action::TogglePanel(SidePanel::Changes));
    assert_eq!(driver.session.panel_layout(), PanelLayout::default());
}

#[test]
fn another_language_reopens_the_tour_and_leaves_a_chart_alone() {
    let chinese = Action::SetLanguage(Some(Language::Chinese));
    let mut driver = Driver::paused_at(2.0);
    let requests = driver.act(chinese.clone());
    assert!(matches!(
        requests[..],
        [Request::UseLanguage(Some(Language::Chinese))]
    ));
    assert_eq!(driver.session.language, Some(Language::Chinese));
    let requests = Driver::paused(&tour()).act(chinese);
    assert!(matches!(&requests[..], [_, Request::Open(source)] if *source == Source::default()));
}

#[test]
fn a_skin_is_remembered_once_it_is_chosen_and_read_but_not_for_being_started_with() {
    let folder = folder_of(&[]);
    for (name, bytes) in media::plain_skin() {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    let skin = Arc::new(open_skin(folder.path(), &Default::default()).unwrap());
    let skinned = titled().with_skin(Some(skin.clone()));
    let remembers = |requests: Vec<Request>| {
        let mut requests = requests.iter();
        requests.any(|request| matches!(request, Request::RememberSkin(path) if *path == skin.path))
    };
    assert!(!remembers(Driver::empty(Start::default()).open(&skinned)));

    let mut driver = Driver::paused(&titled());
    let requests = driver.act(Action::AskForSkin);
    assert!(matches!(
        requests[..],
        [Request::AskForPath {
            kind: PathKind::Skin,
            ..
        }]
    ));
    let requests = driver.input(Input::PathChosen(Some(skin.path.clone())));
    assert!(matches!(&requests[..], [Request::UseSkin(Some(path))] if *path == skin.path));
    assert!(remembers(driver.receive(pictures_of(&skinned))));
    assert!(!remembers(driver.receive(pictures_of(&skinned))));
}
