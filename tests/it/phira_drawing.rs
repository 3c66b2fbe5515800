//! What is drawn under Phira's rules, beside what is drawn under RPE's.

use std::sync::Arc;

use glam::{UVec2, Vec2};
use image::ImageFormat;
use phiscope::chart::Rules;
use phiscope::draw::{Camera, DrawOptions, Fill, Painter, Quad, Selection};
use phiscope::package::{Cache, Package};
use phiscope::render::stage_of;
use phiscope::scene::Frame;
use serde_json::{Value, json};

use crate::common::media::{encode, gif, quarters};
use crate::common::*;
use crate::pictures::{Setup, assert_color, assert_snapshot, draw, with_effects};

/// How far Phira moves a note in a second at speed 1.
const UNITS_PER_SECOND: f32 = 120.2285;
const NOTE_SCALE: f32 = 177.9 / 175.0;
/// Half the height of a built-in hold's cap in Phira.
const HALF_CAP: f32 = 9.5 * NOTE_SCALE;

fn in_phira(package: &Package) -> Arc<Package> {
    Arc::new(package.under(Rules::Phira).unwrap())
}

fn no_hud() -> DrawOptions {
    Setup::default().options
}

/// The quads from the first line to the last overlay.
fn quads_with(package: &Arc<Package>, options: &DrawOptions, aspect: f64, time: f64) -> Vec<Quad> {
    let mut painter = Painter::new(assets_of(package, &Cache::default()), None, 2048);
    let camera = Camera::filling(UVec2::new(1350, 900), aspect);
    let stage = stage_of(package, camera, options);
    let mut frame = Frame::default();
    painter.evaluate(&stage, time.into(), &mut frame);
    painter.paint(&stage, &frame);
    painter.list.quads[1..painter.list.overlay.end as usize].to_vec()
}

fn quads_at(package: &Arc<Package>, time: f64) -> Vec<Quad> {
    quads_with(package, &no_hud(), 1.5, time)
}

fn first_of(quads: &[Quad], fill: Fill) -> Option<Quad> {
    quads.iter().find(|quad| quad.style.has_fill(fill)).copied()
}

fn size_of(quad: Quad) -> [f32; 2] {
    [quad.right, quad.up].map(|half| 2.0 * Vec2::from(half).length())
}

#[track_caller]
fn assert_pair(got: [f32; 2], expected: [f32; 2]) {
    let is_close = Vec2::from(got).abs_diff_eq(expected.into(), 0.02);
    assert!(is_close, "got {got:?}, expected {expected:?}");
}

fn extended(fields: Value) -> Value {
    line_with([]).with(json!({"extended": fields}))
}

fn unit_scale() -> Value {
    json!({"scaleXEvents": steady(1), "scaleYEvents": steady(1)})
}

#[test]
fn a_bar_has_phiras_length_and_thickness() {
    let lines = [
        line_with([]),
        extended(unit_scale()),
        extended(json!({"scaleXEvents": steady(0.5), "scaleYEvents": steady(2)})),
    ];
    let chart = rpe(lines);
    let usual = package(&chart, &[]);
    assert_pair(size_of(quads_at(&usual, 0.5)[0]), [4000.0, 7.5]);
    let bars = quads_at(&in_phira(&usual), 0.5);
    assert_pair(size_of(bars[0]), [8100.0, 5.13]);
    assert_pair(size_of(bars[1]), [4050.0, 6.75]);
    assert_pair(size_of(bars[2]), [2025.0, 10.26]);
    let short = package(&chart, &[("info.yml", b"lineLength: 0.5")]);
    assert_pair(size_of(quads_at(&in_phira(&short), 0.5)[0]), [675.0, 5.13]);
}

#[test]
fn notes_are_wider_and_in_front_of_every_line() {
    let front_line = line_with([tap(2.0), hold(3.0, 4.0)]).with(json!({"zOrder": 5000}));
    let package = package(&rpe([front_line]), &[]);
    let in_rpe = quads_at(&package, 1.0);
    let quads = quads_at(&in_phira(&package), 1.0);
    assert!(in_rpe[in_rpe.len() - 1].style.has_fill(Fill::Solid));
    assert!(quads[0].style.has_fill(Fill::Solid));
    for fill in [Fill::Tap, Fill::HoldHead, Fill::HoldTail] {
        let usual_size = size_of(first_of(&in_rpe, fill).unwrap());
        let size = size_of(first_of(&quads, fill).unwrap());
        assert_pair(size, usual_size.map(|side| side * NOTE_SCALE));
    }
}

