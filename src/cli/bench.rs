//! `phiscope bench`. docs/performance.md has the method.

use std::hint::black_box;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::loading::{LoadRequest, Media};
use super::terminal;
use crate::draw::{Camera, DEFAULT_ASPECT, DrawOptions, Painter, Stage, default_size};
use crate::gpu::{Gpu, Offscreen, TEXTURE_FORMAT};
use crate::package::{Loaded, Package};
use crate::render::{Renderer, StageView, Target, VideoWait, stage_of};
use crate::scene::Frame;
use crate::{Result, format, tr};

const SAMPLES: usize = 600;
/// What each measurement may take, so that the command ends soon on any chart.
const PATIENCE: Duration = Duration::from_millis(1000);

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "CHART", help = tr!("cli-chart"))]
    path: PathBuf,
    #[arg(long, help = tr!("cli-json"))]
    json: bool,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Spread {
    pub p50: f64,
    pub p99: f64,
}

#[derive(Debug, Serialize)]
pub struct CpuFigures {
    /// The yardstick: serde_json skipping over the same bytes. Absent unless they are JSON in UTF-8.
    pub scan_ms: Option<f64>,
    pub load_ms: f64,
    pub load_per_scan: Option<f64>,
    pub frame_cpu_us: Spread,
    pub seek_cpu_us: Spread,
    pub full_frame_cpu_us: Spread,
    pub xray_frame_cpu_us: Spread,
    /// The median in a frame.
    pub quads: usize,
}

#[derive(Debug, Default, Serialize)]
struct GpuFigures {
    frame_gpu_ms: Option<f64>,
    /// The most in a frame.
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

fn seconds_of<T>(work: impl FnOnce() -> T) -> f64 {
    let start = Instant::now();
    let result = black_box(work());
    let seconds = start.elapsed().as_secs_f64();
    drop(result);
    seconds
}

/// Takes up to `most` samples, at least three, each in seconds. The result is multiplied by `unit`.
fn sample(most: usize, unit: f64, mut take: impl FnMut(usize) -> f64) -> Spread {
    let start = Instant::now();
    let mut samples: Vec<f64> = (0..most)
        .take_while(|&number| number < 3 || start.elapsed() < PATIENCE)
        .map(&mut take)
        .collect();
    samples.sort_by(f64::total_cmp);
    let at = |percent: usize| (samples[samples.len() * percent / 100] * unit * 1e3).round() / 1e3;
    Spread {
        p50: at(50),
        p99: at(99),
    }
}

/// Times spread evenly up to the last note, in an order that still covers the chart if it is cut short.
fn sample_time(package: &Package, number: usize) -> f64 {
    const COPRIME_STRIDE: usize = 371;
    let end = package
        .chart
        .hits
        .time_of_combo(package.chart.hits.full_combo())
        .unwrap_or(package.chart.end);
    end * ((number * COPRIME_STRIDE % SAMPLES) as f64 + 0.5) / SAMPLES as f64
}

fn camera() -> Camera {
    Camera::filling(default_size(DEFAULT_ASPECT), DEFAULT_ASPECT)
}

pub fn measure_cpu(loaded: &Loaded) -> Result<CpuFigures> {
    let package = &*loaded.package;
    let bytes = package.files.read(&package.chart_name)?;
    let scan = || serde_json::from_slice::<serde::de::IgnoredAny>(&bytes);
    let scan_ms = scan()
        .is_ok()
        .then(|| sample(21, 1e3, |_| seconds_of(scan)).p50);
    let load_ms = sample(21, 1e3, |_| seconds_of(|| format::read(&bytes))).p50;
    drop(bytes);

    let (mut painter, camera) = (Painter::new(loaded.assets.clone(), None, 8192), camera());
    let mut frame = Frame::default();
    let mut paint = |time: f64, stage: &Stage| {
        painter.evaluate(stage, time.into(), &mut frame);
        painter.paint(stage, &frame);
        painter.list.quads.len()
    };
    let bare = DrawOptions {
        hud: false,
        hit_effects: false,
        ..DrawOptions::default()
    };
    let mut quads = Vec::new();
    let mut frames = |options: &DrawOptions, quads: &mut Vec<usize>| {
        sample(SAMPLES, 1e6, |number| {
            let time = sample_time(package, number);
            let stage = stage_of(package, camera, options);
            paint(time - 2.0 / 60.0, &stage);
            quads.push(paint(time - 1.0 / 60.0, &stage));
            seconds_of(|| paint(time, &stage))
        })
    };
    let frame_cpu_us = frames(&bare, &mut Vec::new());
    let full_frame_cpu_us = frames(&DrawOptions::default(), &mut quads);
    let xray_frame_cpu_us = frames(
        &DrawOptions {
            xray: true,
            ..DrawOptions::default()
        },
        &mut Vec::new(),
    );
    let mut random = fastrand::Rng::with_seed(1);
    let seek_cpu_us = sample(SAMPLES, 1e6, |_| {
        let time = sample_time(package, random.usize(..SAMPLES)) + random.f64() / 60.0;
        let stage = stage_of(package, camera, &bare);
        seconds_of(|| paint(time, &stage))
    });
    quads.sort_unstable();
    let load_per_scan = scan_ms
        .filter(|&scan| scan > 0.0)
        .map(|scan| (load_ms / scan * 100.0).round() / 100.0);
    Ok(CpuFigures {
        scan_ms,
        load_ms,
        load_per_scan,
        frame_cpu_us,
        seek_cpu_us,
        full_frame_cpu_us,
        xray_frame_cpu_us,
        quads: quads[quads.len() / 2],
    })
}

/// From the submission of a frame until the adapter has finished it.
fn measure_gpu(loaded: &Loaded) -> Result<GpuFigures> {
    let package = &*loaded.package;
    let gpu = Gpu::headless()?;
    let mut view = StageView::new(Renderer::new(&gpu, TEXTURE_FORMAT));
    view.load(loaded);
    let target = Offscreen::new(&gpu, default_size(DEFAULT_ASPECT), TEXTURE_FORMAT)?;
    let (options, mut draw_calls) = (&DrawOptions::default(), 0);
    let stage = stage_of(package, camera(), options);
    let mut evaluated = Frame::default();
    let frame = sample(120, 1e3, |number| {
        view.evaluate(&stage, sample_time(package, number).into(), &mut evaluated);
        let drawn = view.draw(
            &stage,
            &evaluated,
            Target::cleared(&target.view),
            VideoWait::Never,
        );
        draw_calls = drawn.draw_calls.max(draw_calls);
        seconds_of(|| gpu.wait_until_idle())
    });
    Ok(GpuFigures {
        frame_gpu_ms: Some(frame.p50),
        draw_calls: Some(draw_calls),
        adapter: Some(gpu.description()),
    })
}

/// Linux keeps the peak. Elsewhere this is the present size.
fn resident_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak = status.lines().find_map(|row| {
        row.strip_prefix("VmHWM:")?
            .split_whitespace()
            .next()?
            .parse::<usize>()
            .ok()
    });
    let bytes = peak
        .map(|kibibytes| kibibytes * 1024)
        .or_else(|| Some(memory_stats::memory_stats()?.physical_mem))?;
    Some((bytes as f64 / 1e5).round() / 10.0)
}

