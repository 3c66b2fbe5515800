//! RPE Next's custom easings, trajectories, and effects inside the chart.

use fastrand::Rng;
use phiscope::chart::{Chart, Rules, sum};
use phiscope::report::{Finding, Rule};
use phiscope::scene::negative_spans;
use serde_json::{Value, json};

use crate::common::exercise::exercise;
use crate::common::*;

fn through(nodes: Value) -> Value {
    json!({"curve": {"version": 1, "nodes": nodes}})
}

/// It rises to 2 at the middle, and falls to 1.
fn tent() -> Value {
    through(json!([
        {"x": 0, "y": 0, "mode": "linear"}, {"x": 0.5, "y": 2, "mode": "linear"}, {"x": 1, "y": 1}
    ]))
}

/// An event from 2 s to 6 s.
fn custom(from: impl Into<Value>, to: impl Into<Value>, easing: Value) -> Value {
    event(2.0, 6.0, from, to).with(json!({"easingType": 5, "customEasing": easing}))
}

fn moving(event: Value) -> Value {
    rpe([line(json!({"moveXEvents": [event]}), [])])
}

/// It travels the path from 0 s to 4 s.
fn on_path(trajectory: Value) -> Value {
    event(0.0, 4.0, 7, 7).with(json!({"trajectory": trajectory}))
}

fn pose_at(chart: &Chart, time: f64) -> [f64; 3] {
    let line = &chart.lines[0];
    [&line.x, &line.y, &line.rotation].map(|layers| sum(layers, time))
}

fn assert_pose(chart: &Chart, time: f64, expected: [f64; 3]) {
    for (got, expected) in pose_at(chart, time).into_iter().zip(expected) {
        assert_near(got, expected, 0.01);
    }
}

fn of_rule(chart: &Value, rule: Rule) -> Vec<Finding> {
    let mut all = findings(chart, &[]);
    all.retain(|finding| finding.rule == rule);
    all
}

fn random_curve(random: &mut Rng) -> Value {
    let count = random.usize(2..7);
    let step = 1.0 / (count - 1) as f64;
    let mut nodes = Vec::new();
    for index in 0..count {
        let x = index as f64 / (count - 1) as f64;
        let is_end = index == 0 || index == count - 1;
        let y = if is_end { x } else { random.f64() * 4.0 - 2.0 };
        let mode = ["hold", "linear", "corner", "smooth", "auto"][random.usize(..5)];
        let mut handle = |side: f64| {
            json!([
                x + side * step * 0.99 * random.f64(),
                random.f64() * 4.0 - 2.0
            ])
        };
        nodes.push(json!({"x": x, "y": y, "mode": mode, "in": handle(-1.0), "out": handle(1.0)}));
    }
    through(nodes.into()).with(json!({"domain": [random.f64() * 0.4, 0.6 + random.f64() * 0.4]}))
}

/// The first bad value's message has those words, and its path ends so.
#[track_caller]
fn assert_bad_value(chart: &Value, words: &str, path_end: &str) {
    let found = &of_rule(chart, Rule::BadValue)[0];
    let message = found.message.to_string();
    assert!(message.contains(words), "{message}");
    assert!(found.path.as_ref().unwrap().ends_with(path_end));
}

#[test]
fn a_domain_is_not_rescaled_and_its_ends_hold_outside_the_event() {
    let cut = tent().with(json!({"domain": [0.25, 0.75], "sourceStart": 10, "sourceEnd": 110}));
    let chart = read(&moving(custom(0, 0, cut)));
    for (time, x) in [(0.0, 110.0), (3.0, 160.0), (4.0, 210.0), (9.0, 160.0)] {
        assert_near(pose_at(&chart, time)[0], x, 1e-4);
    }
}

#[test]
fn a_held_node_jumps_and_a_missing_handle_follows_its_neighbours() {
    let held = through(json!([{"x": 0, "y": 0, "mode": "hold"}, {"x": 1, "y": 1}]));
    let chart = read(&moving(custom(0, 100, held)));
    assert_eq!(
        [5.9, 6.0].map(|time| pose_at(&chart, time)[0]),
        [0.0, 100.0]
    );
    // The handles of the first piece are at heights of 1/3 and 5/6.
    let free = through(json!([{"x": 0, "y": 0}, {"x": 0.5, "y": 1}, {"x": 1, "y": 1}]));
    assert_close(pose_at(&read(&moving(custom(0, 160, free))), 3.0)[0], 90.0);
}