#[test]
fn a_backward_hold_is_only_its_caps_which_do_not_flip() {
    for (above, side) in [(1, 1.0), (2, -1.0)] {
        let note = hold(2.0, 4.0).with(json!({"above": above}));
        let backward = line(json!({"speedEvents": steady(-1)}), [note]).with(json!({"isCover": 0}));
        let package = package(&rpe([backward]), &[]);
        let in_rpe = quads_at(&package, 1.0);
        assert!(first_of(&in_rpe, Fill::HoldBody).is_some());
        assert!(first_of(&in_rpe, Fill::HoldTail).unwrap().up[1] * side < 0.0);

        let phira = in_phira(&package);
        let quads = quads_at(&phira, 1.0);
        assert_eq!(first_of(&quads, Fill::HoldBody), None);
        let head = first_of(&quads, Fill::HoldHead).unwrap();
        let tail = first_of(&quads, Fill::HoldTail).unwrap();
        assert_pair(head.centre, [0.0, side * (-UNITS_PER_SECOND - HALF_CAP)]);
        let tail_y = -3.0 * UNITS_PER_SECOND + HALF_CAP;
        assert_pair(tail.centre, [0.0, side * tail_y]);
        assert_pair(tail.up, [0.0, side * HALF_CAP]);

        let started = quads_at(&phira, 3.0);
        assert_eq!(first_of(&started, Fill::HoldBody), None);
        assert_eq!(first_of(&started, Fill::HoldHead), None);
        assert!(first_of(&started, Fill::HoldTail).is_some());
    }
}

#[test]
fn a_uniform_scale_makes_a_holds_caps_taller_too() {
    let chart = rpe([line_with([hold(2.0, 2.5).with(json!({"size": 2}))])]);
    let package = package(&chart, &[("info.yml", b"noteUniformScale: true")]);
    let head = first_of(&quads_at(&in_phira(&package), 1.0), Fill::HoldHead).unwrap();
    assert_pair(head.up, [0.0, 2.0 * HALF_CAP]);
    let head_y = 2.0 * (UNITS_PER_SECOND - HALF_CAP);
    assert_pair(head.centre, [0.0, head_y]);
}

#[test]
fn a_gif_stands_still_without_a_list_of_gif_events() {
    let red = [255, 0, 0];
    let green = [0, 255, 0];
    let animated = |x: i32, fields: Value| {
        line(json!({"moveXEvents": steady(x)}), [])
            .with(json!({"Texture": "a.gif", "extended": unit_scale().with(fields)}))
    };
    let lines = [
        animated(-200, json!({})),
        animated(200, json!({"gifEvents": []})),
    ];
    let file = gif(100, [[255, 0, 0, 255], [0, 255, 0, 255]]);
    let package = package(&rpe(lines), &[("a.gif", &file)]);
    assert_color(&draw(&package, 0.15), (-200.0, 0.0), green);
    let picture = draw(&in_phira(&package), 0.15);
    assert_color(&picture, (-200.0, 0.0), red);
    assert_color(&picture, (200.0, 0.0), green);
}

#[test]
fn anchors_and_fonts_are_ignored() {
    let fonts = egui::FontDefinitions::default().font_data;
    let picture = encode(&quarters(40, 40), ImageFormat::Png);
    let files = [("mine.ttf", fonts["Hack"].bytes()), ("a.png", &picture)];
    let storyboard = |anchor: [f64; 2], font: &str| {
        let text = event(0.0, 1.0, "ill", "ill").with(json!({"font": font}));
        let lines = [
            extended(json!({"textEvents": [text]})),
            extended(unit_scale()).with(json!({"Texture": "a.png"})),
            line_with([]),
        ];
        let lines = lines.map(|line| line.with(json!({"anchor": anchor})));
        package(&rpe(lines), &files)
    };
    let plain = storyboard([0.5, 0.5], "cmdysj");
    for styled in [
        storyboard([0.0, 1.0], "cmdysj"),
        storyboard([0.5, 0.5], "mine.ttf"),
    ] {
        assert_ne!(quads_at(&styled, 0.5), quads_at(&plain, 0.5));
        assert_eq!(
            quads_at(&in_phira(&styled), 0.5),
            quads_at(&in_phira(&plain), 0.5)
        );
    }
}

