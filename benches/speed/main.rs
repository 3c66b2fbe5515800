//! `cargo bench` times loading, frames, seeks and checking on generated charts.
//!
//! Each figure is a ratio to a yardstick from the same run, which is the time that serde_json takes
//! to scan the same bytes.

mod stress;

use std::time::Instant;

use phiscope::check::check;
use phiscope::cli::bench::{Percentiles, measure_cpu};
use phiscope::package::{Loaded, Package};
use stress::StressChart;

const HUGE: StressChart = StressChart {
    name: "huge",
    lines: 200,
    notes: 100_000,
    events: 1_000_000,
    seconds: 180,
    is_hostile: false,
};

const CHARTS: [StressChart; 7] = [
    StressChart {
        name: "ordinary",
        lines: 24,
        notes: 1_200,
        events: 8_000,
        ..HUGE
    },
    StressChart {
        name: "tenth",
        lines: 50,
        notes: 10_000,
        events: 100_000,
        ..HUGE
    },
    HUGE,
    StressChart {
        name: "hostile",
        is_hostile: true,
        ..HUGE
    },
    StressChart {
        name: "2,000 lines",
        lines: 2_000,
        events: 200_000,
        ..HUGE
    },
    StressChart {
        name: "one line",
        lines: 1,
        events: 50_000,
        ..HUGE
    },
    StressChart {
        name: "crowded",
        lines: 20,
        events: 500,
        seconds: 3,
        ..HUGE
    },
];

fn main() -> phiscope::Result<()> {
    println!("Load and check are in scans. Frames and seeks are in millionths of a scan.");
    println!(
        "{:12} {:>8} {:>6} {:>6} {:>7} {:>7} {:>7} {:>7} {:>7}",
        "chart", "scan ms", "load", "check", "frame", "seek", "full", "X-ray", "quads"
    );
    for chart in &CHARTS {
        print_row(chart)?;
    }
    Ok(())
}

fn print_row(chart: &StressChart) -> phiscope::Result<()> {
    let package = Package::in_memory(&[("chart.json", chart.json().as_bytes())])?;
    let loaded = Loaded::new(package);
    let figures = measure_cpu(&loaded)?;
    let start = Instant::now();
    std::hint::black_box(check(&loaded));
    let check_ms = start.elapsed().as_secs_f64() * 1e3;

    let scan_ms = figures.scan_ms.expect("the chart is JSON");
    let millionths = |microseconds: Percentiles| microseconds.p50 * 1e3 / scan_ms;
    println!(
        "{:12} {scan_ms:8.1} {:6.2} {:6.2} {:7.0} {:7.0} {:7.0} {:7.0} {:7}",
        chart.name,
        figures.load_ms / scan_ms,
        check_ms / scan_ms,
        millionths(figures.frame_cpu_us),
        millionths(figures.seek_cpu_us),
        millionths(figures.full_frame_cpu_us),
        millionths(figures.xray_frame_cpu_us),
        figures.quads
    );
    Ok(())
}
