use std::f64::consts::PI;

use phiscope::chart::{Curve, Easing, sum};
use serde_json::{Value, json};

use crate::common::*;

/// Each curve written out on its own, which the library does not do.
fn formula(number: u8, x: f64) -> f64 {
    let bounce = |x: f64| match x * 2.75 {
        y if y < 1.0 => y * y,
        y if y < 2.0 => (y - 1.5).powi(2) + 0.75,
        y if y < 2.5 => (y - 2.25).powi(2) + 0.9375,
        y => (y - 2.625).powi(2) + 0.984375,
    };
    let halves = |first: f64, second: f64| if x < 0.5 { first } else { second };
    let in_out_power = |n: i32| {
        halves(
            2f64.powi(n - 1) * x.powi(n),
            1.0 - (2.0 - 2.0 * x).powi(n) / 2.0,
        )
    };
    let (c1, c2, wave) = (
        1.70158,
        1.70158 * 1.525,
        ((20.0 * x - 11.125) * 2.0 * PI / 4.5).sin(),
    );
    match number {
        1 => x,
        2 => (x * PI / 2.0).sin(),
        3 => 1.0 - (x * PI / 2.0).cos(),
        4 | 8 | 10 | 14 => {
            1.0 - (1.0 - x).powi([2, 3, 4, 5][[4, 8, 10, 14].binary_search(&number).unwrap()])
        }
        5 | 9 | 11 | 15 => x.powi([2, 3, 4, 5][[5, 9, 11, 15].binary_search(&number).unwrap()]),
        6 => (1.0 - (PI * x).cos()) / 2.0,
        7 => in_out_power(2),
        12 => in_out_power(3),
        13 => in_out_power(4),
        16 => 1.0 - (-10.0 * x).exp2(),
        17 => (10.0 * x - 10.0).exp2(),
        18 => (1.0 - (x - 1.0).powi(2)).sqrt(),
        19 => 1.0 - (1.0 - x * x).sqrt(),
        20 => 1.0 + (c1 + 1.0) * (x - 1.0).powi(3) + c1 * (x - 1.0).powi(2),
        21 => (c1 + 1.0) * x.powi(3) - c1 * x * x,
        22 => {
            halves(
                1.0 - (1.0 - 4.0 * x * x).sqrt(),
                (1.0 - (2.0 - 2.0 * x).powi(2)).sqrt() + 1.0,
            ) / 2.0
        }
        23 => {
            halves(
                4.0 * x * x * ((c2 + 1.0) * 2.0 * x - c2),
                (2.0 * x - 2.0).powi(2) * ((c2 + 1.0) * (2.0 * x - 2.0) + c2) + 2.0,
            ) / 2.0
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
fn progress(fields: Value, u: f64) -> f64 {
    let chart = read(&rpe([line(
        json!({"moveXEvents": [event(0.0, 1.0, 0, 1).with(fields)]}),
        [],
    )]));
    sum(&chart.lines[0].x, u)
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
fn an_easing_is_monotonic_between_its_turns() {
    let curves = (1..=29).map(|number| Curve::numbered(number.into()));
    let easings =
        curves.flat_map(|curve| [Easing::Whole(curve), Easing::between(curve, 0.9, 0.15)]);
    for easing in easings.chain(
        [
            [0.3, -1.0, 0.6, 2.0],
            [0.1, 2.0, 0.9, -1.0],
            [0.5, 1.0, 0.5, 4.0 / 3.0],
        ]
        .map(Easing::bezier),
    ) {
        let mut cuts = vec![1e-9, 1.0 - 1e-9];
        easing.for_each_turning_point(|elapsed| cuts.push(elapsed));
        cuts.sort_by(f64::total_cmp);
        for piece in cuts.windows(2) {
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