#[test]
fn text_is_smaller_and_sits_lower() {
    let text = extended(json!({"textEvents": steady("HH")}));
    let package = package(&rpe([text]), &[]);
    let pitch_and_height = |package: &Arc<Package>| {
        let letters = quads_at(package, 0.5);
        let [left, right] = [letters[0].centre, letters[1].centre];
        (right[0] - left[0], left[1])
    };
    let (usual_pitch, usual_height) = pitch_and_height(&package);
    let (pitch, height) = pitch_and_height(&in_phira(&package));
    assert_near(pitch / usual_pitch, 37.3 / 52.0, 0.001);
    assert_near(height - usual_height, -7.5, 1.0);
}

#[test]
fn a_held_hold_pulses_a_little_faster() {
    let sliding = json!({"moveXEvents": [event(0.0, 3.0, 0, 300)]});
    let package = package(&rpe([line(sliding, [hold(1.0, 3.0)])]), &[]);
    // Each effect stays where the line was when it began.
    for (package, seconds_apart) in [(in_phira(&package), 0.15), (package, 1.0 / 6.0)] {
        let mut rings = quads_at(&package, 2.02);
        rings.retain(|quad| quad.style.has_fill(Fill::HitRing));
        assert_close(
            rings[1].centre[0] - rings[0].centre[0],
            100.0 * seconds_apart,
        );
    }
}

#[test]
fn a_hit_effect_ignores_the_position_control() {
    let key = |x: f64| json!({"x": x, "pos": 0.25, "easing": 1});
    let narrowed = json!({"posControl": [key(0.0), key(200.0), key(9_999_999.0)]});
    let package = package(&rpe([line_with([tap_at(1.0, -600.0)]).with(narrowed)]), &[]);
    for (package, x) in [(in_phira(&package), -600.0), (package, -150.0)] {
        let note = first_of(&quads_at(&package, 0.99), Fill::Tap).unwrap();
        assert_close(note.centre[0], -150.0);
        let ring = first_of(&quads_at(&package, 1.1), Fill::HitRing).unwrap();
        assert_close(ring.centre[0], x);
    }
}

#[test]
fn the_hud_moves_with_a_father_but_does_not_turn_with_it() {
    let father = json!({"rotateEvents": steady(90), "alphaEvents": steady(0)});
    let child = json!({"rotateEvents": steady(30), "moveXEvents": steady(100)});
    let attached = json!({"attachUI": "pause", "father": 0, "rotateWithFather": true});
    let lines = [line(father, []), line(child, []).with(attached)];
    let package = package(&rpe(lines), &[]);
    for (package, degrees, corner) in [
        (in_phira(&package), 30.0, [-649.0, 318.0]),
        (package, 120.0, [-635.0, 319.0]),
    ] {
        let quads = quads_with(&package, &DrawOptions::default(), 1.5, 0.5);
        let bar = first_of(&quads, Fill::Rounded).unwrap();
        let right = Vec2::from(bar.right);
        assert_close(-right.to_angle().to_degrees(), degrees);
        let top_left = Vec2::from(bar.centre) - right + Vec2::from(bar.up);
        assert_pair(top_left.into(), corner);
    }
}

#[test]
fn only_global_shader_effects_reach_hit_effects() {
    let chart = rpe([line_with([tap(0.9)])]);
    let blackout = |global| {
        let vars = json!({"radius": 0, "extend": 1});
        let effect = json!({"shader": "vignette", "global": global, "vars": vars});
        with_effects(&chart, [effect], &[])
    };
    let is_black = |package: &Arc<Package>| {
        let picture = draw(package, 1.0);
        picture.pixels().all(|pixel| pixel.0[0] < 8)
    };
    assert!(is_black(&blackout(false)));
    assert!(!is_black(&in_phira(&blackout(false))));
    assert!(is_black(&in_phira(&blackout(true))));
}

