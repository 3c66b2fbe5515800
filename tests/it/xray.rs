//! What the X-ray, the selection and the marks draw, judged by their quads and by snapshots.

use std::sync::Arc;

use glam::{UVec2, Vec2};
use phiscope::draw::{
    Camera, Color, DrawList, DrawOptions, Fill, MARK_COLOR, Marked, NEGATIVE_ALPHA_COLOR, Painter,
    Quad, Selection, Stage, XrayMark,
};
use phiscope::render::stage_of;
use phiscope::scene::{Frame, Hidden};
use serde_json::{Value, json};

use crate::common::*;
use crate::pictures::{EMPTY_STAGE, Setup, assert_color, assert_snapshot, draw};

const FULL_SIZE: UVec2 = UVec2::new(1350, 900);
/// A stage in a window of 1366 by 768.
const SMALL_SIZE: UVec2 = UVec2::new(660, 440);
const LABEL_COLOR: Color = [10, 12, 18, 255];

fn xray() -> DrawOptions {
    DrawOptions {
        xray: true,
        legend: false,
        hud: false,
        ..DrawOptions::default()
    }
}

/// Paints the chart at 1 s.
fn paint(chart: &Value, size: UVec2, options: &DrawOptions, marks: &[Marked]) -> DrawList {
    let package = package(chart, &[]);
    let stage = Stage {
        marks,
        ..stage_of(&package, Camera::filling(size, 1.5), options)
    };
    let mut painter = Painter::new(Arc::default(), None, 2048);
    let mut frame = Frame::default();
    painter.evaluate(&stage, 1.0.into(), &mut frame);
    painter.paint(&stage, &frame);
    painter.list
}

fn overlay_of(list: &DrawList, fill: Fill) -> Vec<Quad> {
    let mut quads = list.quads[list.overlay.start as usize..list.overlay.end as usize].to_vec();
    quads.retain(|quad| quad.style.fill_bit() == 1 << fill as u32);
    quads
}

fn labels_of(list: &DrawList) -> Vec<Quad> {
    let mut panels = overlay_of(list, Fill::Rounded);
    panels.retain(|quad| quad.color == LABEL_COLOR);
    panels
}

fn half_of(quad: &Quad) -> Vec2 {
    Vec2::from(quad.right).abs() + Vec2::from(quad.up).abs()
}

fn placed(x: i32, y: i32, turn: i32, alpha: i32, notes: impl IntoIterator<Item = Value>) -> Value {
    let layer = json!({
        "moveXEvents": steady(x), "moveYEvents": steady(y),
        "rotateEvents": steady(turn), "alphaEvents": steady(alpha),
    });
    line(layer, notes)
}

fn of_kind(kind: i32, time: f64, x: f64) -> Value {
    tap_at(time, x).with(json!({"type": kind}))
}

/// Taps that are heaped about the middle of the stage, if their line is at y = -300.
fn heap(count: u32) -> impl Iterator<Item = Value> {
    (0..count).map(|number| {
        let x = f64::from(number * 37 % 300) - 150.0;
        tap_at(2.5 + f64::from(number) * 0.02, x)
    })
}

fn assert_xray_snapshot(name: &str, chart: &Value) {
    let setup = Setup {
        options: DrawOptions {
            legend: true,
            ..xray()
        },
        ..Setup::default()
    };
    assert_snapshot(name, &setup.draw(&package(chart, &[]), 1.0));
}

#[test]
fn each_kind_of_ghost_has_a_shape_of_its_own() {
    let mut shapes = Vec::new();
    for note in [
        tap(3.0),
        hold(3.0, 3.0),
        of_kind(3, 3.0, 0.0),
        of_kind(4, 3.0, 0.0),
    ] {
        let list = paint(&rpe([placed(0, 0, 0, -1, [note])]), FULL_SIZE, &xray(), &[]);
        let mut parts = overlay_of(&list, Fill::Ghost);
        parts.extend(overlay_of(&list, Fill::Arrow));
        parts.retain(|quad| quad.color == NEGATIVE_ALPHA_COLOR);
        assert!(!parts.is_empty() && !shapes.contains(&parts));
        shapes.push(parts);
    }
}

