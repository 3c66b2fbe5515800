use std::f64::consts::PI;

use phiscope::chart::{Curve, Easing, sum};
use serde_json::{Value, json};

use crate::common::*;

fn bounce(x: f64) -> f64 {
    let scaled = x * 2.75;
    if scaled < 1.0 {
        scaled * scaled
    } else if scaled < 2.0 {
        (scaled - 1.5).powi(2) + 0.75
    } else if scaled < 2.5 {
        (scaled - 2.25).powi(2) + 0.9375
    } else {
        (scaled - 2.625).powi(2) + 0.984375
    }
}

/// Each curve written out on its own, which the library does not do.
fn formula(number: u8, x: f64) -> f64 {
    let halves = |first: f64, second: f64| if x < 0.5 { first } else { second };
    let out_power = |exponent| 1.0 - (1.0 - x).powi(exponent);
    let in_out_power = |exponent: i32| {
        halves(
            2f64.powi(exponent - 1) * x.powi(exponent),
            1.0 - (2.0 - 2.0 * x).powi(exponent) / 2.0,
        )
    };
    let back = 1.70158;
    let in_out_back = 1.70158 * 1.525;
    let wave = ((20.0 * x - 11.125) * 2.0 * PI / 4.5).sin();
    match number {
        1 => x,
        2 => (x * PI / 2.0).sin(),
        3 => 1.0 - (x * PI / 2.0).cos(),
        4 => out_power(2),
        5 => x.powi(2),
        6 => (1.0 - (PI * x).cos()) / 2.0,
        7 => in_out_power(2),
        8 => out_power(3),
        9 => x.powi(3),
        10 => out_power(4),
        11 => x.powi(4),
        12 => in_out_power(3),
        13 => in_out_power(4),
        14 => out_power(5),
        15 => x.powi(5),
        16 => 1.0 - (-10.0 * x).exp2(),
        17 => (10.0 * x - 10.0).exp2(),
        18 => (1.0 - (x - 1.0).powi(2)).sqrt(),
        19 => 1.0 - (1.0 - x * x).sqrt(),
        20 => 1.0 + (back + 1.0) * (x - 1.0).powi(3) + back * (x - 1.0).powi(2),
        21 => (back + 1.0) * x.powi(3) - back * x * x,
        22 => {
            halves(
                1.0 - (1.0 - 4.0 * x * x).sqrt(),
                (1.0 - (2.0 - 2.0 * x).powi(2)).sqrt() + 1.0,
            ) / 2.0
        }
        23 => {
            let in_back = |x: f64| x * x * ((in_out_back + 1.0) * x - in_out_back);
            let late = 2.0 * x - 2.0;
            let second = late * late * ((in_out_back + 1.0) * late + in_out_back) + 2.0;
            halves(in_back(2.0 * x), second) / 2.0
        }
        24 => (-10.0 * x).exp2() * ((10.0 * x - 0.75) * 2.0 * PI / 3.0).sin() + 1.0,
        25 => -(10.0 * x - 10.0).exp2() * ((10.0 * x - 10.75) * 2.0 * PI / 3.0).sin(),
        26 => bounce(x),
        27 => 1.0 - bounce(1.0 - x),
        28 => halves(1.0 - bounce(1.0 - 2.0 * x), 1.0 + bounce(2.0 * x - 1.0)) / 2.0,
        _ => halves(
            -(20.0 * x - 10.0).exp2() * wave / 2.0,
            (10.0 - 20.0 * x).exp2() * wave / 2.0 + 1.0,
        ),
    }
}

/// The progress of an event with those fields.
fn progress(fields: Value, elapsed: f64) -> f64 {
    let chart = read(&rpe([line(
        json!({"moveXEvents": [event(0.0, 1.0, 0, 1).with(fields)]}),
        [],
    )]));
    sum(&chart.lines[0].x, elapsed)
}

#[test]
fn all_29_curves_follow_their_formulas() {
    for number in 1..=29 {
        for x in (1..40).map(|step| f64::from(step) / 40.0) {
            assert_near(
                progress(json!({"easingType": number}), x),
                formula(number, x),
                1e-9,
            );
        }
        let curve = Curve::numbered(number.into());
        assert_eq!(
            (curve.value(0.0), curve.value(1.0)),
            (0.0, 1.0),
            "{}",
            curve.name()
        );
    }
}

#[test]
fn the_type_is_clamped_and_is_linear_unless_whole() {
    for (written, meant) in [
        (json!(0), 1),
        (json!(-669), 1),
        (json!(99), 29),
        (json!(2.5), 1),
        (json!("soft"), 1),
        (json!(2.0), 2),
        (json!("2"), 2),
    ] {
        assert_near(
            progress(json!({"easingType": written}), 0.3),
            formula(meant, 0.3),
            1e-9,
        );
    }
}

#[test]
fn bounds_take_a_slice_of_the_curve() {
    // In Quad from 0.5 to 1: (0.75² - 0.25) / 0.75.
    assert_close(
        progress(
            json!({"easingType": 5, "easingLeft": 0.5, "easingRight": 1}),
            0.5,
        ),
        0.3125 / 0.75,
    );
    assert_close(
        progress(
            json!({"easingType": 5, "easingLeft": -3, "easingRight": 7}),
            0.5,
        ),
        0.25,
    );
    assert_close(
        progress(
            json!({"easingType": 5, "easingLeft": 0.4, "easingRight": 0.4}),
            0.3,
        ),
        0.3,
    );
}

#[test]
fn a_bezier_replaces_the_type_and_bounds() {
    // At t = 0.5, cubic-bezier(0.25, 0.1, 0.25, 1) is at (0.3125, 0.5375).
    let fields =
        json!({"easingType": 9, "easingLeft": 0.5, "bezierPoints": [0.25, 0.1, 0.25, 1.0]});
    assert_close(
        progress(fields.clone().with(json!({"bezier": 1})), 0.3125),
        0.5375,
    );
    assert_close(
        progress(fields.with(json!({"bezier": 0, "easingLeft": 0})), 0.5),
        0.125,
    );
    assert_close(progress(json!({"bezier": 1}), 0.3), 0.3);
}

#[test]
fn an_easing_is_monotonic_between_its_turning_points() {
    let mut easings = vec![
        Easing::bezier([0.3, -1.0, 0.6, 2.0]),
        Easing::bezier([0.1, 2.0, 0.9, -1.0]),
        Easing::bezier([0.5, 1.0, 0.5, 4.0 / 3.0]),
    ];
    for number in 1..=Curve::COUNT {
        let curve = Curve::numbered(number.into());
        easings.push(Easing::Whole(curve));
        easings.push(Easing::between(curve, 0.9, 0.15));
    }
    for easing in easings {
        let mut breakpoints = vec![1e-9, 1.0 - 1e-9];
        easing.for_each_turning_point(|elapsed| breakpoints.push(elapsed));
        breakpoints.sort_by(f64::total_cmp);
        for piece in breakpoints.windows(2) {
            let values: Vec<f64> = (0..=50)
                .map(|step| easing.at(piece[0] + (piece[1] - piece[0]) * f64::from(step) / 50.0))
                .collect();
            assert!(
                values.is_sorted_by(|a, b| *a <= b + 1e-9)
                    || values.is_sorted_by(|a, b| *a >= b - 1e-9),
                "{easing:?} on {piece:?}"
            );
        }
    }
}