#[test]
fn colours_texts_and_shader_variables_follow_a_custom_easing() {
    let extended = json!({"extended": {
        "colorEvents": [custom(json!([0, 0, 0]), json!([100, 50, 0]), tent())],
        "textEvents": [custom("%P%0", "%P%10", tent())],
    }});
    let effect = json!({"shader": "chromatic", "vars": {"power": [custom(0, 3, tent())]}});
    let extra = json!({"effects": [effect]}).to_string();
    let package = package(
        &rpe([line_with([]).with(extended)]),
        &[("extra.json", extra.as_bytes())],
    );
    let look = &package.chart.lines[0].look;
    assert_eq!(look.color(4.0), [200.0, 100.0, 0.0]);
    assert_eq!(look.text.text(4.0, &mut String::new()), "20");
    assert_close(
        package.extra.effects[0].variables[0].track.value(4.0)[0],
        6.0,
    );
}

#[test]
fn the_floor_is_the_integral_of_any_curve_and_its_negative_stretches_are_found() {
    const STEP: f64 = 1.0 / 2048.0;
    let mut random = Rng::with_seed(18);
    let mut negative_count = 0;
    for version in [150, 165, 250].repeat(8) {
        let speeds = json!({"speedEvents": [custom(1, 5, random_curve(&mut random))]});
        let chart = read(&rpe_of_version(version, [line(speeds, [tap(8.0)])]));
        let line = &chart.lines[0];
        let spans = negative_spans(&chart);
        let mut floor = 0.0;
        for step in 0..(8.0 / STEP) as u32 {
            let time = (f64::from(step) + 0.5) * STEP;
            let speed = line.speed_at(time);
            floor += 120.0 * speed * STEP;
            assert_near(line.floor(time + STEP / 2.0), floor, 1.5);
            let lies_within = |margin: f64| {
                spans
                    .iter()
                    .any(|span| span.from - margin <= time && time <= span.to + margin)
            };
            if speed < -0.01 {
                negative_count += 1;
                assert!(lies_within(1e-4), "{time}");
            }
            assert!(speed < 0.01 || !lies_within(-1e-4), "{time}");
        }
    }
    assert!(negative_count > 1000);
}

#[test]
fn a_broken_curve_is_named_and_its_event_keeps_its_ordinary_easing() {
    let end = json!({"x": 1, "y": 1});
    for (easing, words) in [
        (through(json!([end])), "2 to 256 nodes"),
        (through(json!([{"x": 0, "y": 1}, end])), "from (0, 0)"),
        (through(json!([{"x": 0, "y": 0}, end, end])), "node 2 must"),
        (
            through(json!([{"x": 0, "y": 0, "out": [2, 0]}, end])),
            "handle of node 0",
        ),
        (tent().with(json!({"domain": [0.5, 0.5]})), "domain"),
        (json!("curve"), "invalid type"),
    ] {
        let chart = moving(custom(0, 100, easing));
        assert_close(pose_at(&read(&chart), 4.0)[0], 25.0);
        assert_bad_value(&chart, words, "moveXEvents[0].customEasing");
    }
}

#[test]
fn expressions_have_nexts_precedence_and_spellings() {
    for (expression, expected) in [
        ("-t^2", 0.25),
        ("2^3**2", 512.0),
        ("2*-3^2 - 8/4/2", 17.0),
        ("-7 % 4", -3.0),
        ("0 ? 1 : 0 ? 2 : 3", 3.0),
        ("1 || 0 && 0", 1.0),
        ("1 < 2 == 2 >= 2 + !true", 1.0),
        ("round(-2.5) + floor(.5) + ceil(2e-1)", -1.0),
        ("max（1，k，2）* cos(π) + min(u, 9) + $t$", -4.0),
        (
            "clamp(9, 0, 2) + lerp(10, 20, t) + ease(t, 5) + sin(Pi/2) + seed",
            19.25,
        ),
    ] {
        let options = json!({"xExpression": expression, "parameters": {"k": 5}});
        let chart = read(&moving(on_path(json!({"options": options}))));
        assert!(
            (pose_at(&chart, 2.0)[0] - expected).abs() < 1e-9,
            "{expression}"
        );
    }
}

#[test]
fn a_tangent_keeps_turning_past_half_a_turn() {
    let options = json!({"mode": "polar", "angleEnd": "4*pi", "tangentRotation": true});
    let chart = read(&moving(on_path(json!({"options": options}))));
    assert_pose(&chart, 0.5, [0.0, 200.0, -180.0]);
    assert_pose(&chart, 3.0, [-200.0, 0.0, -630.0]);
}

