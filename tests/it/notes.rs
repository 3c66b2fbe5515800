use glam::{DVec2, UVec2};
use phiscope::chart::{Chart, NoteKind};
use phiscope::draw::{Camera, DEFAULT_ASPECT, DrawOptions, Painter};
use phiscope::package::Cache;
use phiscope::render::stage_of;
use phiscope::report::Rule;
use phiscope::scene::{
    ExplainContext, FieldOfView, Frame, Hidden, NOTE_SHAPE, NoteState, Query, explain, explain_in,
};
use phiscope::time::Offset;
use serde_json::{Value, json};

use crate::common::*;

/// The state of a tap at x = 100 that is `distance` away from a line with that control.
fn controlled(control: Value, distance: f64) -> NoteState {
    let note = tap_at(1.0, 100.0).with(json!({"alpha": 51}));
    let line = line(json!({"speedEvents": steady(distance / 120.0)}), [note]);
    let chart = read(&rpe([line.with(control)]));
    place(&chart, 0, 0.0)
}

fn shown(chart: &Chart, time: f64) -> usize {
    Frame::new(chart, &Query::at(time)).all_notes().count()
}

#[test]
fn omitted_fields_take_their_defaults() {
    let chart = read(&rpe([line_with([
        json!({"startTime": [2, 0, 1], "endTime": [9, 0, 1]}),
        json!({"type": 7}),
    ])]));
    let state = place(&chart, 0, 0.0);
    assert_eq!(
        (
            state.local.to_array(),
            state.scale.to_array(),
            state.opacity,
            state.hidden
        ),
        ([0.0, 240.0], [1.0, 1.0], 1.0, None)
    );
    assert!(
        chart.lines[0]
            .notes()
            .iter()
            .all(|note| note.kind == NoteKind::Tap && note.end == note.start && !note.fake)
    );
}

#[test]
fn side_speed_offset_size_and_alpha_apply() {
    let fields = json!({"above": 2, "speed": 2, "yOffset": 30, "size": 1.5, "alpha": 51});
    let chart = read(&rpe([line(
        json!({"alphaEvents": steady(10)}),
        [tap_at(1.0, -80.0).with(fields)],
    )]));
    let state = place(&chart, 0, 0.0);
    assert_eq!(
        (
            state.local.to_array(),
            state.scale.to_array(),
            state.opacity
        ),
        ([-80.0, -300.0], [1.5, 1.0], 0.2)
    );
}

#[test]
fn a_note_exists_until_its_end_inclusive_and_a_hold_rests_on_the_line() {
    let chart = read(&rpe([line_with([tap(1.0), hold(1.0, 3.0)])]));
    assert_eq!(
        [1.0, 1.001, 3.0, 3.001].map(|time| shown(&chart, time)),
        [2, 1, 1, 0]
    );
    assert_eq!(
        (place(&chart, 1, 2.0).local.y, place(&chart, 1, 2.0).tail_y),
        (0.0, 120.0)
    );
}

#[test]
fn a_negative_sum_of_alpha_hides_notes_and_zero_does_not() {
    let layers = json!([
        {"alphaEvents": steady(100), "speedEvents": steady(1)},
        {"alphaEvents": [event(0.0, 2.0, -50, -150)]},
    ]);
    let chart = read(&rpe([
        line_with([tap(3.0)]).with(json!({"eventLayers": layers}))
    ]));
    assert_eq!(
        [0.0, 1.0, 1.01].map(|time| place(&chart, 0, time).hidden),
        [None, None, Some(Hidden::NegativeAlpha)]
    );
    assert!(Frame::new(&chart, &Query::at(1.5)).lines.is_empty());
    assert_eq!(chart.hits.combo(3.0), 1, "a hidden note is still hit");
}