#[test]
fn a_ghost_is_tied_to_a_label_at_the_edge_when_its_line_is_off_the_stage() {
    // The line is left of the stage and faces right, so the note is at (280, -200).
    let chart = rpe([placed(-800, 0, 90, -4, [of_kind(3, 10.0, 200.0)])]);
    let list = paint(&chart, FULL_SIZE, &xray(), &[]);
    assert_eq!(list.xray_marks.of(XrayMark::OffStage), 1);
    assert_eq!(list.xray_marks.of(XrayMark::NegativeLine), 0);

    let [thread] = overlay_of(&list, Fill::Solid)[..] else {
        panic!("there should be one thread");
    };
    assert_near(thread.centre[0] - half_of(&thread).x, -675.0, 0.1);
    assert_near(thread.centre[0] + half_of(&thread).x, 280.0, 15.0);
    assert_near(thread.centre[1], -200.0, 0.1);
    let [tag, label] = labels_of(&list)[..] else {
        panic!("there should be a tag and a label");
    };
    assert_near(tag.centre[0], 280.0, 0.1);
    assert_near(label.centre[0] - half_of(&label).x, -675.0, 20.0);
    assert_near(label.centre[1], -200.0, 0.1);
}

#[test]
fn idle_lines_shrink_to_stubs_and_share_them() {
    let lines = [0, 0, 180].map(|turn| placed(0, 100, turn, 0, []));
    let list = paint(&rpe(lines), FULL_SIZE, &xray(), &[]);
    assert_eq!(list.xray_marks.of(XrayMark::TransparentLine), 3);
    assert_eq!(overlay_of(&list, Fill::Rounded).len(), 1);
    let stubs = overlay_of(&list, Fill::Dashes);
    assert_eq!(stubs.len(), 2);
    for stub in stubs {
        assert!(half_of(&stub).x < 30.0 && stub.color[3] < 100, "{stub:?}");
    }
}

#[test]
fn a_crowd_thins_but_its_next_ghost_and_an_odd_one_stay_whole() {
    let odd = tap(5.5).with(json!({"visibleTime": 0.1}));
    let chart = rpe([
        placed(0, -300, 0, -1, heap(100)),
        placed(0, -400, 0, 255, [odd]),
    ]);
    let list = paint(&chart, FULL_SIZE, &xray(), &[]);
    assert_eq!(
        list.xray_marks.of(XrayMark::Ghost(Hidden::NegativeAlpha)),
        100
    );
    let ghosts = overlay_of(&list, Fill::Ghost);
    let mut whole = ghosts.clone();
    whole.retain(|quad| quad.color[3] == 255);
    let heights: Vec<f32> = whole.iter().map(|quad| quad.centre[1].round()).collect();
    assert_eq!((ghosts.len(), &heights[..]), (101, &[-120.0, 140.0][..]));
}

#[test]
fn all_of_160_lines_have_labels_in_view_that_do_not_overlap() {
    let mut random = fastrand::Rng::with_seed(1);
    let heaped: Vec<Value> = (0..160)
        .map(|_| placed(0, -300, 0, 0, [tap(2.0)]))
        .collect();
    let mut scattered = Vec::new();
    for _ in 0..160 {
        let (x, y) = (random.i32(-500..500), random.i32(-300..300));
        scattered.push(placed(x, y, random.i32(0..360), 0, [tap(2.0)]));
    }
    assert_xray_snapshot("xray-many-lines", &rpe(scattered[..60].to_vec()));
    for lines in [heaped, scattered] {
        for size in [FULL_SIZE, SMALL_SIZE] {
            let list = paint(&rpe(lines.clone()), size, &xray(), &[]);
            let labels = labels_of(&list);
            assert_eq!(labels.len(), 160, "at {size}");
            assert_eq!(list.xray_marks.of(XrayMark::TransparentLine), 160);
            for (number, label) in labels.iter().enumerate() {
                let centre = Vec2::from(label.centre);
                let corner = centre.abs() + half_of(label);
                assert!(corner.cmple(Vec2::new(675.0, 450.0)).all());
                for other in &labels[..number] {
                    let apart = (centre - Vec2::from(other.centre)).abs();
                    assert!(apart.cmpge(half_of(label) + half_of(other)).any());
                }
            }
        }
    }
}

