use phiscope::chart::{Chart, sum};
use phiscope::scene::{Pose, PoseCache};
use serde_json::{Value, json};

use crate::common::*;

fn x_of(layers: Value) -> impl Fn(f64) -> f64 {
    let chart = read(&rpe([json!({"eventLayers": layers})]));
    move |time| sum(&chart.lines[0].x, time)
}

fn pose(chart: &Chart, line: usize) -> Pose {
    PoseCache::new(chart, 1.0).pose(chart, line, 0.5)
}

#[test]
fn the_five_kinds_interpolate_and_sum_over_layers() {
    let ramps = |to: i32| {
        ["moveX", "moveY", "rotate", "alpha", "speed"]
            .iter()
            .map(|kind| (format!("{kind}Events"), json!([event(0.0, 2.0, 0, to)])))
            .collect::<Value>()
    };
    let chart = read(&rpe([
        json!({"eventLayers": [ramps(100), null, ramps(-20)]}),
    ]));
    let line = &chart.lines[0];
    let pose = pose(&chart, 0);
    for value in [
        pose.position.x,
        pose.position.y,
        pose.rotation,
        line.alpha_at(0.5),
        line.speed_at(0.5),
    ] {
        assert_close(value, 20.0);
    }
}

#[test]
fn an_omitted_null_or_empty_list_gives_zero() {
    let chart = read(&rpe([
        json!({}),
        Value::Null,
        json!({"eventLayers": null}),
        json!({"eventLayers": [{"moveXEvents": [], "alphaEvents": null}]}),
    ]));
    assert_eq!(chart.lines.len(), 4);
    for (index, line) in chart.lines.iter().enumerate() {
        assert_eq!(
            (pose(&chart, index), line.alpha_at(0.5), line.floor(9.0)),
            (Pose::default(), 0.0, 0.0)
        );
    }
}

#[test]
fn the_end_value_holds_through_gaps_and_for_ever() {
    let x = x_of(json!([{"moveXEvents": [event(5.0, 6.0, 50, 60), event(0.0, 1.0, 0, 10)]}]));
    assert_eq!([x(3.0), x(5.5), x(1e6)], [10.0, 55.0, 60.0]);
}

#[test]
fn only_layer_0_and_early_tracks_reach_back() {
    let late = json!({"moveXEvents": [event(2.0, 3.0, 7, 9)]});
    assert_eq!(x_of(json!([late]))(1.0), 7.0);
    assert_eq!(x_of(json!([null, late]))(1.0), 0.0);
    assert_eq!(
        x_of(json!([null, {"moveXEvents": [event(0.0, 3.0, 7, 9)]}]))(-1.0),
        7.0
    );
}

#[test]
fn the_later_start_wins_and_no_length_gives_the_end() {
    let events = [
        event(0.0, 10.0, 0, 100),
        event(2.0, 3.0, 1, 2),
        event(6.0, 6.0, 3, 4),
        event(8.0, 7.0, 5, 6),
        event(9.0, 10.0, 0, 0),
        event(9.0, 10.0, 8, 8),
    ];
    let x = x_of(json!([{"moveXEvents": events}]));
    assert_eq!(
        [x(1.0), x(2.0), x(5.0), x(6.0), x(8.0), x(9.5)],
        [10.0, 1.0, 2.0, 4.0, 6.0, 8.0]
    );
}

#[test]
fn tempo_changes_bpmfactor_and_offset_give_seconds() {
    let tempos =
        json!([{"bpm": 240, "startTime": [4, 0, 1]}, {"bpm": 120, "startTime": [2, 0, 0]}]);
    let ramp = line(
        json!({"moveXEvents": [event(0.0, 8.0, 0, 300)]}),
        [tap(0.0).with(json!({"startTime": [5, 1, 2]}))],
    );
    let chart = read(
        &rpe([ramp.clone(), ramp.with(json!({"bpmfactor": 2}))])
            .with(json!({"BPMList": tempos, "META": {"offset": 250}})),
    );
    assert_eq!(
        [
            chart.lines[0].notes()[0].start,
            chart.lines[1].notes()[0].start,
            chart.offset.seconds()
        ],
        [2.375, 4.75, 0.25]
    );
    // The event lasts 3 s. Progress is in seconds, so at beat 4 it is two thirds done.
    assert_close(sum(&chart.lines[0].x, 2.0), 200.0);
    assert_eq!(
        [chart.tempo.beat(2.375), chart.tempo.seconds(-2.0)],
        [5.5, -1.0]
    );
}

#[test]
fn a_child_turns_about_its_father_and_by_version_with_it() {
    let child = line(
        json!({"moveXEvents": steady(100), "rotateEvents": steady(10)}),
        [],
    )
    .with(json!({"father": 1}));
    let father = line(
        json!({"moveYEvents": steady(50), "rotateEvents": steady(90), "alphaEvents": steady(-1)}),
        [],
    );
    for (version, flag, rotation) in [
        (162, Value::Null, 10.0),
        (163, Value::Null, 100.0),
        (150, json!(true), 100.0),
        (170, json!(false), 10.0),
    ] {
        let chart = read(&rpe_of_version(
            version,
            [
                child.clone().with(json!({"rotateWithFather": flag})),
                father.clone(),
            ],
        ));
        // A quarter turn clockwise takes +x to -y.
        assert!(
            pose(&chart, 0)
                .position
                .abs_diff_eq(glam::DVec2::new(0.0, -50.0), 1e-9)
        );
        assert_eq!(
            (pose(&chart, 0).rotation, chart.lines[0].alpha_at(0.5)),
            (rotation, 255.0)
        );
    }
}

#[test]
fn a_father_that_is_missing_or_in_a_loop_is_ignored() {
    let chart = read(&rpe(
        [1, 0, 0, 9, -4, 5, 3].map(|father| json!({"father": father}))
    ));
    assert_eq!(
        chart
            .lines
            .iter()
            .map(|line| line.father)
            .collect::<Vec<_>>(),
        [None, None, None, None, None, None, Some(3)]
    );
}

#[test]
fn scale_reaches_back_and_colour_does_not() {
    let extended = json!({
        "scaleXEvents": [event(2.0, 4.0, 3, 5)],
        "colorEvents": [eased(2.0, 4.0, [0, 0, 0], [255, 100, 0], 20)],
    });
    let chart = read(&rpe([json!({"extended": extended})]));
    let look = &chart.lines[0].look;
    assert_eq!(
        (
            look.scale(1.0).to_array(),
            look.scale(3.0).x,
            look.color(1.0)
        ),
        ([3.0, 1.0], 4.0, [241.0, 216.0, 148.0])
    );
    // Out Back is at 1.0877 halfway, and each channel is clamped.
    assert_eq!(look.color(3.0)[0], 255.0);
    assert_near(look.color(3.0)[1], 108.77, 0.01);
}

#[test]
fn a_text_counts_is_typed_or_stays_as_it_is() {
    let cases = [
        ("0%P%", "-9.0%P%", 1.5, "-4"),
        ("%P%0", "%P%0.5", 1.5, "0.250"),
        ("判", "判定线ab", 1.6, "判定线"),
        ("abcd", "", 1.3, "ab"),
        ("one%P%", "two", 1.9, "one"),
        ("one", "two", 2.0, "two"),
        ("one", "two", 0.5, ""),
    ];
    for (from, to, time, expected) in cases {
        let chart = read(&rpe([
            json!({"extended": {"textEvents": [event(1.0, 2.0, from, to)]}}),
        ]));
        assert_eq!(
            chart.lines[0].look.text.text(time, &mut String::new()),
            expected
        );
    }
}
