//! What is needed to read any part of one judge line.

use super::reporter::Reporter;
use crate::format::clock::Clock;
use crate::format::json::Beat;
use crate::format::next::PathBudget;

pub struct LineReader<'a> {
    /// The line's place in `judgeLineList`.
    pub index: usize,
    pub clock: Clock<'a>,
    pub reporter: Reporter,
    pub path_budget: &'a PathBudget,
}

impl LineReader<'_> {
    /// The chart time of one of this line's beats.
    #[inline]
    pub fn seconds(&self, beat: Beat) -> f64 {
        self.clock.seconds(beat)
    }
}
