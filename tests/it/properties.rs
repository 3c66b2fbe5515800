//! Rules with a simple oracle, on seeded random charts.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::UVec2;
use phiscope::draw::{Atlas, Camera, DrawOptions, Painter};
use phiscope::media::Picture;
use phiscope::render::stage_of;
use phiscope::scene::{
    FieldOfView, Frame, LineState, NEGATIVE, NOTE_BOUNDS, PoseCache, Quantity, Query,
    negative_spans,
};

use crate::common::generate::{self, SECONDS, between};
use crate::common::*;

#[test]
fn the_index_finds_what_a_loop_over_all_notes_finds() {
    let mut found = 0;
    for seed in 0..60 {
        let (chart, random) = (
            read(&generate::chart(seed)),
            &mut fastrand::Rng::with_seed(seed),
        );
        for _ in 0..40 {
            let view = FieldOfView {
                half: glam::DVec2::new(
                    between(random, 200.0, 2000.0),
                    between(random, 200.0, 900.0),
                ),
                y_scale: between(random, 0.6, 1.2),
            };
            let query = Query {
                view,
                with_hidden: random.bool(),
                ..Query::at(between(random, -1.0, SECONDS + 2.0))
            };
            let mut expected = BTreeSet::new();
            for (index, line) in chart.lines.iter().enumerate() {
                let pose = PoseCache::new(&chart, view.y_scale).pose(&chart, index, query.time);
                let line_state = LineState::new(
                    line,
                    query.time,
                    pose,
                    line.alpha_at(query.time),
                    view.y_scale,
                );
                let is_there = |note: &&phiscope::chart::Note| {
                    let state = line_state.place(note);
                    query.time <= note.end
                        && (query.with_hidden || state.hidden.is_none())
                        && state.touches(&pose, &view, NOTE_BOUNDS)
                };
                expected.extend(
                    line.notes()
                        .iter()
                        .filter(is_there)
                        .map(|note| (index, note.index)),
                );
            }
            let frame = Frame::new(&chart, &query);
            let got: BTreeSet<_> = frame
                .all_notes()
                .map(|placed| frame.look_up(&chart, placed))
                .map(|(line, note)| (line.index, note.index))
                .collect();
            assert_eq!(got, expected, "seed {seed}, {query:?}");
            found += got.len();
        }
    }
    assert!(found > 20_000, "only {found} notes were compared");
}

#[test]
fn any_order_of_seeks_gives_the_same_frames() {
    let camera = Camera::filling(UVec2::new(900, 600), 1.5);
    for seed in 0..10 {
        let (package, random) = (
            package(&generate::chart(seed), &[]),
            &mut fastrand::Rng::with_seed(seed),
        );
        let mut used = Painter::new(Arc::default(), None, 2048);
        let mut used_frame = Frame::default();
        for _ in 0..12 {
            let (time, options) = (
                between(random, 0.0, SECONDS),
                DrawOptions {
                    xray: random.bool(),
                    ..DrawOptions::default()
                },
            );
            let mut fresh = Painter::new(Arc::default(), None, 2048);
            let stage = stage_of(&package, camera, &options);
            let quads_of = |painter: &mut Painter, frame: &mut Frame| {
                painter.evaluate(&stage, time.into(), frame);
                painter.paint(&stage, frame);
                // A glyph's place in the sheet depends on what came before it. Its size there does not.
                let extent =
                    |[left, top, right, bottom]: [f32; 4]| [0.0, 0.0, right - left, bottom - top];
                painter
                    .list
                    .quads
                    .iter()
                    .map(|quad| phiscope::draw::Quad {
                        region: extent(quad.region),
                        ..*quad
                    })
                    .collect::<Vec<_>>()
            };
            let expected = quads_of(&mut fresh, &mut Frame::default());
            let got = quads_of(&mut used, &mut used_frame);
            assert_eq!(got, expected, "seed {seed} at {time}");
        }
    }
}

