//! Block areas in all three spellings: where they are, how they are drawn, and what they block.

use fastrand::Rng;
use glam::{DVec2, Vec2};
use phiscope::chart::{Chart, Rectangle};
use phiscope::report::Rule;
use phiscope::scene::{PoseCache, for_each_area};
use serde_json::{Value, json};

use crate::common::exercise::exercise;
use crate::common::media::png;
use crate::common::*;
use crate::next_fields::spoil;
use crate::pictures::{assert_color, draw, with_effects};

fn point(x: f64, y: f64) -> Value {
    json!({"x": x, "y": y})
}

fn active(from: f64, to: f64) -> Value {
    json!({"startTime": beat(from), "endTime": beat(to)})
}

/// It exists and is active for the first 10 seconds.
fn area([left, bottom, right, top]: [f64; 4]) -> Value {
    json!({
        "bottomLeft": point(left, bottom), "topRight": point(right, top),
        "appearTime": beat(0.0), "disappearTime": beat(10.0), "activeIntervals": [active(0.0, 10.0)],
    })
}

fn inverted(corners: [f64; 4]) -> Value {
    area(corners).with(json!({"isInvert": true}))
}

fn with_areas(notes: impl IntoIterator<Item = Value>, areas: Value) -> Value {
    rpe([line_with(notes)]).with(json!({"blockAreaList": areas}))
}

fn official(area: Value) -> Value {
    let whole = json!({
        "bottomLeftPercentage": point(0.5, 0.5), "topRightPercentage": point(0.7, 0.7),
        "appearTime": 0, "enableTime": 1, "disableTime": 9, "disappearTime": 10,
    });
    json!({"formatVersion": 3, "judgeLineList": [{"bpm": 99}], "blockAreaList": [whole.with(area)]})
}

/// The state and the rectangle of the only area. A marker's picture is 100 by 50.
fn only_area(chart: &Chart, time: f64, y_scale: f64) -> Option<(&'static str, Rectangle)> {
    let mut found = None;
    let poses = &mut PoseCache::new(chart, y_scale);
    for_each_area(
        chart,
        time,
        poses,
        |_| Some(Vec2::new(100.0, 50.0)),
        |area| {
            found = Some((area.state.name(), area.rectangle));
        },
    );
    found
}

fn state_at(chart: &Chart, time: f64) -> &'static str {
    only_area(chart, time, 1.0).map_or("absent", |(state, _)| state)
}

fn assert_centre(chart: &Chart, time: f64, y_scale: f64, expected: [f64; 2]) {
    let centre = only_area(chart, time, y_scale).unwrap().1.centre;
    assert!(centre.distance(DVec2::from(expected)) < 1e-2, "{centre}");
}

#[test]
fn an_area_is_ready_before_each_interval_and_even_before_one_of_no_length() {
    let intervals = json!([
        active(7.0, 99.0).with(json!({"readyFlash": false})),
        active(2.0, 3.0),
        active(5.0, 5.0).with(json!({"readyFlash": 1})),
    ]);
    let timed = area([0.0, 0.0, 9.0, 9.0]).with(json!({"activeIntervals": intervals}));
    let chart = read(&with_areas([], json!([timed])));
    for (time, state) in [
        (-0.1, "absent"),
        (1.4, "disabled"),
        (1.5, "ready"),
        (2.0, "active"),
        (3.0, "disabled"),
        (4.1, "ready"),
        (5.0, "disabled"),
        (6.9, "disabled"),
        (9.9, "active"),
        (10.0, "absent"),
    ] {
        assert_eq!(state_at(&chart, time), state, "{time}");
    }
}

#[test]
fn the_centre_remembers_each_anchor_and_no_track_reaches_back() {
    let about = |event: Value, x: f64| event.with(json!({"anchor": point(x, 0.0)}));
    let moved = area([150.0, 10.0, 50.0, -10.0]).with(json!({
        "scaleXEvents": [about(event(1.0, 2.0, 2, 4), 0.0)],
        "rotateEvents": [about(event(3.0, 4.0, 0, 90), 0.0), about(event(5.0, 6.0, 90, 180), 100.0)],
        "moveYEvents": [event(7.0, 8.0, 30, 50)],
    }));
    let chart = read(&with_areas([], json!([moved])));
    for (time, centre) in [
        (0.5, [100.0, 0.0]),
        (1.0, [100.0, 0.0]),
        (2.5, [200.0, 0.0]),
        (4.5, [0.0, -200.0]),
        (6.5, [-100.0, 100.0]),
        (9.0, [-100.0, 150.0]),
    ] {
        assert_centre(&chart, time, 1.0, centre);
    }
    assert_eq!(
        only_area(&chart, 2.5, 1.0).unwrap().1.size,
        DVec2::new(400.0, 20.0)
    );
    assert_centre(&chart, 4.5, 0.5, [0.0, -100.0]);
}

