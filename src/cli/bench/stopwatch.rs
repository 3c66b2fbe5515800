//! Times a piece of work again and again.

use std::hint::black_box;
use std::time::{Duration, Instant};

use serde::Serialize;

/// A measurement stops after this long, so that the command ends soon on any chart.
const MAX_MEASUREMENT_TIME: Duration = Duration::from_secs(1);
/// This many samples are taken however long they take.
const MIN_SAMPLES: usize = 3;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Percentiles {
    pub p50: f64,
    pub p99: f64,
}

impl Percentiles {
    pub(super) fn of(mut samples: Vec<Duration>, unit: Unit) -> Self {
        samples.sort_unstable();
        Self {
            p50: unit.express(samples[samples.len() / 2]),
            p99: unit.express(samples[samples.len() * 99 / 100]),
        }
    }
}

/// The time that `work` takes, not counting that of freeing its result.
pub fn duration_of<T>(work: impl FnOnce() -> T) -> Duration {
    let start = Instant::now();
    let result = black_box(work());
    let duration = start.elapsed();
    drop(result);
    duration
}

#[derive(Clone, Copy)]
pub enum Unit {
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
pub fn measure(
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
    Percentiles::of(samples, unit)
}