#[test]
fn the_floor_equals_a_numeric_integral_of_the_speed() {
    // Events start and end on hundredths of a second, so no step straddles a jump.
    const STEP: f64 = 1e-4;
    for version in [150, 162, 170] {
        for easing in 1..=29 {
            // The derivatives of Circ and Expo have spikes and jumps that a sum of steps cannot follow.
            let has_spike = version == 162 && matches!(easing, 16..=19 | 22 | 24..=29);
            let bounds = if has_spike || easing % 2 == 0 {
                (0.05, if easing == 22 { 0.45 } else { 0.9 })
            } else {
                (0.0, 1.0)
            };
            let slice = serde_json::json!({"easingLeft": bounds.0, "easingRight": bounds.1});
            let speeds = [
                eased(-0.5, 1.5, 3, -8, easing).with(slice.clone()),
                eased(1.0, 2.0, 5, 9, easing).with(slice),
                event(2.5, 2.5, 0, -2),
            ];
            let line = &read(&rpe_of_version(
                version,
                [line(serde_json::json!({"speedEvents": speeds}), [])],
            ))
            .lines[0];
            let mut integral = 0.0;
            for step in 0..30_000 {
                integral += 120.0 * STEP * line.speed_at((f64::from(step) + 0.5) * STEP);
                let (floor, tolerance) = (
                    line.floor(f64::from(step + 1) * STEP),
                    if has_spike { 2.0 } else { 0.01 },
                );
                assert!(
                    (floor - integral).abs() < tolerance,
                    "version {version}, easing {easing}, step {step}: {floor} against {integral}"
                );
            }
        }
    }
}

#[test]
fn stretches_are_where_the_sum_is_negative_to_the_millisecond() {
    let mut negative_looks = 0;
    for seed in 0..12 {
        let chart = read(&generate::chart(seed));
        let stretches = negative_spans(&chart);
        for (index, line) in chart.lines.iter().enumerate() {
            for quantity in [Quantity::Alpha, Quantity::Speed] {
                let own: Vec<_> = stretches
                    .iter()
                    .filter(|stretch| (stretch.line, stretch.quantity) == (index, quantity))
                    .collect();
                for time in (0..12_000).map(|millisecond| (f64::from(millisecond) + 0.37) / 1e3) {
                    let is_negative = if quantity == Quantity::Alpha {
                        line.alpha_at(time)
                    } else {
                        line.speed_at(time)
                    } < NEGATIVE;
                    let margin = if is_negative { 5e-4 } else { -5e-4 };
                    let is_inside = own.iter().any(|stretch| {
                        (stretch.from - margin..stretch.to + margin).contains(&time)
                    });
                    assert_eq!(
                        is_inside, is_negative,
                        "seed {seed}, line {index}, {quantity:?} at {time}"
                    );
                    negative_looks += usize::from(is_negative);
                }
            }
        }
    }
    assert!(negative_looks > 100_000);
}

#[test]
fn packed_pictures_stay_inside_their_layer_and_apart() {
    for seed in 0..20 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let pictures: Vec<_> = (0..random.u8(1..40))
            .map(|_| {
                Arc::new(Picture::new(image::RgbaImage::new(
                    random.u32(1..700),
                    random.u32(1..200),
                )))
            })
            .collect();
        let atlas = Atlas::pack(&pictures, 512);
        let boxes: Vec<_> = atlas
            .tiles
            .iter()
            .map(|t| {
                (
                    t.layer,
                    t.corner,
                    t.corner + UVec2::from(t.picture.level(t.first_level).dimensions()),
                )
            })
            .collect();
        for (place, &(layer, near, far)) in boxes.iter().enumerate() {
            assert!(
                layer < atlas.layers
                    && far.max_element() <= atlas.side
                    && atlas.side <= 512
                    && near % 32 == UVec2::ZERO
            );
            assert!(boxes[..place].iter().all(|other| other.0 != layer
                || other.1.cmpge(far).any()
                || near.cmpge(other.2).any()));
        }
    }
}
