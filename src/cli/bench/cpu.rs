//! Times loading, and the CPU's share of a frame.

use serde::Serialize;

use super::stopwatch::{Percentiles, Unit, duration_of, measure};
use super::workload::{FRAME_SAMPLES, FRAMES_PER_SECOND, Workload};
use crate::draw::{DrawOptions, Painter, Stage};
use crate::scene::Frame;
use crate::{Result, format};

const LOAD_SAMPLES: usize = 21;

#[derive(Debug, Serialize)]
pub struct CpuFigures {
    /// How long serde_json takes to skip over the same bytes, if they are JSON in UTF-8. It is the
    /// yardstick for the other figures.
    pub scan_ms: Option<f64>,
    pub load_ms: f64,
    pub load_per_scan: Option<f64>,
    pub frame_cpu_us: Percentiles,
    pub seek_cpu_us: Percentiles,
    pub full_frame_cpu_us: Percentiles,
    pub xray_frame_cpu_us: Percentiles,
    /// The median number of quads in a full frame.
    pub quads: usize,
}

fn median_ms<T>(work: impl Fn() -> T) -> f64 {
    measure(LOAD_SAMPLES, Unit::Milliseconds, |_| duration_of(&work)).p50
}

/// The cost of frames during play.
struct FrameCost {
    cpu_us: Percentiles,
    median_quads: usize,
}

/// Times the painting of one chart's frames.
struct FrameTimer<'a> {
    workload: &'a Workload<'a>,
    painter: Painter,
    frame: Frame,
}

impl<'a> FrameTimer<'a> {
    fn new(workload: &'a Workload) -> Self {
        const MAX_TEXTURE_SIDE: u32 = 8192;
        let loaded = workload.loaded;
        Self {
            workload,
            painter: Painter::new(
                loaded.assets.clone(),
                loaded.skin.as_deref(),
                MAX_TEXTURE_SIDE,
            ),
            frame: Frame::default(),
        }
    }

    fn paint(&mut self, time: f64, stage: &Stage) {
        self.painter.evaluate(stage, time.into(), &mut self.frame);
        self.painter.paint(stage, &self.frame);
    }

    fn measure_play(&mut self, options: &DrawOptions) -> FrameCost {
        let stage = self.workload.stage(options);
        let mut quads = Vec::new();
        let cpu_us = measure(FRAME_SAMPLES, Unit::Microseconds, |number| {
            let time = self.workload.time_of(number);
            // The two frames before warm the caches, as they would during play.
            self.paint(time - 2.0 / FRAMES_PER_SECOND, &stage);
            self.paint(time - 1.0 / FRAMES_PER_SECOND, &stage);
            quads.push(self.painter.list.quads.len());
            duration_of(|| self.paint(time, &stage))
        });
        quads.sort_unstable();
        FrameCost {
            cpu_us,
            median_quads: quads[quads.len() / 2],
        }
    }

    fn measure_seeks(&mut self, options: &DrawOptions) -> Percentiles {
        let stage = self.workload.stage(options);
        let mut random = fastrand::Rng::with_seed(1);
        measure(FRAME_SAMPLES, Unit::Microseconds, |_| {
            let number = random.usize(..FRAME_SAMPLES);
            let time = self.workload.time_of(number) + random.f64() / FRAMES_PER_SECOND;
            duration_of(|| self.paint(time, &stage))
        })
    }
}

/// How long serde_json takes to skip over the bytes, if they are JSON.
fn measure_scan(bytes: &[u8]) -> Option<f64> {
    let scan = || serde_json::from_slice::<serde::de::IgnoredAny>(bytes);
    scan().ok()?;
    Some(median_ms(scan))
}

pub fn measure_cpu(workload: &Workload) -> Result<CpuFigures> {
    let package = &*workload.loaded.package;
    let bytes = package.files.read(&package.chart_name)?;
    let scan_ms = measure_scan(&bytes);
    let load_ms =
        median_ms(|| format::read_under(&bytes, package.chart.rules, &package.info.phira));
    drop(bytes);
    let mut load_per_scan = None;
    if let Some(scan_ms) = scan_ms
        && scan_ms > 0.0
    {
        load_per_scan = Some((load_ms / scan_ms * 100.0).round() / 100.0);
    }

    let bare = DrawOptions {
        hud: false,
        hit_effects: false,
        ..DrawOptions::default()
    };
    let xray = DrawOptions {
        xray: true,
        ..DrawOptions::default()
    };
    let mut timer = FrameTimer::new(workload);
    let bare_frames = timer.measure_play(&bare);
    let full_frames = timer.measure_play(&DrawOptions::default());
    let xray_frames = timer.measure_play(&xray);
    Ok(CpuFigures {
        scan_ms,
        load_ms,
        load_per_scan,
        frame_cpu_us: bare_frames.cpu_us,
        seek_cpu_us: timer.measure_seeks(&bare),
        full_frame_cpu_us: full_frames.cpu_us,
        xray_frame_cpu_us: xray_frames.cpu_us,
        quads: full_frames.median_quads,
    })
}
