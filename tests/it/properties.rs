//! Rules with a simple oracle, on seeded random charts.

use std::collections::BTreeSet;
use std::sync::Arc;

use fastrand::Rng;
use glam::{DVec2, UVec2};
use phiscope::chart::{Chart, Line, Note, NoteKind};
use phiscope::draw::{Atlas, Camera, DrawOptions, Painter, Quad, Stage, Tile};
use phiscope::media::{Picture, Trim};
use phiscope::render::stage_of;
use phiscope::scene::{
    FieldOfView, Frame, LineState, NEGATIVE, NOTE_BOUNDS, PoseCache, Quantity, Query,
    negative_spans,
};
use serde_json::json;

use crate::common::generate::{self, SECONDS, between};
use crate::common::*;

/// A note, by the numbers that its file gives its line and it.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct NoteId {
    line: usize,
    note: u32,
}

fn random_query(random: &mut Rng) -> Query {
    let half = DVec2::new(
        between(random, 200.0, 2000.0),
        between(random, 200.0, 900.0),
    );
    let y_scale = between(random, 0.6, 1.2);
    Query {
        view: FieldOfView { half, y_scale },
        with_hidden: random.bool(),
        ..Query::at(between(random, -1.0, SECONDS + 2.0))
    }
}

fn notes_by_trying_all(chart: &Chart, query: &Query) -> BTreeSet<NoteId> {
    let mut notes = BTreeSet::new();
    for (index, line) in chart.lines.iter().enumerate() {
        let mut poses = PoseCache::new(chart, query.view.y_scale);
        let line_state = LineState::of(chart, index, query.time, &mut poses);
        for note in line.notes() {
            let state = line_state.place(note);
            if line_state.time <= note.last_moment
                && (query.with_hidden || state.hidden.is_none())
                && state.touches(&line_state.pose, &query.view, NOTE_BOUNDS)
            {
                notes.insert(NoteId {
                    line: index,
                    note: note.index,
                });
            }
        }
    }
    notes
}

fn notes_in_frame(chart: &Chart, query: &Query) -> BTreeSet<NoteId> {
    let frame = Frame::new(chart, query);
    let mut notes = BTreeSet::new();
    for placed in frame.all_notes() {
        let (line, note) = frame.look_up(chart, placed);
        notes.insert(NoteId {
            line: line.index,
            note: note.index,
        });
    }
    notes
}

#[test]
fn the_index_finds_what_a_loop_over_all_notes_finds() {
    assert_index_is_complete(|seed| read(&generate::chart(seed)));
}

#[test]
fn the_index_finds_every_note_under_phiras_rules_too() {
    assert_index_is_complete(|seed| read_in_phira(&generate::chart(seed), &generate::info(seed)));
    assert_index_is_complete(|seed| {
        read_in_phira(&generate::orderly_chart(seed), &generate::info(seed))
    });
}

fn assert_index_is_complete(chart_of: impl Fn(u64) -> Chart) {
    let mut found = 0;
    for seed in 0..60 {
        let chart = chart_of(seed);
        let mut random = Rng::with_seed(seed);
        for _ in 0..40 {
            let query = random_query(&mut random);
            let got = notes_in_frame(&chart, &query);
            let expected = notes_by_trying_all(&chart, &query);
            assert_eq!(got, expected, "seed {seed}, {query:?}");
            found += got.len();
        }
    }
    assert!(found > 10_000, "only {found} notes were compared");
}

fn painted_quads(painter: &mut Painter, frame: &mut Frame, stage: &Stage, time: f64) -> Vec<Quad> {
    painter.evaluate(stage, time.into(), frame);
    painter.paint(stage, frame);
    let mut quads = painter.list.quads.clone();
    // A glyph's place in the sheet depends on what came before it, but its size there does not.
    for quad in &mut quads {
        let [left, top, right, bottom] = quad.region;
        quad.region = [0.0, 0.0, right - left, bottom - top];
    }
    quads
}