#[test]
fn under_negative_speed_notes_fly_up_and_a_hold_appears_whole_with_its_tail() {
    let layer = json!({"speedEvents": [event(0.0, 4.0, -1, -1), event(4.0, 9.0, 1, 1)]});
    let chart = read(&rpe([line(layer.clone(), [hold(4.0, 6.0), tap(4.0)])]));
    assert_eq!(
        [0.0, 1.0].map(|time| place(&chart, 1, time).local.y),
        [-480.0, -360.0]
    );
    assert_eq!(
        [1.99, 2.0].map(|time| place(&chart, 0, time).hidden),
        [Some(Hidden::Covered), None]
    );
    assert_eq!(
        (place(&chart, 0, 3.0).local.y, place(&chart, 0, 3.0).tail_y),
        (-120.0, 120.0)
    );
    assert_eq!(place(&chart, 1, 3.0).hidden, Some(Hidden::Covered));
    let uncovered = line(layer, [hold(4.0, 6.0), tap(4.0)]).with(json!({"isCover": 0}));
    assert_eq!(shown(&read(&rpe([uncovered])), 1.0), 2);
}

#[test]
fn the_first_rule_that_applies_names_the_reason() {
    let layer = json!({
        "speedEvents": [event(0.0, 3.0, -1, -1), event(3.0, 9.0, 0, 0)],
        "alphaEvents": [event(0.0, 1.0, -1, -1), event(1.0, 9.0, 0, 0)],
    });
    let chart = read(&rpe([line(
        layer,
        [
            tap(4.0).with(json!({"visibleTime": 2, "alpha": 0})),
            tap(4.0).with(json!({"speed": 0})),
        ],
    )]));
    assert_eq!(
        [0.5, 1.5, 2.5, 3.5].map(|time| place(&chart, 0, time).hidden),
        [
            Hidden::NegativeAlpha,
            Hidden::VisibleTime,
            Hidden::Covered,
            Hidden::Transparent
        ]
        .map(Some)
    );
    assert_eq!(
        place(&chart, 1, 2.5).hidden,
        None,
        "a note of speed 0 is never covered"
    );
}

#[test]
fn alpha_control_takes_the_higher_keys_easing_and_multiplies() {
    let keys = control(
        "alpha",
        &[(100.0, 0.5, 2), (0.0, 1.0, 1), (9_999_999.0, 1.0, 1)],
    );
    assert_close(controlled(keys.clone(), 50.0).opacity, 0.2 * 0.6464);
    assert_close(controlled(keys, 100.0).opacity, 0.2 * 0.5);
}

#[test]
fn size_control_scales_both_axes() {
    let state = controlled(
        control(
            "size",
            &[(0.0, 1.0, 1), (200.0, 1.5, 2), (9_999_999.0, 1.0, 1)],
        ),
        100.0,
    );
    assert_close(state.scale.x, 1.3536);
    assert_close(state.scale.y, 1.3536);
}

#[test]
fn pos_y_and_skew_controls_follow_the_distance() {
    let pos = control(
        "pos",
        &[(0.0, 2.0, 1), (100.0, 1.0, 2), (9_999_999.0, 1.0, 1)],
    );
    for (distance, x) in [
        (-10.0, 200.0),
        (0.0, 200.0),
        (50.0, 129.2893),
        (400.0, 100.0),
    ] {
        assert_close(controlled(pos.clone(), distance).local.x, x);
    }
    assert_close(
        controlled(control("y", &[(0.0, 1.0, 1), (100.0, 3.0, 1)]), 50.0)
            .local
            .y,
        100.0,
    );
    assert_close(
        controlled(control("skew", &[(0.0, 0.0, 1), (100.0, 0.4, 1)]), 50.0).skew,
        20.0,
    );
    assert_eq!(
        controlled(control("pos", &[(0.0, 9.0, 1)]), 50.0).local.x,
        100.0,
        "one key is neutral"
    );
}

#[test]
fn a_hold_takes_only_the_alpha_control_and_no_incline() {
    let plain = line_with([
        hold(1.0, 2.0).with(json!({"positionX": 675, "size": 2})),
        tap_at(1.0, 675.0),
    ])
    .with(json!({"extended": {"inclineEvents": steady(45)}}));
    assert_close(
        place(&read(&rpe([plain.clone()])), 1, 0.0).local.x,
        675.0 - 120.0,
    );
    let mut all = plain;
    for name in ["alpha", "size", "pos", "y", "skew"] {
        all = all.with(control(name, &[(0.0, 0.5, 1), (1.0, 0.5, 1)]));
    }
    let state = place(&read(&rpe([all])), 0, 0.0);
    assert_eq!(
        (
            state.local.to_array(),
            state.tail_y,
            state.scale.to_array(),
            state.skew,
            state.opacity
        ),
        ([675.0, 120.0], 240.0, [2.0, 1.0], 0.0, 0.5)
    );
}

