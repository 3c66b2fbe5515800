//! Bounds the work of searching a line through time.

use crate::chart::{Chart, Line};

/// Each step costs a pose of every father, so lines with more than this many are not searched.
pub const MAX_SEARCHED_DEPTH: usize = 64;

/// How many notes one search of the whole chart may examine. Real charts need a small part of this.
const MAX_EXAMINED_NOTES: f64 = 1e8;

/// How many more notes a search of one line may examine.
pub struct SearchBudget {
    notes_left: usize,
}

impl SearchBudget {
    /// The line's share of what one search of the whole chart may cost.
    pub fn for_line(chart: &Chart, line: &Line) -> Self {
        if line.depth > MAX_SEARCHED_DEPTH {
            return Self { notes_left: 0 };
        }
        let share = line.notes().len() as f64 / chart.note_count().max(1) as f64;
        Self {
            notes_left: (MAX_EXAMINED_NOTES * share) as usize,
        }
    }

    pub fn spend(&mut self, notes: usize) {
        self.notes_left = self.notes_left.saturating_sub(notes);
    }

    pub fn is_spent(&self) -> bool {
        self.notes_left == 0
    }
}