#[test]
fn any_order_of_seeks_gives_the_same_frames() {
    let camera = Camera::filling(UVec2::new(900, 600), 1.5);
    for seed in 0..10 {
        let package = package(&generate::chart(seed), &[]);
        let mut random = Rng::with_seed(seed);
        let mut used = Painter::new(Arc::default(), None, 2048);
        let mut used_frame = Frame::default();
        for _ in 0..12 {
            let time = between(&mut random, 0.0, SECONDS);
            let options = DrawOptions {
                xray: random.bool(),
                ..DrawOptions::default()
            };
            let stage = stage_of(&package, camera, &options);
            let mut fresh = Painter::new(Arc::default(), None, 2048);
            let expected = painted_quads(&mut fresh, &mut Frame::default(), &stage, time);
            let got = painted_quads(&mut used, &mut used_frame, &stage, time);
            assert_eq!(got, expected, "seed {seed} at {time}");
        }
    }
}

#[test]
fn the_floor_equals_a_numeric_integral_of_the_speed() {
    for version in [150, 162, 170] {
        for easing in 1..=29 {
            assert_floor_is_the_integral(version, easing);
        }
    }
}

fn assert_floor_is_the_integral(version: u32, easing: u8) {
    // Events start and end on hundredths of a second, so no step straddles a jump.
    const STEP: f64 = 1e-4;
    const IN_OUT_CIRC: u8 = 22;
    // The derivatives of Circ and Expo have spikes and jumps that a sum of steps cannot follow.
    let has_spike = version == 162 && matches!(easing, 16..=19 | 22 | 24..=29);
    let tolerance = if has_spike { 2.0 } else { 0.01 };
    let slice = if easing == IN_OUT_CIRC {
        json!({"easingLeft": 0.05, "easingRight": 0.45})
    } else if has_spike || easing.is_multiple_of(2) {
        json!({"easingLeft": 0.05, "easingRight": 0.9})
    } else {
        json!({"easingLeft": 0.0, "easingRight": 1.0})
    };
    let speeds = [
        eased(-0.5, 1.5, 3, -8, easing).with(slice.clone()),
        eased(1.0, 2.0, 5, 9, easing).with(slice),
        event(2.5, 2.5, 0, -2),
    ];
    let chart = read(&rpe_of_version(
        version,
        [line(json!({"speedEvents": speeds}), [])],
    ));
    let line = &chart.lines[0];
    let mut integral = 0.0;
    for step in 0..30_000 {
        integral += 120.0 * STEP * line.speed_at((f64::from(step) + 0.5) * STEP);
        let floor = line.floor(f64::from(step + 1) * STEP);
        assert!(
            (floor - integral).abs() < tolerance,
            "version {version}, easing {easing}, step {step}: {floor} against {integral}"
        );
    }
}

#[test]
fn negative_spans_are_where_the_sum_is_negative_to_the_millisecond() {
    let mut negative_samples = 0;
    for seed in 0..12 {
        let chart = read(&generate::chart(seed));
        let spans = negative_spans(&chart);
        for (index, line) in chart.lines.iter().enumerate() {
            for quantity in [Quantity::Alpha, Quantity::Speed] {
                let mut own = spans.clone();
                own.retain(|span| span.line == index && span.quantity == quantity);
                for millisecond in 0..12_000 {
                    let time = (f64::from(millisecond) + 0.37) / 1e3;
                    let is_negative = quantity.value(line, time) < NEGATIVE;
                    let margin = if is_negative { 5e-4 } else { -5e-4 };
                    let is_inside = own
                        .iter()
                        .any(|span| (span.from - margin..span.to + margin).contains(&time));
                    assert_eq!(
                        is_inside, is_negative,
                        "seed {seed}, line {index}, {quantity:?} at {time}"
                    );
                    negative_samples += usize::from(is_negative);
                }
            }
        }
    }
    assert!(negative_samples > 100_000);
}

fn random_picture(random: &mut Rng) -> Arc<Picture> {
    let image = image::RgbaImage::new(random.u32(1..700), random.u32(1..200));
    Arc::new(Picture::new(image, Trim::Nothing))
}