#[test]
fn everything_stands_still_in_a_lead_in() {
    let moving = json!({"moveXEvents": [event(0.0, 4.0, -300, 300)]});
    let brush = line(moving.clone(), []).with(json!({"extended": {"paintEvents": steady(9)}}));
    let chart = rpe([line(moving, [tap(1.0), hold(1.5, 3.0)]), brush]);
    let package = package(&chart.with(json!({"META": {"offset": 2000}})), &[]);
    let options = DrawOptions {
        selection: Some(Selection {
            line: 0,
            note: Some(0),
        }),
        ..DrawOptions::default()
    };
    let quads = |package: &Arc<Package>, time| quads_with(package, &options, 1.5, time);
    assert_ne!(quads(&package, -1.0), quads(&package, 0.0));
    let phira = in_phira(&package);
    assert_eq!(quads(&phira, -1.0), quads(&phira, 0.0));
    assert_ne!(quads(&phira, 0.5), quads(&phira, 0.0));
}

#[test]
fn another_screen_moves_lines_and_notes_but_keeps_their_sizes() {
    let lines = [line(json!({"moveYEvents": steady(-300)}), [tap(3.0)])];
    let phira = in_phira(&package(&rpe(lines), &[]));
    let usual = quads_at(&phira, 1.0);
    for aspect in [4.0 / 3.0, 16.0 / 9.0, 20.0 / 9.0] {
        let squeeze = 1.5 / aspect as f32;
        let quads = quads_with(&phira, &no_hud(), aspect, 1.0);
        assert_pair(quads[0].centre, [0.0, -300.0 * squeeze]);
        let note_y = 2.0 * UNITS_PER_SECOND - 300.0;
        assert_pair(quads[1].centre, [0.0, note_y * squeeze]);
        assert_pair(size_of(quads[0]), size_of(usual[0]));
        assert_pair(size_of(quads[1]), size_of(usual[1]));
    }
}

#[test]
fn values_that_are_not_numbers_draw_nothing() {
    // Before it starts, a first event with no length has no value.
    let undefined = json!([event(2.0, 2.0, 1, 1)]);
    let mut lines = vec![extended(json!({"scaleXEvents": undefined}))];
    for look in [
        json!({}),
        json!({"attachUI": "score"}),
        json!({"extended": {"textEvents": steady("a")}}),
        json!({"extended": {"paintEvents": steady(5)}}),
    ] {
        for list in ["alphaEvents", "rotateEvents", "moveXEvents"] {
            lines.push(line(json!({list: undefined}), []).with(look.clone()));
        }
    }
    // The progress bar is as long in both charts, since they end together.
    let no_score = line(json!({"alphaEvents": [event(0.0, 2.0, 0, 0)]}), []);
    let no_score = no_score.with(json!({"attachUI": "score"}));
    let mut setup = Setup::default();
    setup.options.hud = true;
    let picture = |lines| setup.draw(&in_phira(&package(&rpe(lines), &[])), 1.0);
    assert!(picture(lines) == picture(vec![no_score]));
}

#[test]
fn the_xray_gives_phiras_reasons() {
    let at_height = |y: i32, layer: Value| json!({"moveYEvents": steady(y)}).with(layer);
    // Its control draws the note nearer, but Phira culls by the distance before that.
    let culled =
        line(at_height(-100, json!({})), [tap_at(9.0, 100.0)]).with(control("y", &[(0.0, 0.3, 1)]));
    let attached =
        line(at_height(-250, json!({})), [tap_at(1.6, 100.0)]).with(json!({"attachUI": "name"}));
    let barely_negative = line(
        at_height(-400, json!({"alphaEvents": steady(-0.0001)})),
        [tap_at(1.6, 100.0)],
    );
    let backward = line(
        at_height(350, json!({"speedEvents": steady(-1)})),
        [hold(2.0, 4.0).with(json!({"positionX": 450}))],
    );
    let backward = backward.with(json!({"isCover": 0}));
    let package = package(&rpe([culled, attached, barely_negative, backward]), &[]);
    let mut setup = Setup::default();
    setup.options.xray = true;
    assert_snapshot("phira-xray", &setup.draw(&in_phira(&package), 1.0));
}