#[test]
fn a_shape_is_scaled_then_turned_then_aligned_and_offset() {
    let options = json!({
        "shape": "star", "parameters": {"points": 4, "radius": 100}, "scaleX": 2, "rotation": 90,
        "alignStart": true, "startX": 10, "startY": 20,
    });
    let trajectory = json!({"options": options, "domain": [0, 0.5], "offsets": {"x": [0, 40]}});
    let chart = read(&moving(on_path(trajectory.clone())));
    assert_pose(&chart, -1.0, [10.0, 20.0, 0.0]);
    assert_pose(&chart, 2.0, [-80.0, -180.0, 0.0]);
    assert_pose(&chart, 9.0, [30.0, -380.0, 0.0]);
    let still = read(&moving(on_path(trajectory).with(json!({"inst": true}))));
    assert_pose(&still, 2.0, [10.0, 20.0, 0.0]);
}

#[test]
fn a_trajectory_wins_a_tie_in_y_and_is_cut_off_like_any_event() {
    let layer = json!({
        "moveXEvents": [on_path(json!({"options": {"xExpression": "t", "yExpression": "100*t"}}))],
        "moveYEvents": [event(0.0, 0.0, 5, 5), event(3.0, 4.0, 9, 9)],
        "rotateEvents": steady(30),
    });
    let chart = rpe([line(layer, [])]);
    assert_pose(&read(&chart), 2.0, [0.5, 50.0, 30.0]);
    assert_pose(&read(&chart), 3.0, [0.75, 9.0, 30.0]);
}

#[test]
fn a_bad_expression_is_named_and_the_chart_plays_on() {
    let deep = "(".repeat(500);
    let long = "1+".repeat(300) + "1";
    for (expression, words) in [
        ("2*speed", "in yExpression, “speed” is not a known name"),
        ("1 +", "ends too soon"),
        ("1 2", "“2” is out of place"),
        ("t = 1", "“=” is out of place"),
        ("pow(2)", "does not take 1"),
        ("1/(t-0.5)", "at 50%"),
        (&deep, "ends too soon"),
        (&long, "more than 4096"),
    ] {
        let chart = moving(on_path(json!({"options": {"yExpression": expression}})));
        assert_pose(&read(&chart), 1.0, [7.0, 0.0, 0.0]);
        assert_bad_value(&chart, words, "moveXEvents[0].trajectory");
    }
}

#[test]
fn phira_ignores_both_and_the_finding_says_to_export() {
    for name in ["custom-easing.json", "trajectory.json"] {
        let chart: Value = serde_json::from_slice(&std::fs::read(example(name)).unwrap()).unwrap();
        assert!(of_rule(&chart, Rule::Unsupported).is_empty());
        let differences = of_rule(&chart, Rule::PhiraDiffers);
        assert!(!differences.is_empty());
        for finding in differences {
            assert!(
                finding
                    .message
                    .to_string()
                    .contains("Export the chart for RPE"),
                "{finding:?}"
            );
            assert!(finding.path.unwrap().ends_with("Events[0]"));
        }
    }
}

#[test]
fn effects_in_the_chart_are_ordered_timed_by_their_line_and_not_doubled() {
    let effect = |shader: &str| json!({"shader": shader, "start": beat(1.0), "end": beat(2.0)});
    let painted =
        event(1.0, 2.0, 0, 0).with(json!({"shader": "pixel", "order": -1, "vars": {"size": 4}}));
    let slow = json!({"bpmfactor": 2, "extended": {"paintEvents": [painted]}});
    let chart = rpe([line_with([]).with(slow)]).with(json!({
        "effects": [effect("noise").with(json!({"order": 2, "line": 0})), effect("glitch")],
        "shaderEvents": [event(3.0, 4.0, 0, 0).with(json!({"shader": "vignette"}))],
        "META": {"effects": [effect("fisheye")]},
    }));
    let extra = json!({"effects": [effect("glitch")]}).to_string();
    let package = package(&chart, &[("extra.json", extra.as_bytes())]);
    let effects = package.extra.effects.iter();
    assert_eq!(
        Vec::from_iter(effects.map(|effect| (effect.shader.as_str(), effect.start))),
        [
            ("glitch", 1.0),
            ("pixel", 2.0),
            ("vignette", 3.0),
            ("fisheye", 1.0),
            ("noise", 2.0)
        ]
    );
    assert_eq!(package.extra.effects[1].variables[0].name, "size");
    assert!(package.chart.lines[0].look.is_plain());
    assert_eq!(package.under(Rules::Phira).unwrap().extra.effects.len(), 1);
    assert!(of_rule(&chart, Rule::Unsupported).is_empty());
    let differences = of_rule(&chart, Rule::PhiraDiffers);
    assert!(
        differences
            .iter()
            .any(|found| found.message.to_string().contains("only from extra.json"))
    );
}

