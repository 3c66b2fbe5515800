//! Two stages in one picture: their layout, their captions and their marks.

use std::sync::Arc;

use glam::{DVec2, UVec2};
use image::RgbaImage;
use phiscope::draw::{
    Camera, DrawOptions, MARK_COLOR, Marked, Pane, Rect, Spacing, Stage, pick_mark, side_by_side,
    side_by_side_size,
};
use phiscope::gpu::TEXTURE_FORMAT;
use phiscope::package::{Cache, Loaded, Package};
use phiscope::render::{Composition, Renderer, Side, StageView, Stages, stage_of};
use phiscope::scene::{Frame, Query};
use phiscope::threads::locked;
use phiscope::time::Offset;
use serde_json::json;

use crate::common::media::dot;
use crate::common::*;
use crate::pictures::{GPU, assert_snapshot};

const SPACING: Spacing = Spacing {
    gap: 10,
    caption_height: 20,
};

fn rect(x: u32, y: u32, width: u32, height: u32) -> Rect {
    Rect {
        corner: UVec2::new(x, y),
        size: UVec2::new(width, height),
    }
}

fn stages_in(area: Rect, aspects: [f64; 2]) -> [Rect; 2] {
    side_by_side(area, aspects, 1.0, SPACING).map(|pane| pane.camera.stage)
}

#[test]
fn stages_stand_in_a_row_unless_stacking_makes_them_clearly_larger() {
    assert_eq!(
        stages_in(rect(5, 7, 710, 420), [1.5, 2.0]),
        [rect(5, 127, 300, 200), rect(315, 127, 400, 200)]
    );
    assert_eq!(
        stages_in(rect(0, 0, 600, 1050), [1.5, 2.0]),
        [rect(0, 170, 600, 400), rect(0, 600, 600, 300)]
    );
    // Stacking would make these only a tenth larger.
    let [left, right] = stages_in(rect(0, 0, 610, 470), [1.5, 1.5]);
    assert_eq!(left.corner.y, right.corner.y);
}

#[test]
fn the_default_size_is_even_and_holds_two_stages_of_full_height() {
    assert_eq!(side_by_side_size([1.5, 1.5]), UVec2::new(2716, 948));
    for aspects in [[1.5, 1.5], [1.5, 16.0 / 9.0], [1.853, 4.0 / 3.0], [0.75; 2]] {
        let size = side_by_side_size(aspects);
        assert_eq!(size % 2, UVec2::ZERO);
        let spacing = Spacing::for_picture(size, aspects);
        for pane in side_by_side(Rect::of_size(size), aspects, 1.0, spacing) {
            assert_eq!(pane.camera.stage.size.y, 900, "{aspects:?}");
        }
    }
}

fn is_inside(inner: Rect, outer: Rect) -> bool {
    let far_corner = inner.corner + inner.size;
    inner.corner.cmpge(outer.corner).all() && far_corner.cmple(outer.corner + outer.size).all()
}

fn overlap(first: Rect, second: Rect) -> bool {
    let near = first.corner.max(second.corner);
    let far = (first.corner + first.size).min(second.corner + second.size);
    near.cmplt(far).all()
}

#[test]
fn stages_and_captions_stay_in_any_area_and_off_each_other() {
    let mut random = fastrand::Rng::with_seed(14);
    for _ in 0..5000 {
        let max_side = [4, 60, 3000][random.usize(..3)];
        let width = random.u32(1..max_side);
        let height = random.u32(1..max_side);
        let area = rect(random.u32(..50), random.u32(..50), width, height);
        let aspects = [(); 2].map(|_| 0.25 * 32_f64.powf(random.f64()));
        let zoom = [1.0, 0.4][random.usize(..2)];
        let [first, second]: [Pane; 2] = side_by_side(area, aspects, zoom, SPACING);
        let parts = [
            first.camera.clip,
            first.caption,
            second.camera.clip,
            second.caption,
        ];
        for (index, part) in parts.iter().enumerate() {
            assert!(is_inside(*part, area), "{part:?} in {area:?}");
            if area.size.min_element() >= 30 {
                let mut others = parts[..index].iter();
                assert!(!others.any(|other| overlap(*part, *other)), "{parts:?}");
            }
        }
    }
}

