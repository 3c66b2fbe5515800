use std::sync::Arc;

use phiscope::draw::{Camera, DrawOptions, Painter};

use crate::common::{generate, package};

#[test]
fn a_steady_frame_allocates_nothing() {
    let package = package(&generate::chart(3), &[]);
    let (mut painter, camera) = (
        Painter::new(Arc::default(), None, 2048),
        Camera::filling(glam::UVec2::new(1350, 900), 1.5),
    );
    for layers in [
        DrawOptions::default(),
        DrawOptions {
            xray: true,
            ..DrawOptions::default()
        },
    ] {
        let mut play = |phase: f64| {
            (0..600).for_each(|frame| {
                painter.paint(
                    &package,
                    (f64::from(frame) + phase) / 60.0,
                    &camera,
                    &layers,
                )
            })
        };
        assert!(
            allocation_counter::measure(|| play(0.0)).count_total > 0,
            "the first pass grows the buffers"
        );
        assert_eq!(allocation_counter::measure(|| play(0.5)).count_total, 0);
    }
}
