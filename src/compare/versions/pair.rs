//! Two versions of a chart whose lines have been matched.

use super::content::LineClock;
use super::line_match::{LineMatch, Lines};
use crate::chart::Chart;
use crate::format::Format;

/// One of the two versions.
pub struct Side<'a> {
    pub chart: &'a Chart,
    pub format: Format,
    pub lines: Lines,
}

impl Side<'_> {
    pub fn clock(&self, line: usize) -> LineClock<'_> {
        LineClock {
            chart: self.chart,
            line,
        }
    }
}

/// Each kind of change adds its methods in a file of its own.
pub struct VersionPair<'a> {
    pub old: Side<'a>,
    pub new: Side<'a>,
    pub lines: LineMatch,
}

/// The numbers of one line in the two versions.
#[derive(Clone, Copy)]
pub struct SameLine {
    pub old: usize,
    pub new: usize,
}

impl VersionPair<'_> {
    pub fn same_lines(&self) -> Vec<SameLine> {
        let mut lines = Vec::new();
        for (new, partner) in self.lines.old_of_new.iter().enumerate() {
            if let Some(old) = *partner {
                lines.push(SameLine { old, new });
            }
        }
        lines
    }

    /// The lines that both versions have, and whose notes or events may differ.
    pub fn edited_lines(&self) -> Vec<SameLine> {
        let mut lines = self.same_lines();
        lines.retain(|line| {
            self.old.lines.contents[line.old].fingerprint
                != self.new.lines.contents[line.new].fingerprint
        });
        lines
    }
}
