//! `phiscope bench` times loading, frames and seeks. docs/performance.md has the method.

mod command;
mod cpu;
mod gpu;
mod memory;
mod stopwatch;
mod workload;

pub use command::{Arguments, run};
pub use cpu::{CpuFigures, measure_cpu};
pub use stopwatch::Percentiles;
pub use workload::Workload;