#[test]
fn the_games_keys_ease_to_the_next_and_turn_after_stretching() {
    for (easing, share) in [
        (0, 0.25),
        (1, 0.0625),
        (5, 0.578125),
        (12, 0.015625),
        (13, 0.0),
        (14, 1.0),
    ] {
        let key = |time: u32, x: f64| json!({"time": time, "endPosition": point(x, 0.5), "easeTypeX": easing});
        let chart = read(&official(json!({"moveEvents": [key(6, 1.0), key(2, 0.5)]})));
        assert_centre(&chart, 1.0, 1.0, [135.0, 90.0]);
        assert_centre(&chart, 3.0, 1.0, [675.0 * share, 0.0]);
        assert_centre(&chart, 8.0, 1.0, [675.0, 0.0]);
    }
    let key = |time: u32, rotation: u32| json!({"time": time, "rotation": rotation, "anchor": point(0.5, 0.6), "easeType": 3});
    let chart = read(&official(json!({"rotateEvents": [key(0, 0), key(2, 90)]})));
    assert_centre(&chart, 3.0, 1.0, [0.0, 225.0]);
    assert_centre(&chart, 3.0, 0.5, [0.0, 180.0]);
    assert_eq!(
        [0.4, 0.6, 1.0, 9.0].map(|time| state_at(&chart, time)),
        ["disabled", "ready", "active", "disabled"]
    );
}

fn marker(layer: Value) -> Value {
    line(layer, []).with(json!({"Texture": "ISSUBTRACT0.png", "anchor": [0, 0.5], "extended": {"scaleXEvents": steady(2)}}))
}

#[test]
fn a_marker_goes_by_its_speed_events_or_else_by_its_alpha() {
    let codes = [1, 2, 7, 3, 4].into_iter().zip(1..);
    let speeds = Vec::from_iter(codes.map(|(code, second)| event(second.into(), 9.0, code, 0)));
    let coded = rpe([marker(
        json!({"speedEvents": speeds, "alphaEvents": steady(0)}),
    )]);
    let chart = read(&coded);
    assert_eq!(
        [0.5, 1.2, 1.7, 2.0, 3.5, 4.0, 5.0].map(|time| state_at(&chart, time)),
        [
            "absent", "disabled", "ready", "active", "active", "disabled", "absent"
        ]
    );
    assert_centre(&chart, 2.0, 1.0, [100.0, 0.0]);
    assert_eq!(state_at(&read_in_phira(&coded, ""), 2.0), "absent");
    let fading = json!({"speedEvents": steady(10), "alphaEvents": [event(0.0, 2.0, 0, 256)]});
    let chart = read(&rpe([marker(fading)]));
    assert_eq!(
        [0.0, 1.0, 1.1].map(|time| state_at(&chart, time)),
        ["absent", "disabled", "active"]
    );
}

#[test]
fn masks_join_flip_and_replace_each_other_without_adding_up() {
    let disabled = |corners| area(corners).with(json!({"activeIntervals": []}));
    let chart = with_areas(
        [],
        json!([
            area([-600.0, 100.0, -200.0, 300.0]),
            area([-400.0, 100.0, 0.0, 300.0]),
            inverted([-100.0, 100.0, 200.0, 300.0]),
            inverted([100.0, 100.0, 300.0, 300.0]),
            disabled([-600.0, -300.0, -500.0, 200.0]),
        ]),
    );
    let empty = *draw(&package(&with_areas([], json!([])), &[]), 1.0).get_pixel(270, 100);
    let over = |color: [f64; 3], alpha: f64| -> [u8; 3] {
        std::array::from_fn(|channel| {
            (color[channel] * alpha + f64::from(empty[channel]) * (1.0 - alpha)) as u8
        })
    };
    let red = over([182.0, 60.0, 60.0], 0.667);
    let clear = over([0.0; 3], 0.0);
    let idle_effect = json!({"shader": "grayscale", "vars": {"factor": 0}, "global": true});
    for package in [
        package(&chart, &[]),
        with_effects(&chart, [idle_effect], &[]),
    ] {
        let picture = draw(&package, 1.0);
        for (x, color) in [
            (-550.0, red),
            (-400.0, red),
            (-300.0, red),
            (-50.0, clear),
            (50.0, red),
            (150.0, clear),
            (250.0, red),
        ] {
            assert_color(&picture, (x, 150.0), color);
        }
        assert_color(&picture, (-550.0, -200.0), over([127.0, 35.0, 35.0], 0.4));
    }
}

