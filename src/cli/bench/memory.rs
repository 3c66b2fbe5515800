//! Measures the memory of this process.

/// The peak of resident memory on Linux, and the present size elsewhere.
pub fn resident_megabytes() -> Option<f64> {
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
