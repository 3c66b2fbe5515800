//! Compares two charts by what they play: one file under two rules, or two versions of a chart.

mod phira;
mod versions;

pub use phira::{
    Difference, DifferenceCause, MIN_SEEN_OPACITY, MIN_SEEN_UNITS, Mark, Measurement, Reason,
    Scope, marks, measure,
};
pub use versions::{
    Age, Change, ChangeKind, ChangeMark, Changed, LineMatch, Passage, Place, Version, VersionDiff,
    change_marks, diff, passages, summary,
};
