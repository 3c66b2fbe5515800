//! Lists what plays differently in two versions of a chart.
//!
//! Lines and notes are matched by what they hold, and not by their places in the file. Times are
//! compared in beats, so a new tempo or offset is one change and moves nothing else.

mod change;
mod content;
mod events;
mod fields;
mod files;
mod line_match;
mod lines;
mod list;
mod marks;
mod note_match;
mod notes;
mod pair;
mod passages;
mod summary;
mod timing;

pub use change::{Change, ChangeKind, Changed, Place};
pub use files::Version;
pub use line_match::LineMatch;
pub use list::{VersionDiff, diff};
pub use marks::{Age, ChangeMark, change_marks};
pub use passages::{Passage, passages};
pub use summary::summary;
