//! `phiscope bench` times loading, frames and seeks. docs/performance.md has the method.

use std::hint::black_box;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::loading::{LoadRequest, Media};
use super::terminal;
use crate::chart::Rules;
use crate::draw::{Camera, DEFAULT_ASPECT, DrawOptions, Painter, Stage, default_size};
use crate::gpu::{Gpu, Offscreen, TEXTURE_FORMAT};
use crate::package::{Loaded, Package};
use crate::render::{Renderer, StageView, Target, VideoWait, stage_of};
use crate::scene::Frame;
use crate::{Result, format, tr};

const LOAD_SAMPLES: usize = 21;
const FRAME_SAMPLES: usize = 600;
const GPU_SAMPLES: usize = 120;
/// A measurement stops after this long, so that the command ends soon on any chart.
const MAX_MEASUREMENT_TIME: Duration = Duration::from_secs(1);
/// This many samples are taken however long they take.
const MIN_SAMPLES: usize = 3;
const FRAMES_PER_SECOND: f64 = 60.0;

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "CHART", help = tr!("cli-chart"))]
    path: PathBuf,
    #[arg(long, help = tr!("cli-json"))]
    json: bool,
    #[arg(long, value_name = "rpe|phira", default_value = "rpe", help = tr!("cli-rules"))]
    #[arg(value_enum, hide_possible_values = true, hide_default_value = true)]
    rules: Rules,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Percentiles {
    pub p50: f64,
    pub p99: f64,
}

impl Percentiles {
    fn text(self) -> String {
        tr!("bench-percentiles", p50 = self.p50, p99 = self.p99)
    }
}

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

#[derive(Debug, Default, Serialize)]
struct GpuFigures {
    frame_gpu_ms: Option<f64>,
    /// The greatest number of draw calls in a frame.
    draw_calls: Option<usize>,
    adapter: Option<String>,
}

#[derive(Debug, Serialize)]
struct Figures {
    #[serde(flatten)]
    cpu: CpuFigures,
    #[serde(flatten)]
    gpu: GpuFigures,
    peak_rss_mb: Option<f64>,
}

/// The time that `work` takes, not counting that of freeing its result.
fn duration_of<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    let result = black_box(work());
    let duration = start.elapsed();
    drop(result);
    duration
}

#[derive(Clone, Copy)]
enum Unit {
    Milliseconds,
    Microseconds,
}

impl Unit {
    /// The duration in this unit, to three decimals.
    fn express(self, duration: Duration) -> f64 {
        let per_second = match self {
            Self::Milliseconds => 1e3,
            Self::Microseconds => 1e6,
        };
        (duration.as_secs_f64() * per_second * 1e3).round() / 1e3
    }
}

/// Calls `take_sample` with the numbers from 0 up to `max_samples`, or until time runs out.
fn measure(
    max_samples: usize,
    unit: Unit,
    mut take_sample: impl FnMut(usize) -> Duration,
) -> Percentiles {
    let start = Instant::now();
    let mut samples = Vec::with_capacity(max_samples);
    for number in 0..max_samples {
        if number >= MIN_SAMPLES && start.elapsed() >= MAX_MEASUREMENT_TIME {
            break;
        }
        samples.push(take_sample(number));
    }
    samples.sort_unstable();
    Percentiles {
        p50: unit.express(samples[samples.len() / 2]),
        p99: unit.express(samples[samples.len() * 99 / 100]),
    }
}

fn median_ms<T>(work: impl Fn() -> T) -> f64 {
    measure(LOAD_SAMPLES, Unit::Milliseconds, |_| duration_of(&work)).p50
}

/// The times are spread evenly up to the last note, in an order that still covers the whole chart
/// if the measurement is cut short.
fn sample_time(package: &Package, number: usize) -> f64 {
    /// It shares no factor with the number of samples, so each time comes up once.
    const STRIDE: usize = 371;
    let hits = &package.chart.hits;
    let last_hit = hits.time_of_combo(hits.full_combo());
    let end = last_hit.unwrap_or(package.chart.end);
    end * ((number * STRIDE % FRAME_SAMPLES) as f64 + 0.5) / FRAME_SAMPLES as f64
}

fn camera() -> Camera {
    Camera::filling(default_size(DEFAULT_ASPECT), DEFAULT_ASPECT)
}

/// The cost of frames during play.
struct FrameCost {
    cpu_us: Percentiles,
    median_quads: usize,
}

/// Times the painting of one chart's frames.
struct FrameTimer<'a> {
    package: &'a Package,
    painter: Painter,
    frame: Frame,
}

impl<'a> FrameTimer<'a> {
    fn new(loaded: &'a Loaded) -> Self {
        const MAX_TEXTURE_SIDE: u32 = 8192;
        Self {
            package: &loaded.package,
            painter: Painter::new(loaded.assets.clone(), None, MAX_TEXTURE_SIDE),
            frame: Frame::default(),
        }
    }

