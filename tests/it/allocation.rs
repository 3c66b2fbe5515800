use std::sync::Arc;

use glam::UVec2;
use phiscope::chart::Rules;
use phiscope::draw::{Camera, DrawOptions, Painter};
use phiscope::package::Package;
use phiscope::render::stage_of;
use phiscope::scene::Frame;

use crate::common::{generate, package};

#[test]
fn a_steady_frame_allocates_nothing() {
    let package = package(&generate::chart(3), &[]);
    assert_steady_frames_allocate_nothing(&package);
    assert_steady_frames_allocate_nothing(&package.under(Rules::Phira).unwrap());
}

fn assert_steady_frames_allocate_nothing(package: &Package) {
    let camera = Camera::filling(UVec2::new(1350, 900), 1.5);
    let mut painter = Painter::new(Arc::default(), None, 2048);
    let mut frame = Frame::default();
    for xray in [false, true] {
        let options = DrawOptions {
            xray,
            ..DrawOptions::default()
        };
        let stage = stage_of(package, camera, &options);
        // `phase` is in frames, so that the second pass sees other times than the first.
        let mut play = |phase: f64| {
            for number in 0..600 {
                let time = (f64::from(number) + phase) / 60.0;
                painter.evaluate(&stage, time.into(), &mut frame);
                painter.paint(&stage, &frame);
            }
        };
        let first_pass = allocation_counter::measure(|| play(0.0));
        assert!(first_pass.count_total > 0, "the buffers have to grow");
        let second_pass = allocation_counter::measure(|| play(0.5));
        assert_eq!(second_pass.count_total, 0);
    }
}
