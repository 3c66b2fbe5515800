//! Bounds the work of searching a line through time.

use crate::chart::{Chart, Line};

/// Each step costs a pose of every father, so lines with more than this many are not searched.
pub const MAX_SEARCHED_DEPTH: usize = 64;

/// How many more notes a search may look at. Real charts use a small part of it.
pub struct SearchBudget(usize);

impl SearchBudget {
    /// The line's share of what one search of the whole chart may cost.
    pub fn for_line(chart: &Chart, line: &Line) -> Self {
        const NOTES_LOOKED_AT: f64 = 1e8;
        let share = line.notes().len() as f64 / chart.note_count().max(1) as f64;
        Self(if line.depth > MAX_SEARCHED_DEPTH {
            0
        } else {
            (NOTES_LOOKED_AT * share) as usize
        })
    }

    pub fn spend(&mut self, notes: usize) {
        self.0 = self.0.saturating_sub(notes);
    }

    pub fn is_spent(&self) -> bool {
        self.0 == 0
    }
}
