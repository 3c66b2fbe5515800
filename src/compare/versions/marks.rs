//! Which lines and notes to mark on the stage of one version.

use super::change::{Change, Place};
use crate::time::ChartTime;

/// More marks than this would only hide the stage.
const MAX_MARKS: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Age {
    Old,
    New,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChangeMark {
    pub line: usize,
    /// The note's place in the file's list for its line. `None` is the line itself.
    pub note: Option<u32>,
    /// Its place in the list of changes.
    pub change: usize,
}

/// The next changed notes to be hit, and the lines whose change is in force. `time` is that
/// version's own.
pub fn change_marks(changes: &[Change], age: Age, time: ChartTime) -> Vec<ChangeMark> {
    let time = time.seconds();
    let mut marks = Vec::new();
    for (index, change) in changes.iter().enumerate() {
        let place = match age {
            Age::Old => change.old,
            Age::New => change.new,
        };
        let Some(Place {
            line: Some(line),
            note,
            span,
        }) = place
        else {
            continue;
        };
        // A note is on the stage before its span starts.
        if span.is_none_or(|span| time <= span.to && (note.is_some() || span.from <= time)) {
            marks.push(ChangeMark {
                line,
                note,
                change: index,
            });
        }
        if marks.len() == MAX_MARKS {
            break;
        }
    }
    marks
}
