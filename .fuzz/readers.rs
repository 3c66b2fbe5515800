//! Fuzzes the reader that `READER` names: rpe, pec, official, metadata, extra or shader.
//! docs/development.md has the commands.
#![no_main]

#[path = "../tests/it/common/exercise.rs"]
mod exercise;

use std::sync::LazyLock;

use exercise::{SMALL_CHART, exercise};

static READER: LazyLock<String> =
    LazyLock::new(|| std::env::var("READER").expect("READER names the reader to fuzz"));

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let beside_chart = |name| exercise(&[("chart.json", SMALL_CHART), (name, data)]);
    match READER.as_str() {
        // The content decides the format, so these three differ only in their seeds.
        "rpe" | "pec" | "official" => {
            _ = exercise(&[("info.yml", b"chart: chart"), ("chart", data)])
        }
        "metadata" => _ = ["info.yml", "info.txt", "info.csv"].map(beside_chart),
        "extra" => _ = beside_chart("extra.json"),
        "shader" => _ = phiscope::media::glsl::translate(&phiscope::format::decode(data)),
        other => panic!("there is no reader called {other}"),
    }
});