pub fn run(arguments: Arguments, chart: Option<String>) -> Result<ExitCode> {
    let loaded = LoadRequest::new(arguments.path, chart, Media::Pictures).load()?;
    let peak_rss_mb = resident_megabytes();
    let cpu = measure_cpu(&loaded)?;
    let gpu = measure_gpu(&loaded)
        .map_err(|error| terminal::warning(&error))
        .unwrap_or_default();
    let figures = Figures {
        cpu,
        gpu,
        peak_rss_mb,
    };
    terminal::print(if arguments.json {
        terminal::json_line(&figures)
    } else {
        text(&figures)
    })?;
    Ok(ExitCode::SUCCESS)
}

fn text(
    Figures {
        cpu,
        gpu,
        peak_rss_mb,
    }: &Figures,
) -> String {
    let spread = |spread: Spread| tr!("bench-spread", p50 = spread.p50, p99 = spread.p99);
    let rows = [
        Some(tr!("bench-load", ms = cpu.load_ms)),
        cpu.scan_ms
            .zip(cpu.load_per_scan)
            .map(|(ms, ratio)| tr!("bench-scan", ms = ms, ratio = ratio)),
        Some(tr!("bench-frame", spread = spread(cpu.frame_cpu_us))),
        Some(tr!("bench-seek", spread = spread(cpu.seek_cpu_us))),
        Some(tr!(
            "bench-full-frame",
            spread = spread(cpu.full_frame_cpu_us),
            quads = cpu.quads
        )),
        Some(tr!(
            "bench-xray-frame",
            spread = spread(cpu.xray_frame_cpu_us)
        )),
        gpu.frame_gpu_ms
            .zip(gpu.adapter.as_ref())
            .map(|(ms, name)| {
                tr!(
                    "bench-gpu",
                    ms = ms,
                    calls = gpu.draw_calls.unwrap_or(0),
                    adapter = name
                )
            }),
        peak_rss_mb.map(|megabytes| tr!("bench-memory", mb = megabytes)),
    ];
    rows.into_iter().flatten().map(|row| row + "\n").collect()
}
