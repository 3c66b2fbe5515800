//! The times at which the stage is sampled, and what is said when sampling takes too long.

use crate::check::line_checker::LineChecker;
use crate::msg;
use crate::report::{Finding, Rule};

/// How long before its hit a note is sampled for the last time.
pub const JUST_BEFORE_SECONDS: f64 = 1e-3;
const SAMPLES_PER_SECOND: f64 = 60.0;
/// How many poses one sweep of all lines may cost. Only charts with thousands of lines or hours of
/// play reach this, and they are sampled less often.
const MAX_POSES: usize = 8_000_000;
/// No line gets a larger share of the poses than if the chart had this many lines.
const MIN_SHARES: usize = 16;

/// Evenly spaced chart times.
#[derive(Clone, Copy)]
pub struct Sweep {
    /// The time at which the music starts.
    pub start: f64,
    /// The seconds from one sample to the next.
    pub step: f64,
    samples: usize,
}

impl Sweep {
    pub fn times(self) -> impl DoubleEndedIterator<Item = f64> {
        (0..self.samples).map(move |sample| self.start + sample as f64 * self.step)
    }
}

impl LineChecker<'_> {
    /// From the start of the music up to `end`.
    pub(in crate::check) fn sweep_until(&self, end: f64) -> Sweep {
        let chart = &self.package.chart;
        let start = chart.offset.music_start().seconds();
        let poses_for_line = MAX_POSES / chart.lines.len().max(MIN_SHARES);
        // Each sample costs a pose of the line and of each of its fathers.
        let max_samples = (poses_for_line / self.line.pose_cost()).max(1);
        let step = ((end - start) / max_samples as f64).max(1.0 / SAMPLES_PER_SECOND);
        Sweep {
            start,
            step,
            samples: ((end - start) / step).ceil() as usize,
        }
    }

    pub(super) fn report_sweep_stopped(&mut self, time: f64) {
        let finding = Finding::new(Rule::CheckIncomplete, msg!("check-too-crowded"));
        self.add_once(finding.on_line(self.index).during(time, time));
    }
}
