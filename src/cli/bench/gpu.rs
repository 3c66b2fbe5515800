//! Times frames until the adapter has finished them.

use std::time::Instant;

use serde::Serialize;

use super::stopwatch::{Percentiles, Unit, duration_of, measure};
use super::workload::Workload;
use crate::Result;
use crate::draw::DrawOptions;
use crate::gpu::{Gpu, Offscreen, TEXTURE_FORMAT};
use crate::render::{Renderer, StageView, Target, VideoWait};
use crate::scene::Frame;

const SAMPLES: usize = 120;

#[derive(Debug, Default, Serialize)]
pub struct GpuFigures {
    /// From the submission of a frame.
    pub frame_gpu_ms: Option<f64>,
    /// From the start of its evaluation.
    pub finished_frame_ms: Option<f64>,
    /// The greatest number of draw calls in a frame.
    pub draw_calls: Option<usize>,
    pub adapter: Option<String>,
}

pub fn measure_gpu(gpu: &Gpu, workload: &Workload) -> Result<GpuFigures> {
    let target = Offscreen::new(gpu, workload.size, TEXTURE_FORMAT)?;
    let mut view = StageView::new(Renderer::new(gpu, TEXTURE_FORMAT));
    view.load(workload.loaded);
    let options = DrawOptions::default();
    let stage = workload.stage(&options);
    let mut frame = Frame::default();
    let mut draw_calls = 0;
    let mut waits = Vec::new();
    let finished_ms = measure(SAMPLES, Unit::Milliseconds, |number| {
        let start = Instant::now();
        view.evaluate(&stage, workload.time_of(number).into(), &mut frame);
        let target = Target::cleared(&target.view);
        let drawn = view.draw(&stage, &frame, target, VideoWait::Never);
        draw_calls = draw_calls.max(drawn.draw_calls);
        waits.push(duration_of(|| gpu.wait_until_idle()));
        start.elapsed()
    });
    Ok(GpuFigures {
        frame_gpu_ms: Some(Percentiles::of(waits, Unit::Milliseconds).p50),
        finished_frame_ms: Some(finished_ms.p50),
        draw_calls: Some(draw_calls),
        adapter: Some(gpu.description()),
    })
}
