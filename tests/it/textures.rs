//! The savings in drawing pictures, none of which may change what is seen.

use std::sync::Arc;

use phiscope::draw::{Camera, Rect};
use phiscope::gpu::{Gpu, TEXTURE_FORMAT};
use phiscope::package::{Cache, DiskView, Loaded, open_skin};
use phiscope::render::{Renderer, StageView, stage_of};
use serde_json::json;
use wgpu::DeviceType;

use crate::common::media::png;
use crate::common::*;
use crate::pictures::{EMPTY_STAGE, SIZE, Setup, assert_color, draw, textured};

#[test]
fn a_picture_in_wide_margins_lands_where_its_pixels_are() {
    const GREEN: [u8; 3] = [0, 255, 0];
    // In stage units from the line, the patch runs from -300 to -100 across and from 50 to 150 up.
    let patch = png(800, 400, |x, y| {
        let is_inside = (100..300).contains(&x) && (50..150).contains(&y);
        if is_inside {
            [0, 255, 0, 255]
        } else {
            [255, 0, 0, 0]
        }
    });
    let mirrored = json!({"extended": {"scaleXEvents": steady(-2), "scaleYEvents": steady(-1)}});
    let lines = [
        textured(0, 0, "patch.png"),
        textured(0, 0, "patch.png").with(mirrored),
    ];
    let picture = draw(&package(&rpe(lines), &[("patch.png", &patch)]), 0.0);
    for inside in [
        (-294.0, 56.0),
        (-106.0, 144.0),
        (206.0, -56.0),
        (594.0, -144.0),
    ] {
        assert_color(&picture, inside, GREEN);
    }
    for outside in [
        (-306.0, 100.0),
        (-94.0, 100.0),
        (-200.0, 156.0),
        (-200.0, 44.0),
    ] {
        assert_color(&picture, outside, EMPTY_STAGE);
    }
    for outside in [
        (194.0, -100.0),
        (606.0, -100.0),
        (400.0, -156.0),
        (400.0, -44.0),
    ] {
        assert_color(&picture, outside, EMPTY_STAGE);
    }
}

#[test]
fn only_an_opaque_layer_over_the_whole_view_saves_drawing_what_is_behind_it() {
    const BLUE: [u8; 3] = [0, 0, 255];
    let solid = png(135, 90, |_, _| [0, 0, 255, 255]);
    let holed = png(135, 90, |x, _| [0, 0, 255, if x < 134 { 255 } else { 0 }]);
    let draw_cover = |file: &[u8], scale: f64, zoom: f64| {
        let scales = json!({"scaleXEvents": steady(scale), "scaleYEvents": steady(scale)});
        let cover = textured(0, 0, "cover.png").with(json!({"extended": scales, "zOrder": 2000}));
        let lines = [line_with([tap(0.1)]), cover];
        let setup = Setup {
            camera: Camera::new(Rect::of_size(SIZE), 1.5, zoom),
            ..Setup::default()
        };
        let package = package(&rpe(lines), &[("cover.png", file)]);
        setup.draw_as(DeviceType::DiscreteGpu, &package, 0.0)
    };

    let (picture, drawn) = draw_cover(&solid, 10.0, 1.0);
    assert_eq!(drawn.quads, 1);
    assert!(picture.pixels().all(|pixel| pixel.0[..3] == BLUE));

    let (picture, drawn) = draw_cover(&holed, 10.0, 1.0);
    assert_eq!(drawn.quads, 4);
    assert_color(&picture, (673.0, 300.0), EMPTY_STAGE);
    let (picture, drawn) = draw_cover(&solid, 9.9, 1.0);
    assert_eq!(drawn.quads, 4);
    assert_color(&picture, (673.0, 300.0), EMPTY_STAGE);
    // Zoomed out, the line shows on either side of the stage.
    let (picture, _) = draw_cover(&solid, 10.0, 0.5);
    assert!(picture.get_pixel(10, SIZE.y / 2)[0] > 100);
}

#[test]
fn a_changed_picture_is_uploaded_alone_and_spoils_no_other_stage() {
    let cache = Cache::default();
    let load = |colors: &[[u8; 3]]| {
        let mut files = Vec::new();
        let mut lines = Vec::new();
        for (number, &[red, green, blue]) in colors.iter().enumerate() {
            let name = format!("{number}.png");
            lines.push(textured(number as i32 * 150 - 600, 0, &name));
            files.push((name, png(128, 128, |_, _| [red, green, blue, 255])));
        }
        let files: Vec<_> = files
            .iter()
            .map(|(name, bytes)| (name.as_str(), &bytes[..]))
            .collect();
        Loaded::new(package(&rpe(lines), &files)).with_assets(&cache)
    };
    let assert_shows = |view: &mut StageView, loaded: &Loaded, colors: &[[u8; 3]]| {
        let setup = Setup::default();
        let stage = stage_of(&loaded.package, setup.camera, &setup.options);
        let picture = view.capture(&stage, 0.0.into(), SIZE).unwrap();
        for (number, color) in colors.iter().enumerate() {
            assert_color(&picture, (number as f64 * 150.0 - 600.0, 0.0), *color);
        }
    };
    let renderer = Renderer::new(&Gpu::headless().unwrap(), TEXTURE_FORMAT);
    let mut old_view = StageView::new(renderer.clone());
    let mut new_view = StageView::new(renderer);
    let old_colors = [[255, 0, 0], [0, 255, 0]];
    let old = load(&old_colors);
    old_view.load(&old);

    // The two layers are full, so each further picture makes the atlas grow.
    let mut colors = old_colors.to_vec();
    for step in 1..8 {
        colors[1] = [0, 0, 30 * step];
        colors.push([30 * step, 200, 200]);
        let new = load(&colors);
        new_view.load(&new);
        assert!(new_view.shares_pictures_with(&old_view));
        assert_eq!(new_view.upload_count(), 2 + 2 * usize::from(step));
        assert_shows(&mut new_view, &new, &colors);
        assert_shows(&mut old_view, &old, &old_colors);
    }
    old_view.load(&old);
    assert_eq!(old_view.upload_count(), 16);
    assert_shows(&mut old_view, &old, &old_colors);
}

