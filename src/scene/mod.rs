//! The evaluator: where lines and notes are, why a note is hidden, and when a line's alpha or speed
//! is negative. It knows nothing of pixels.

mod areas;
mod explain;
mod field_of_view;
mod frame;
mod line_state;
mod negative_ranges;
mod negative_spans;
mod note_formulas;
mod note_state;
mod phira;
mod pose;
mod search_budget;
mod thresholds;

pub use crate::chart::NEGATIVE;
pub use areas::{AreaSource, PlacedArea, for_each_area};
pub use explain::{AppearanceMemo, ExplainContext, explain, explain_again, explain_in, why_unseen};
pub use field_of_view::FieldOfView;
pub use frame::{Frame, PlacedLine, PlacedNote, Query};
pub use line_state::{LineState, NoteFilter};
pub use negative_spans::{NegativeSpan, Quantity, negative_spans};
pub use note_state::{Hidden, NoteState};
pub use pose::{LocalBox, Pose, PoseCache};
pub use search_budget::{MAX_SEARCHED_DEPTH, SearchBudget};
pub use thresholds::{NOTE_BOUNDS, NOTE_SHAPE};
