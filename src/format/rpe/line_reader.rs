//! What is needed to read any part of one judge line.

use super::reporter::Reporter;
use crate::chart::Tempo;
use crate::format::json::Beat;
use crate::format::next::PathBudget;

pub struct LineReader<'a> {
    /// The line's place in `judgeLineList`.
    pub index: usize,
    pub tempo: &'a Tempo,
    /// The line's `bpmfactor`. Its beats last that many times as long as the chart's.
    pub bpm_factor: f64,
    pub reporter: Reporter,
    pub path_budget: &'a PathBudget,
}

impl LineReader<'_> {
    /// The chart time of one of this line's beats.
    #[inline]
    pub fn seconds(&self, beat: Beat) -> f64 {
        self.tempo.seconds(beat.value) * self.bpm_factor
    }
}