#[test]
fn a_marker_is_drawn_as_an_area_of_its_colour_and_is_listed_by_state() {
    let green = json!({"extended": {"colorEvents": steady(json!([0, 255, 0]))}});
    let chart = rpe([marker(json!({"speedEvents": steady(2)})).with(green)]);
    let blue = png(100, 50, |_, _| [0, 0, 255, 255]);
    let picture = draw(&package(&chart, &[("ISSUBTRACT0.png", &blue)]), 0.5);
    let [red, green, blue_part, _] = picture.get_pixel(290, 180).0;
    assert!(
        red < 20 && (115..140).contains(&green) && blue_part < 20,
        "{red} {green} {blue_part}"
    );

    let folder = folder_of(&[
        ("a.json", chart.to_string().as_bytes()),
        ("ISSUBTRACT0.png", &blue),
    ]);
    assert_eq!(
        run(folder.path(), "state a.json --at 0.5").json()[0]["areas"],
        json!([{"line": 0, "state": "active", "invert": false, "x": 50.0, "y": 0.0, "width": 100.0,
            "height": 50.0, "rotation": 0.0, "mix": 1.0}])
    );
}

#[test]
fn a_note_is_blocked_only_if_its_whole_perpendicular_is_under_active_areas() {
    let is_blocked = |areas: Value| {
        let layers = json!({"noiseAreaLayers": [{"id": "a"}, {"id": "b"}]});
        let chart = with_areas([tap_at(2.0, 100.0)], areas).with(layers);
        findings(&chart, &[])
            .iter()
            .any(|finding| finding.rule == Rule::NoteBlocked)
    };
    let upper = area([50.0, 0.0, 150.0, 450.0]);
    let lower = area([50.0, -450.0, 150.0, 0.0]);
    let hole = inverted([90.0, 300.0, 110.0, 340.0]);
    assert!(is_blocked(json!([upper, lower])));
    assert!(is_blocked(json!([upper, lower, hole, hole])));
    assert!(is_blocked(json!([
        upper,
        lower,
        hole.clone().with(json!({"layerId": "b"}))
    ])));
    assert!(is_blocked(json!([inverted([
        -999.0, -999.0, 999.0, 999.0
    ])])));
    assert!(!is_blocked(json!([upper, lower, hole])));
    assert!(!is_blocked(json!([
        upper,
        area([50.0, -440.0, 150.0, 0.0])
    ])));
    assert!(!is_blocked(json!([area([101.0, -999.0, 999.0, 999.0])])));
    assert!(!is_blocked(json!([
        upper,
        lower
            .clone()
            .with(json!({"activeIntervals": [active(2.1, 9.0)]}))
    ])));
}

#[test]
fn a_broken_area_spares_the_others_and_phira_plays_none() {
    let eased = json!({"rotateEvents": [event(0.0, 1.0, 0, 9).with(json!({"customEasing": {"curve": 1}}))]});
    let chart = with_areas(
        [],
        json!([{"topRight": 3}, null, area([0.0, 0.0, 9.0, 9.0]).with(eased)]),
    );
    assert_eq!(read(&chart).areas.all()[0].index, 2);
    assert!(!read_in_phira(&chart, "").has_areas());
    let found = findings(&chart, &[]);
    let paths = |rule| {
        Vec::from_iter(
            found
                .iter()
                .filter(|it| it.rule == rule)
                .filter_map(|it| it.path.as_deref()),
        )
    };
    assert_eq!(
        paths(Rule::BadValue),
        [
            "blockAreaList[0]",
            "blockAreaList[2].rotateEvents[0].customEasing"
        ]
    );
    assert_eq!(paths(Rule::PhiraDiffers), ["blockAreaList"]);
    assert!(paths(Rule::Unsupported).is_empty());
}

#[test]
fn spoiled_areas_never_panic_or_refuse_the_chart() {
    let example: Value =
        serde_json::from_slice(&std::fs::read(example("block-areas.json")).unwrap()).unwrap();
    let key = json!({"time": 1, "scale": point(2.0, 0.0), "rotation": 9, "anchor": point(0.0, 1.0), "easeTypeX": 12});
    let keys = json!([
        key,
        key.clone()
            .with(json!({"time": 3, "scale": point(1e-30, 1e15)})),
        key
    ]);
    let of_game = official(json!({"scaleEvents": keys, "rotateEvents": keys, "moveEvents": keys}));
    let mut random = Rng::with_seed(5);
    for _ in 0..60 {
        let mut areas = json!([example["blockAreaList"][2], of_game["blockAreaList"][0]]);
        spoil(&mut areas, 25, &mut random);
        exercise(&[(
            "chart.json",
            with_areas([tap(3.5)], areas).to_string().as_bytes(),
        )])
        .unwrap();
    }
}