#[test]
fn a_large_picture_is_whole_at_every_scale() {
    // Its odd height is cut into several bands, and each third of it has another colour.
    const COLORS: [[u8; 3]; 3] = [[255, 0, 0], [0, 255, 0], [0, 0, 255]];
    let thirds = png(1001, 999, |_, y| {
        let [red, green, blue] = COLORS[y as usize / 333];
        [red, green, blue, 255]
    });
    for (scale, height) in [(2.5, 440.0), (0.8, 330.0), (0.2, 80.0)] {
        let scales = json!({"scaleXEvents": steady(scale), "scaleYEvents": steady(scale)});
        let lines = [textured(0, 0, "thirds.png").with(json!({"extended": scales}))];
        let picture = draw(&package(&rpe(lines), &[("thirds.png", &thirds)]), 0.0);
        assert_color(&picture, (0.0, height), COLORS[0]);
        assert_color(&picture, (0.0, 0.0), COLORS[1]);
        assert_color(&picture, (0.0, -height), COLORS[2]);
    }
}

#[test]
fn a_shrinking_picture_loses_its_contrast_evenly() {
    const STEPS_PER_HALVING: u32 = 8;
    let noise = png(1024, 1024, |x, y| {
        let grey = fastrand::Rng::with_seed(u64::from(x << 16 | y)).u8(..);
        [grey, grey, grey, 255]
    });
    // It starts at a little over four texels to a pixel, since at exactly four nothing is blended.
    let mut scales = Vec::new();
    for step in 0..=STEPS_PER_HALVING {
        let time = f64::from(step) / f64::from(STEPS_PER_HALVING);
        let scale = 0.6 / time.exp2();
        scales.push(event(time, time + 0.01, scale, scale));
    }
    let extended = json!({"extended": {"scaleXEvents": scales, "scaleYEvents": scales}});
    let lines = [textured(0, 0, "noise.png").with(extended)];
    let package = package(&rpe(lines), &[("noise.png", &noise)]);
    let contrast_at = |step: u32| {
        let time = f64::from(step) / f64::from(STEPS_PER_HALVING) + 0.005;
        let (picture, _) = Setup::default().draw_as(DeviceType::DiscreteGpu, &package, time);
        let middle = image::imageops::crop_imm(&picture, 220, 130, 100, 100).to_image();
        let deviations = middle
            .pixels()
            .map(|pixel| (f64::from(pixel[0]) - 127.5).abs());
        deviations.sum::<f64>()
    };
    let contrasts: Vec<f64> = (0..=STEPS_PER_HALVING).map(contrast_at).collect();
    for pair in contrasts.windows(2) {
        assert!(pair[1] > 0.7 * pair[0], "{contrasts:?}");
    }
    assert!(
        contrasts[contrasts.len() - 1] < 0.7 * contrasts[0],
        "{contrasts:?}"
    );
}

#[test]
fn a_skins_hold_keeps_its_sharp_stripe_in_place_at_any_length_and_width() {
    // The hold is green from 0.2 to 0.6 of its odd width, and red on either side.
    let striped = png(1001, 402, |x, _| {
        if (200..601).contains(&x) {
            [0, 255, 0, 255]
        } else {
            [255, 0, 0, 255]
        }
    });
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in media::plain_skin() {
        let bytes = if name.starts_with("hold") {
            &striped
        } else {
            &bytes
        };
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    let setup = Setup {
        skin: Some(Arc::new(
            open_skin(folder.path(), &DiskView::default()).unwrap(),
        )),
        ..Setup::default()
    };
    for (seconds, size) in [
        (0.3, 1.0),
        (50.0, 1.0),
        (50.0, 3.0),
        (50.0, 6.0),
        (1.0, -4.0),
    ] {
        let note = hold(0.01, seconds).with(json!({"size": size}));
        let picture = setup.draw(&package(&rpe([line_with([note])]), &[]), 0.0);
        // Each point is a pixel and a half from an edge of the stripe.
        let step = 3.75 * f64::signum(size);
        let [left, right] = [-0.3, 0.1].map(|share| share * 175.0 * size);
        assert_color(&picture, (left - step, 20.0), [255, 0, 0]);
        assert_color(&picture, (left + step, 20.0), [0, 255, 0]);
        assert_color(&picture, (right - step, 20.0), [0, 255, 0]);
        assert_color(&picture, (right + step, 20.0), [255, 0, 0]);
    }
}