#[track_caller]
fn assert_inside_and_apart(atlas: &Atlas, tiles: &[Arc<Tile>]) {
    for tile in tiles {
        let far_corner = tile.corner + tile.size();
        assert!(tile.layer < atlas.layer_count());
        assert!(far_corner.max_element() <= atlas.side);
        assert_eq!(tile.corner % 32, UVec2::ZERO);
        for other in tiles {
            let is_apart = other.layer != tile.layer
                || other.corner.cmpge(far_corner).any()
                || tile.corner.cmpge(other.corner + other.size()).any();
            assert!(is_apart || Arc::ptr_eq(tile, other));
        }
    }
}

#[test]
fn packed_pictures_stay_inside_their_layer_and_apart_while_others_come_and_go() {
    let mut update_count = 0;
    for seed in 0..20 {
        let mut random = Rng::with_seed(seed);
        let mut pictures = Vec::new();
        for _ in 0..random.u8(3..40) {
            pictures.push(random_picture(&mut random));
        }
        let mut atlas = Atlas::pack(&pictures, 512);
        assert!(atlas.side <= 512);
        // Another stage goes on showing the first pictures.
        let held = atlas.tiles_of(&pictures);
        assert_inside_and_apart(&atlas, &held);

        for _ in 0..10 {
            let changed = random.usize(..pictures.len());
            pictures[changed] = random_picture(&mut random);
            let Some(added) = atlas.update(&pictures) else {
                break;
            };
            assert_eq!(added.len(), 1);
            assert_inside_and_apart(&atlas, &[&held[..], &atlas.tiles_of(&pictures)].concat());
            update_count += 1;
        }
    }
    assert!(update_count > 150);
}

#[test]
fn a_picture_that_is_saved_again_and_again_takes_no_more_room() {
    let picture = || Arc::new(Picture::new(image::RgbaImage::new(256, 256), Trim::Nothing));
    let mut pictures = [picture(), picture()];
    let mut atlas = Atlas::pack(&pictures, 256);
    for _ in 0..20 {
        pictures[1] = picture();
        assert_eq!(atlas.update(&pictures).unwrap().len(), 1);
    }
    assert_eq!(atlas.layer_count(), 2);
}

#[test]
fn trimming_keeps_each_pixel_that_shows_and_a_border_of_one() {
    let mut random = Rng::with_seed(1);
    for _ in 0..300 {
        let size = UVec2::new(random.u32(1..40), random.u32(1..40));
        let mut image = image::RgbaImage::from_pixel(size.x, size.y, [9, 9, 9, 0].into());
        let mut lowest = UVec2::MAX;
        let mut highest = UVec2::ZERO;
        for _ in 0..random.u8(1..4) {
            let spot = UVec2::new(random.u32(..size.x), random.u32(..size.y));
            image.get_pixel_mut(spot.x, spot.y)[3] = random.u8(1..);
            lowest = lowest.min(spot);
            highest = highest.max(spot);
        }
        let picture = Picture::new(image.clone(), Trim::AllMargins);
        let far_corner = picture.kept_corner() + picture.kept_size();
        assert_eq!(picture.kept_corner(), lowest.saturating_sub(UVec2::ONE));
        assert_eq!(far_corner, (highest + 2).min(size));
        assert_eq!(picture.size(), size.as_vec2());
        for (x, y, pixel) in image.enumerate_pixels() {
            let point = (UVec2::new(x, y).as_vec2() + 0.5) / picture.size();
            assert_eq!(picture.opacity_at(point), f32::from(pixel[3]) / 255.0);
        }
    }
}

#[test]
fn a_note_is_found_by_its_number_however_the_file_orders_them() {
    let mut random = Rng::with_seed(1);
    let mut line = Line::plain();
    for count in [50, 0, 1, 200] {
        // The numbers have gaps, as they do where a file's list has nulls.
        let new_note = |number| Note::new(NoteKind::Tap, random.f64(), 1.0, 2 * number);
        line.set_notes((0..count).map(new_note).collect());
        for number in 0..2 * count + 2 {
            let expected = line.notes().iter().position(|note| note.index == number);
            assert_eq!(line.slot_of(number), expected);
        }
    }
}