#[test]
fn fakes_share_the_outline_but_never_count_and_a_hold_counts_at_its_end() {
    let chart = read(&rpe([
        line_with([tap(1.0), hold(2.0, 4.0), tap(3.0)]),
        line_with([tap(1.0).with(json!({"isFake": 1}))]),
    ]));
    assert_eq!(
        chart.lines[0]
            .notes()
            .iter()
            .map(|note| note.simultaneous)
            .collect::<Vec<_>>(),
        [true, false, false]
    );
    assert_eq!(
        [0.9, 1.0, 3.5, 4.0].map(|time| chart.hits.score(time)),
        [0, 333_333, 666_667, 1_000_000]
    );
}

#[test]
fn on_a_wider_screen_heights_shrink_and_angles_stay() {
    let chart = read(&rpe([line(
        json!({"moveYEvents": steady(-200), "rotateEvents": steady(90)}),
        [tap_at(2.0, 100.0)],
    )]));
    let frame = Frame::new(
        &chart,
        &Query {
            view: FieldOfView::of_aspect(3.0),
            ..Query::at(0.0)
        },
    );
    let note = frame.all_notes().next().unwrap();
    let head = note.state.head(&frame.lines[0].pose);
    assert!(head.abs_diff_eq(DVec2::new(120.0, -200.0), 1e-9));
}

#[test]
fn an_explanation_agrees_with_the_frame_at_its_aspect_ratio() {
    // The line is upright. The first note's lower end is 412 above the centre, and the top of the
    // stage is at 450 at 3:2 but at 380 at 16:9. The second note is 720 to the right, which is past
    // the edge at 675, but at 16:9 that distance shrinks to 608.
    let sideways = json!({"rotateEvents": steady(90)});
    let chart = read(&rpe([line(sideways, [tap_at(1.0, -500.0), tap(6.0)])]));
    for (aspect, expected) in [(3.0 / 2.0, [true, false]), (16.0 / 9.0, [false, true])] {
        let view = FieldOfView::of_aspect(aspect);
        let query = Query {
            view,
            note_bounds: NOTE_SHAPE,
            ..Query::at(0.0)
        };
        let frame = Frame::new(&chart, &query);
        for (slot, is_on_stage) in expected.into_iter().enumerate() {
            let is_in_frame = frame.all_notes().any(|note| note.slot as usize == slot);
            assert_eq!(is_in_frame, is_on_stage, "note {slot} at {aspect}");
            let context = ExplainContext {
                view,
                ..ExplainContext::of(&chart)
            };
            let message = explain_in(context, &chart, 0, slot, 0.0.into());
            let id = if is_on_stage {
                "explain-shown"
            } else {
                "explain-off-stage"
            };
            assert_eq!(message.id(), id, "note {slot} at {aspect}");
        }
    }
}

#[test]
fn one_sentence_says_why_and_until_when() {
    let layers = json!([
        {"alphaEvents": steady(100), "speedEvents": steady(1)},
        {"alphaEvents": [event(0.0, 12.0, -150, -150), event(12.0, 13.0, 0, 0)]},
    ]);
    let notes = [
        tap(13.0),
        tap(11.0),
        tap(20.0),
        tap(14.0).with(json!({"visibleTime": 0.5})),
    ];
    let chart = read(
        &rpe([line_with(notes).with(json!({"eventLayers": layers}))])
            .with(json!({"META": {"offset": 400}})),
    );
    let sentence =
        |index, time| explain(&chart, 0, chart.lines[0].slot_of(index).unwrap(), time).to_string();
    assert_eq!(
        sentence(0, 10.0),
        "Hidden: line 0's alpha is -50 (layer 0 gives 100, layer 1 gives -150). \
         It appears at 0:12.400."
    );
    assert!(sentence(1, 10.0).ends_with("It does not appear before it ends at 0:11.400."));
    // Its edge, 9 units below its centre, reaches the stage 459 / 120 s before its hit.
    assert_eq!(
        sentence(2, 13.0),
        "Out of sight: it is off the stage, at (0, 840). It appears at 0:16.575."
    );
    assert_eq!(
        sentence(3, 13.0),
        "Hidden: its visibleTime is 0.5 s, and its hit is 1 s away. It appears at 0:13.900."
    );
    assert_eq!(sentence(0, 12.5), "Shown: it is hit at 0:13.400.");
}