#[test]
fn the_legend_keeps_to_the_bottom_edge_and_its_glyphs_to_the_pixels() {
    let with_legend = DrawOptions {
        legend: true,
        ..xray()
    };
    let chart = rpe([placed(0, 0, 0, -1, [tap(2.0)])]);
    for size in [FULL_SIZE, SMALL_SIZE] {
        let before = paint(&chart, size, &xray(), &[]).overlay.end as usize;
        let list = paint(&chart, size, &with_legend, &[]);
        let legend = &list.quads[before..list.overlay.end as usize];
        assert!(legend.len() > 20);
        assert!(legend.iter().all(|quad| quad.centre[1] < -420.0));
        let pixels_per_unit = size.x as f32 / 1350.0;
        for glyph in overlay_of(&list, Fill::Glyph) {
            let from_corner = Vec2::from(glyph.centre) - half_of(&glyph) + Vec2::new(675.0, 450.0);
            let corner = from_corner * pixels_per_unit;
            assert!(corner.abs_diff_eq(corner.round(), 0.01), "{corner}");
            let texels = f64::from(glyph.region[2] - glyph.region[0]);
            assert_near(2.0 * half_of(&glyph).x * pixels_per_unit, texels, 0.01);
        }
    }
    let nothing_marked = paint(&rpe([line_with([])]), FULL_SIZE, &with_legend, &[]);
    assert!(nothing_marked.overlay.is_empty());
}

#[test]
fn ghosts_of_each_kind_beside_a_crowd_and_idle_lines() {
    let kinds = [
        of_kind(1, 2.0, -450.0),
        of_kind(4, 3.0, -450.0),
        of_kind(3, 4.0, -450.0),
        hold(5.0, 6.5).with(json!({"positionX": -450})),
    ];
    let lines = [
        placed(0, -300, 0, -1, kinds.into_iter().chain(heap(80))),
        placed(900, 0, -90, -4, [of_kind(3, 4.5, 280.0)]),
        placed(450, -100, 60, 0, []),
        placed(450, -100, 60, 0, []),
        placed(450, 100, 0, -2, []),
    ];
    assert_xray_snapshot("xray-ghosts", &rpe(lines));
}

#[test]
fn a_selected_text_has_a_box_around_it() {
    let words = json!({"extended": {"textEvents": steady("Words")}});
    let options = DrawOptions {
        hud: false,
        selection: Some(Selection {
            line: 0,
            note: None,
        }),
        ..DrawOptions::default()
    };
    let sides_for = |line: Value| {
        let list = paint(&rpe([line]), FULL_SIZE, &options, &[]);
        let mut sides = overlay_of(&list, Fill::Solid);
        sides.retain(|quad| quad.color[3] == 255);
        (sides, list)
    };
    assert_eq!(sides_for(line_with([])).0, []);
    let (sides, list) = sides_for(placed(200, 100, 0, 255, []).with(words));
    let [right, left, top, bottom] = sides[..] else {
        panic!("a box has four sides");
    };
    let glyphs = &list.quads[1..list.overlay.start as usize];
    assert_eq!(glyphs.len(), "Words".len());
    for glyph in glyphs {
        let min = Vec2::from(glyph.centre) - half_of(glyph);
        let max = Vec2::from(glyph.centre) + half_of(glyph);
        assert!(left.centre[0] < min.x && max.x < right.centre[0]);
        assert!(bottom.centre[1] < min.y && max.y < top.centre[1]);
    }
    assert!(right.centre[0] - left.centre[0] < 200.0);
}

#[test]
fn many_marked_notes_have_fine_outlines() {
    let outlines_for = |count: u32| {
        let marks: Vec<Marked> = (0..count).map(|index| Marked::note(0, index)).collect();
        let chart = rpe([placed(0, -300, 0, 255, heap(count))]);
        let list = paint(&chart, FULL_SIZE, &DrawOptions::default(), &marks);
        overlay_of(&list, Fill::Ghost)
    };
    assert_eq!(outlines_for(1).last().unwrap().color, MARK_COLOR);
    let many = outlines_for(100);
    assert_eq!(many.len(), 100, "none has a dark edge");
    assert!(many.iter().all(|quad| quad.color[3] < 140));
}

#[test]
fn a_hit_leaves_the_place_of_its_note_clear() {
    let package = package(&rpe([placed(0, 0, 0, 0, [tap(1.0)])]), &[]);
    let picture = draw(&package, 1.001);
    for point in [(0.0, 0.0), (15.0, 0.0), (0.0, -15.0)] {
        assert_color(&picture, point, EMPTY_STAGE);
    }
    assert!(picture.pixels().any(|pixel| pixel.0[0] > 180));
}
