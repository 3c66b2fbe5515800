//! `cargo bench`: loading, frames, seeks and checking on generated charts, each as a ratio to the yardstick in the
//! same run. The yardstick is serde_json scanning the same bytes.

mod stress;

use std::time::Instant;

use phiscope::check::check;
use phiscope::cli::bench::measure_cpu;
use phiscope::package::{Loaded, Package};
use stress::Shape;

fn main() -> phiscope::Result<()> {
    let huge = Shape {
        lines: 200,
        notes: 100_000,
        events: 1_000_000,
        seconds: 180,
        is_hostile: false,
    };
    let shapes = [
        (
            "ordinary",
            Shape {
                lines: 24,
                notes: 1_200,
                events: 8_000,
                ..huge
            },
        ),
        (
            "tenth",
            Shape {
                lines: 50,
                notes: 10_000,
                events: 100_000,
                ..huge
            },
        ),
        ("huge", huge),
        (
            "hostile",
            Shape {
                is_hostile: true,
                ..huge
            },
        ),
        (
            "2,000 lines",
            Shape {
                lines: 2_000,
                events: 200_000,
                ..huge
            },
        ),
        (
            "one line",
            Shape {
                lines: 1,
                events: 50_000,
                ..huge
            },
        ),
        (
            "crowded",
            Shape {
                lines: 20,
                events: 500,
                seconds: 3,
                ..huge
            },
        ),
    ];
    println!("Load and check are in scans. Frames and seeks are in millionths of a scan.");
    println!(
        "{:12} {:>8} {:>6} {:>6} {:>7} {:>7} {:>7} {:>7} {:>7}",
        "chart", "scan ms", "load", "check", "frame", "seek", "full", "X-ray", "quads"
    );
    for (name, shape) in shapes {
        let package = Package::in_memory(&[("chart.json", shape.chart().as_bytes())])?;
        let loaded = Loaded::new(package);
        let figures = measure_cpu(&loaded)?;
        let (scan, start) = (figures.scan_ms.expect("the chart is JSON"), Instant::now());
        std::hint::black_box(check(&loaded));
        let (load, checking) = (
            figures.load_ms / scan,
            start.elapsed().as_secs_f64() * 1e3 / scan,
        );
        let frames = [
            figures.frame_cpu_us,
            figures.seek_cpu_us,
            figures.full_frame_cpu_us,
            figures.xray_frame_cpu_us,
        ];
        let frames = frames
            .map(|spread| format!("{:7.0}", spread.p50 * 1e3 / scan))
            .join(" ");
        println!(
            "{name:12} {scan:8.1} {load:6.2} {checking:6.2} {frames} {:7}",
            figures.quads
        );
    }
    Ok(())
}