#[test]
fn a_click_picks_a_ghost_before_a_line_and_the_line_that_shows_there() {
    let short = |x: i32, notes| {
        line(json!({"moveXEvents": steady(x)}), notes)
            .with(json!({"extended": {"scaleXEvents": steady(0.1)}}))
    };
    let chart = read(&rpe([
        short(-300, vec![tap(0.05).with(json!({"alpha": 0}))]),
        short(300, vec![]),
    ]));
    let frame = Frame::new(
        &chart,
        &Query {
            with_hidden: true,
            ..Query::at(0.0)
        },
    );
    let picked = |x, y| {
        phiscope::draw::pick(&chart, &frame, DVec2::new(x, y), 10.0)
            .map(|selection| (selection.line, selection.note))
    };
    assert_eq!(
        [
            picked(-300.0, 0.0),
            picked(-150.0, 5.0),
            picked(150.0, 5.0),
            picked(150.0, 20.0)
        ],
        [Some((0, Some(0))), Some((0, None)), Some((1, None)), None]
    );
}

/// Whether the X-ray has the red box of a hold that is shown by its tail.
fn has_tail_mark(chart: &Value, time: f64) -> bool {
    let package = package(chart, &[]);
    let assets = assets_of(&package, &Cache::default());
    let mut painter = Painter::new(assets, None, 2048);
    let camera = Camera::filling(UVec2::new(300, 200), DEFAULT_ASPECT);
    let options = DrawOptions {
        xray: true,
        ..DrawOptions::default()
    };
    let stage = stage_of(&package, camera, &options);
    let mut frame = Frame::default();
    painter.evaluate(&stage, time.into(), &mut frame);
    painter.paint(&stage, &frame);
    painter
        .list
        .quads
        .iter()
        .any(|quad| quad.color == [255, 84, 84, 255])
}

#[test]
fn the_xray_the_explanation_and_the_checker_agree_on_a_hold_shown_by_its_tail() {
    let reversing = json!({"speedEvents": [event(0.0, 4.0, -1, -1), event(4.0, 9.0, 1, 1)]});
    let reversed = |fields| line(reversing.clone(), [hold(4.0, 6.0).with(fields)]);
    let lowered = line_with([hold(4.0, 6.0).with(json!({"yOffset": -200}))]);
    let cases = [
        ("covered", reversed(json!({})), true),
        (
            "no cover",
            reversed(json!({})).with(json!({"isCover": 0})),
            false,
        ),
        ("speed 0", reversed(json!({"speed": 0})), false),
        ("behind by yOffset", lowered, false),
    ];
    for (name, line, expected) in cases {
        let chart = rpe([line]);
        let is_explained = explain(&read(&chart), 0, 0, 3.0)
            .to_string()
            .contains("its tail is in front");
        let is_found = findings(&chart, &[])
            .iter()
            .any(|finding| finding.rule == Rule::HoldAppearsByTail);
        assert_eq!(
            [has_tail_mark(&chart, 3.0), is_explained, is_found],
            [expected; 3],
            "{name}"
        );
    }
}

#[test]
fn an_explanation_gives_its_times_by_the_offset_on_trial() {
    let chart = read(&rpe([line_with([
        tap(1.0).with(json!({"visibleTime": 0.5}))
    ])]));
    let context = ExplainContext {
        offset: Offset::from_seconds(0.005),
        ..ExplainContext::of(&chart)
    };
    for (time, clock) in [(0.0, "0:00.505"), (0.9, "0:01.005"), (2.0, "0:01.005")] {
        let message = explain_in(context, &chart, 0, 0, time.into());
        let words = message.words(phiscope::report::Language::English);
        assert!(words.contains(clock), "{words}");
    }
}
