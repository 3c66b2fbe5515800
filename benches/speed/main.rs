//! `cargo bench` times loading, frames, seeks and checking on generated charts.
//!
//! Each figure is a ratio to a yardstick from the same run, which is the time that serde_json takes
//! to scan the same bytes.

mod stress;

use std::time::Instant;

use phiscope::chart::Rules;
use phiscope::check::check;
use phiscope::cli::bench::{Percentiles, Workload, measure_cpu};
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
        "{:12} {:6} {:>8} {:>6} {:>6} {:>7} {:>7} {:>7} {:>7} {:>7}",
        "chart", "rules", "scan ms", "load", "check", "frame", "seek", "full", "X-ray", "quads"
    );
    for chart in &CHARTS {
        let loaded = Loaded::new(Package::in_memory(&[(
            "chart.json",
            chart.json().as_bytes(),
        )])?);
        let start = Instant::now();
        std::hint::black_box(check(&loaded));
        let check_ms = start.elapsed().as_secs_f64() * 1e3;
        print_row(chart.name, &loaded, Some(check_ms))?;
        print_row(chart.name, &loaded.under(Rules::Phira)?, None)?;
    }
    Ok(())
}

/// Checking takes in both rules, so only one row of a chart has its time.
fn print_row(name: &str, loaded: &Loaded, check_ms: Option<f64>) -> phiscope::Result<()> {
    let figures = measure_cpu(&Workload::whole_chart(loaded))?;
    let scan_ms = figures.scan_ms.expect("the chart is JSON");
    let check = check_ms.map_or(String::new(), |ms| format!("{:.2}", ms / scan_ms));
    let millionths = |microseconds: Percentiles| microseconds.p50 * 1e3 / scan_ms;
    println!(
        "{name:12} {:6} {scan_ms:8.1} {:6.2} {check:>6} {:7.0} {:7.0} {:7.0} {:7.0} {:7}",
        loaded.package.chart.rules.name(),
        figures.load_ms / scan_ms,
        millionths(figures.frame_cpu_us),
        millionths(figures.seek_cpu_us),
        millionths(figures.full_frame_cpu_us),
        millionths(figures.xray_frame_cpu_us),
        figures.quads
    );
    Ok(())
}
