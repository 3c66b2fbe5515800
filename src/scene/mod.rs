//! The evaluator: line poses, note positions, why a note is hidden, and negative stretches. It knows no pixels.

mod explain;
mod field_of_view;
mod frame;
mod negative_spans;
mod notes;
mod pose;
mod search_budget;

pub use explain::{explain, explain_in, is_seen, why_unseen};
pub use field_of_view::FieldOfView;
pub use frame::{Frame, PlacedLine, PlacedNote, Query};
pub use negative_spans::{NegativeSpan, Quantity, negative_ranges, negative_spans};
pub use notes::{Hidden, LineState, NEGATIVE, NOTE_BOUNDS, NoteState};
pub use pose::{LocalBox, Pose, PoseCache};
pub use search_budget::{MAX_SEARCHED_DEPTH, SearchBudget};

/// Half the size of a note as a player sees it, at scale 1.
pub const NOTE_SHAPE: glam::DVec2 = glam::DVec2::new(87.5, 9.0);
