//! Reads the arguments of `bench`, and prints its figures.

use std::path::PathBuf;
use std::process::ExitCode;

use glam::UVec2;
use serde::Serialize;

use super::cpu::{CpuFigures, measure_cpu};
use super::gpu::{GpuFigures, measure_gpu};
use super::memory::resident_megabytes;
use super::stopwatch::Percentiles;
use super::workload::Workload;
use crate::chart::Rules;
use crate::cli::arguments::parse_size;
use crate::cli::loading::{LoadRequest, Media};
use crate::cli::terminal;
use crate::gpu::Gpu;
use crate::timecode::Moment;
use crate::{Result, tr};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "CHART", help = tr!("cli-chart"))]
    path: PathBuf,
    #[arg(long, help = tr!("cli-json"))]
    json: bool,
    #[arg(long, value_name = "rpe|phira", default_value = "rpe", help = tr!("cli-rules"))]
    #[arg(value_enum, hide_possible_values = true, hide_default_value = true)]
    rules: Rules,
    #[arg(long, value_name = "PACK", help = tr!("cli-skin"))]
    skin: Option<PathBuf>,
    #[arg(long, value_name = "WxH", value_parser = parse_size, help = tr!("cli-bench-size"))]
    size: Option<UVec2>,
    #[arg(long, value_name = "TIME", allow_hyphen_values = true, help = tr!("cli-bench-at"))]
    at: Option<Moment>,
}

#[derive(Debug, Serialize)]
struct Figures {
    #[serde(flatten)]
    cpu: CpuFigures,
    #[serde(flatten)]
    gpu: GpuFigures,
    peak_rss_mb: Option<f64>,
}

pub fn run(arguments: Arguments, chart: Option<String>) -> Result<ExitCode> {
    let request = LoadRequest::new(arguments.path, chart, Media::Pictures);
    let loaded = request
        .under(arguments.rules)
        .with_skin(arguments.skin)
        .load()?;
    let peak_rss_mb = resident_megabytes();
    let mut workload = Workload::whole_chart(&loaded);
    if let Some(size) = arguments.size {
        workload.size = size;
    }
    if let Some(moment) = arguments.at {
        workload.stretch_start = Some(moment.chart_time(&loaded.package.chart)?);
    }

    let cpu = measure_cpu(&workload)?;
    let gpu = match Gpu::headless() {
        Ok(gpu) => measure_gpu(&gpu, &workload)?,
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
        text(&figures, workload.size)
    };
    terminal::print(output)?;
    Ok(ExitCode::SUCCESS)
}

fn percentiles_text(times: Percentiles) -> String {
    tr!("bench-percentiles", p50 = times.p50, p99 = times.p99)
}

fn text(figures: &Figures, size: UVec2) -> String {
    let Figures { cpu, gpu, .. } = figures;
    let mut rows = vec![tr!("bench-load", ms = cpu.load_ms)];
    if let Some(ms) = cpu.scan_ms
        && let Some(ratio) = cpu.load_per_scan
    {
        rows.push(tr!("bench-scan", ms = ms, ratio = ratio));
    }
    rows.push(tr!(
        "bench-frame",
        times = percentiles_text(cpu.frame_cpu_us)
    ));
    rows.push(tr!("bench-seek", times = percentiles_text(cpu.seek_cpu_us)));
    let times = percentiles_text(cpu.full_frame_cpu_us);
    rows.push(tr!("bench-full-frame", times = times, quads = cpu.quads));
    let times = percentiles_text(cpu.xray_frame_cpu_us);
    rows.push(tr!("bench-xray-frame", times = times));
    if let Some(ms) = gpu.frame_gpu_ms
        && let Some(calls) = gpu.draw_calls
        && let Some(adapter) = &gpu.adapter
    {
        rows.push(tr!("bench-gpu", ms = ms, calls = calls, adapter = adapter));
    }
    if let Some(ms) = gpu.finished_frame_ms {
        let size = format!("{}×{}", size.x, size.y);
        rows.push(tr!("bench-finished-frame", ms = ms, size = size));
    }
    if let Some(megabytes) = figures.peak_rss_mb {
        rows.push(tr!("bench-memory", mb = megabytes));
    }
    rows.join("\n") + "\n"
}