/// At 1 s, line 0 has a tap at (-300, 120), a hidden one at (0, 240) and a hold at x = 300. They
/// are out of time order, so that no note's index is its slot. Line 1 is invisible.
fn marked_chart() -> Arc<Package> {
    let notes = [
        hold(3.5, 4.5).with(json!({"positionX": 300})),
        tap_at(2.0, -300.0),
        tap_at(3.0, 0.0).with(json!({"visibleTime": 0.1})),
    ];
    let invisible = json!({
        "alphaEvents": steady(0), "moveXEvents": steady(200), "moveYEvents": steady(-200),
    });
    package(&rpe([line_with(notes), line(invisible, [])]), &[])
}

fn all_marks() -> Vec<Marked> {
    vec![
        Marked::note(0, 0),
        Marked::note(0, 1),
        Marked::note(0, 2),
        Marked::line(1),
        // The chart has neither of these.
        Marked::note(1, 0),
        Marked::line(7),
    ]
}

fn views_of(loaded: [&Loaded; 2]) -> [StageView; 2] {
    let renderer = Renderer::new(&locked(&GPU), TEXTURE_FORMAT);
    loaded.map(|loaded| {
        let mut view = StageView::new(renderer.clone());
        view.load(loaded);
        view
    })
}

pub fn count_of_color(picture: &RgbaImage, area: Rect, color: [u8; 4]) -> usize {
    let mut count = 0;
    for (x, y, pixel) in picture.enumerate_pixels() {
        let mut channels = pixel.0.iter().zip(color);
        let is_close = channels.all(|(got, expected)| got.abs_diff(expected) < 30);
        if is_close && area.contains(UVec2::new(x, y).as_vec2()) {
            count += 1;
        }
    }
    count
}

#[test]
fn each_stage_has_its_own_aspect_offset_caption_and_marks() {
    let loaded = Loaded::new(marked_chart());
    let left = Side::new(&loaded.package, 1.5);
    let right = Side {
        offset: Offset::from_seconds(-0.5),
        aspect: 16.0 / 9.0,
        ..left
    };
    let stages = Stages::Two {
        sides: [left, right],
        captions: ["Old".to_owned(), "New".to_owned()],
        find_marks: Box::new(|_| [all_marks(), vec![Marked::line(0)]]),
    };
    let options = DrawOptions {
        hud: false,
        ..DrawOptions::default()
    };
    let mut views = views_of([&loaded, &loaded]);
    let picture = Composition::new(stages, options)
        .capture(&mut views, 1.0.into(), UVec2::new(1190, 380))
        .unwrap();
    let whole = Rect::of_size(picture.dimensions().into());
    assert!(count_of_color(&picture, whole, MARK_COLOR) > 200);
    assert_snapshot("two-stages", &picture);
}

#[test]
fn views_upload_the_same_pictures_once() {
    let chart = rpe([line_with([]).with(json!({"Texture": "dot.png"}))]);
    let load =
        || Loaded::new(package(&chart, &[("dot.png", &dot())])).with_assets(&Cache::default());
    let loaded = load();
    let [first, mut second] = views_of([&loaded, &loaded]);
    assert!(first.shares_pictures_with(&second));
    second.load(&load());
    assert!(!first.shares_pictures_with(&second));
}

#[test]
fn the_mark_under_a_point_is_found_even_where_the_stage_shows_nothing() {
    let package = marked_chart();
    let frame = Frame::new(&package.chart, &Query::at(1.0));
    let marks = all_marks();
    let pick = |options: &DrawOptions, x: f64, y: f64| {
        let camera = Camera::filling(UVec2::new(1350, 900), 1.5);
        let stage = Stage {
            marks: &marks,
            ..stage_of(&package, camera, options)
        };
        pick_mark(&stage, &frame, DVec2::new(x, y), 8.0)
    };
    let usual = &DrawOptions::default();
    assert_eq!(pick(usual, 300.0, 400.0), Some(0));
    assert_eq!(pick(usual, -380.0, 125.0), Some(1));
    assert_eq!(pick(usual, 0.0, 240.0), Some(2));
    assert_eq!(pick(usual, -600.0, -205.0), Some(3));
    assert_eq!(pick(usual, 200.0, -220.0), Some(3), "the ring");
    assert_eq!(pick(usual, -600.0, -220.0), None);
    assert_eq!(pick(usual, -300.0, 0.0), None, "line 0 has no mark itself");
    let solo = &DrawOptions {
        solo: Some(1),
        ..DrawOptions::default()
    };
    assert_eq!(pick(solo, 0.0, 240.0), None);
}