    fn paint(&mut self, time: f64, stage: &Stage) {
        self.painter.evaluate(stage, time.into(), &mut self.frame);
        self.painter.paint(stage, &self.frame);
    }

    fn measure_play(&mut self, options: &DrawOptions) -> FrameCost {
        let stage = stage_of(self.package, camera(), options);
        let mut quads = Vec::new();
        let cpu_us = measure(FRAME_SAMPLES, Unit::Microseconds, |number| {
            let time = sample_time(self.package, number);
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
        let stage = stage_of(self.package, camera(), options);
        let mut random = fastrand::Rng::with_seed(1);
        measure(FRAME_SAMPLES, Unit::Microseconds, |_| {
            let number = random.usize(..FRAME_SAMPLES);
            let time = sample_time(self.package, number) + random.f64() / FRAMES_PER_SECOND;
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

pub fn measure_cpu(loaded: &Loaded) -> Result<CpuFigures> {
    let package = &*loaded.package;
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
    let mut timer = FrameTimer::new(loaded);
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

/// Measures the time from the submission of a frame until the adapter has finished it.
fn measure_gpu(loaded: &Loaded) -> Result<GpuFigures> {
    let package = &*loaded.package;
    let gpu = Gpu::headless()?;
    let mut view = StageView::new(Renderer::new(&gpu, TEXTURE_FORMAT));
    view.load(loaded);
    let target = Offscreen::new(&gpu, default_size(DEFAULT_ASPECT), TEXTURE_FORMAT)?;
    let options = DrawOptions::default();
    let stage = stage_of(package, camera(), &options);
    let mut frame = Frame::default();
    let mut draw_calls = 0;
    let gpu_ms = measure(GPU_SAMPLES, Unit::Milliseconds, |number| {
        view.evaluate(&stage, sample_time(package, number).into(), &mut frame);
        let target = Target::cleared(&target.view);
        let drawn = view.draw(&stage, &frame, target, VideoWait::Never);
        draw_calls = draw_calls.max(drawn.draw_calls);
        duration_of(|| gpu.wait_until_idle())
    });
    Ok(GpuFigures {
        frame_gpu_ms: Some(gpu_ms.p50),
        draw_calls: Some(draw_calls),
        adapter: Some(gpu.description()),
    })
}

/// The peak of resident memory on Linux, and the present size elsewhere.
fn resident_megabytes() -> Option<f64> {
    let bytes = match peak_resident_bytes() {
        Some(bytes) => bytes,
        None => memory_stats::memory_stats()?.physical_mem,
    };
    Some((bytes as f64 / 1e5).round() / 10.0)
}

/// Only Linux has this file.
fn peak_resident_bytes() -> Option<usize> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let row = status.lines().find_map(|row| row.strip_prefix("VmHWM:"))?;
    let kibibytes: usize = row.split_whitespace().next()?.parse().ok()?;
    Some(kibibytes * 1024)
}

pub fn run(arguments: Arguments, chart: Option<String>) -> Result<ExitCode> {
    let request = LoadRequest::new(arguments.path, chart, Media::Pictures);
    let loaded = request.under(arguments.rules).load()?;
    let peak_rss_mb = resident_megabytes();
    let cpu = measure_cpu(&loaded)?;
    let gpu = match measure_gpu(&loaded) {
        Ok(figures) => figures,
        Err(error) => {
            terminal::warning(&error);
            GpuFigures::default()
        }
    };
    let figures = Figures {
        cpu,
        gpu,
        peak_rss_mb,
    };
    let output = if arguments.json {
        terminal::json_line(&figures)
    } else {
        text(&figures)
    };
    terminal::print(output)?;
    Ok(ExitCode::SUCCESS)
}

fn text(figures: &Figures) -> String {
    let Figures { cpu, gpu, .. } = figures;
    let mut rows = vec![tr!("bench-load", ms = cpu.load_ms)];
    if let Some(ms) = cpu.scan_ms
        && let Some(ratio) = cpu.load_per_scan
    {
        rows.push(tr!("bench-scan", ms = ms, ratio = ratio));
    }
    rows.push(tr!("bench-frame", times = cpu.frame_cpu_us.text()));
    rows.push(tr!("bench-seek", times = cpu.seek_cpu_us.text()));
    let times = cpu.full_frame_cpu_us.text();
    rows.push(tr!("bench-full-frame", times = times, quads = cpu.quads));
    let times = cpu.xray_frame_cpu_us.text();
    rows.push(tr!("bench-xray-frame", times = times));
    if let Some(ms) = gpu.frame_gpu_ms
        && let Some(calls) = gpu.draw_calls
        && let Some(adapter) = &gpu.adapter
    {
        rows.push(tr!("bench-gpu", ms = ms, calls = calls, adapter = adapter));
    }
    if let Some(megabytes) = figures.peak_rss_mb {
        rows.push(tr!("bench-memory", mb = megabytes));
    }
    rows.join("\n") + "\n"
}