#[test]
fn the_older_spelling_of_a_hit_sound_counts_but_not_in_phira() {
    let both = json!({"hitSound": "old.wav", "hitsound": "new.wav"});
    let chart = rpe([line_with([
        tap(1.0).with(json!({"hitSound": "a.wav"})),
        tap(2.0).with(both),
    ])]);
    assert_eq!(read(&chart).lines[0].hit_sounds, ["a.wav", "new.wav"]);
    assert_eq!(read_in_phira(&chart, "").lines[0].hit_sounds, ["new.wav"]);
}

/// Replaces about one value in `rarity` with an odd one.
pub fn spoil(value: &mut Value, rarity: usize, random: &mut Rng) {
    if random.usize(..rarity) == 0 {
        let odd = json!([
            null,
            0,
            -1,
            1e-300,
            1e300,
            -1e300,
            "",
            "tan(1/t)^999",
            [],
            [1e300, 0],
            true
        ]);
        *value = odd[random.usize(..11)].clone();
    } else if let Some(object) = value.as_object_mut() {
        for inner in object.values_mut() {
            spoil(inner, rarity, random);
        }
    } else if let Some(list) = value.as_array_mut() {
        for inner in list {
            spoil(inner, rarity, random);
        }
    }
}

#[test]
fn spoiled_curves_and_paths_never_panic_or_refuse_the_chart() {
    let mut random = Rng::with_seed(4);
    for _ in 0..60 {
        let mut curve = random_curve(&mut random).with(json!({"sourceStart": 1, "sourceEnd": 2}));
        let mut path = json!({"domain": [0, 1], "offsets": {"y": [1, 2]}, "options": {
            "xExpression": "t", "parameterEnd": "2", "trimEnd": 1, "scaleY": 2, "easingX": 24,
            "tangentRotation": true, "alignStart": true, "parameters": {"points": 4},
            "shape": (["", "star", "random-polygon"][random.usize(..3)]), "randomness": 1,
        }});
        spoil(&mut curve, 40, &mut random);
        spoil(&mut path, 12, &mut random);
        let eased = [custom(1, 5, curve)];
        let layer =
            json!({"moveXEvents": [on_path(path)], "alphaEvents": eased, "speedEvents": eased});
        let chart = rpe([line(layer, [tap(3.0)])]).to_string();
        exercise(&[("chart.json", chart.as_bytes())]).unwrap();
    }
}

#[test]
fn each_slip_with_one_of_nexts_fields_gets_advice_that_fits_it() {
    let says = |found: &[Finding], words: &str| {
        found
            .iter()
            .any(|it| it.message.to_string().contains(words))
    };
    let layer = json!({
        "moveXEvents": [on_path(json!({"version": 1}))],
        "moveYEvents": [event(0.0, 1.0, 0, 0).with(json!({"trajectory": {"version": 1}}))],
    });
    let corner = json!({"x": 0, "y": 0});
    let chart = rpe([line(layer, [tap(1.0).with(json!({"hitSound": "absent.wav"}))])]).with(json!({
        "effects": [{"shader": "unheardOf", "start": beat(0.0), "end": beat(1.0)}],
        "blockAreaList": [{"bottomLeft": corner, "topRight": corner, "appearTime": beat(2.0), "disappearTime": beat(1.0)}],
    }));
    let extra =
        json!({"effects": [{"shader": "chromatic", "vars": {"power": [custom(0, 3, tent())]}}]});
    let found = findings(&chart, &[("extra.json", extra.to_string().as_bytes())]);
    for words in [
        "Write hitsound",
        "ignores this event's customEasing",
        "one of RPE Next's own",
        "takes the place of moveYEvents",
        "works only in a line's moveXEvents",
        "disappears before it appears",
    ] {
        assert!(says(&found, words), "{words}");
    }
    let is_refusal_for_sound = |it: &Finding| {
        it.rule == Rule::PhiraRefuses && it.message.to_string().contains("absent.wav")
    };
    assert!(!found.iter().any(is_refusal_for_sound));
}
