use phiscope::chart::Line;
use serde_json::{Value, json};

use crate::common::*;

/// A line whose speed rises from 2 to 6 over two seconds.
fn ramp(version: u32, fields: Value) -> Line {
    let speeds = [event(0.0, 2.0, 2, 6).with(fields)];
    let line = line(json!({"speedEvents": speeds}), []);
    read(&rpe_of_version(version, [line])).lines.remove(0)
}

#[test]
fn the_floor_is_120_times_the_integral_from_time_0() {
    let line = ramp(150, json!({}));
    assert_eq!(
        [
            line.floor(-1.0),
            line.floor(0.0),
            line.floor(1.0),
            line.floor(3.0)
        ],
        [-240.0, 0.0, 360.0, 1680.0]
    );
}

#[test]
fn before_162_easings_are_ignored() {
    assert_eq!(ramp(161, json!({"easingType": 9})).speed_at(1.0), 4.0);
}

#[test]
fn from_162_the_speed_has_the_shape_of_the_derivative() {
    // In Cubic's derivative is 3u², so the speed is 2 + 4u². Its integral over
    // 2 s is 2 × (2 + 4/3).
    let line = ramp(162, json!({"easingType": 9}));
    assert_close(line.speed_at(1.0), 3.0);
    assert_near(line.floor(2.0), 800.0, 0.01);
    // In Quad moves the floor as a linear speed does, and so does a curve whose two ends are
    // equally steep.
    for easing in [1, 5, 6] {
        assert_near(
            ramp(169, json!({"easingType": easing})).floor(1.0),
            360.0,
            0.01,
        );
    }
}

#[test]
fn from_170_the_speed_itself_is_eased() {
    // The speed is 2 + 4u³, whose integral over 2 s is 2 × (2 + 1).
    let line = ramp(170, json!({"easingType": 9}));
    assert_close(line.speed_at(1.0), 2.5);
    assert_close(line.floor(2.0), 720.0);
}

#[test]
fn speed_events_never_use_a_bezier() {
    assert_eq!(
        ramp(170, json!({"bezier": 1, "bezierPoints": [0.9, 0, 1, 0.1]})).speed_at(1.0),
        4.0
    );
}

#[test]
fn a_huge_floor_keeps_notes_exact() {
    let speeds = json!([
        event(-1e6, 0.0, 1e7, 1e7),
        event(0.0, 1.0, 1e7, 1e7),
        event(1.0, 2.0, 1, 1)
    ]);
    let chart = read(&rpe([line(json!({"speedEvents": speeds}), [tap(3.0)])]));
    assert_near(place(&chart, 0, 2.999).local.y, 0.12, 1e-5);
}
