//! The evaluator: line poses, note positions, why a note is hidden, and negative stretches. It knows no pixels.

mod effort;
mod explain;
mod frame;
mod notes;
mod pose;
mod stretch;
mod view;

pub use effort::{DEEPEST_SEARCHED, Effort};
pub use explain::{explain, explain_in, is_seen, why_unseen};
pub use frame::{Frame, LineState, PlacedNote, Query};
pub use notes::{Hidden, NEGATIVE, NOTE_BOUNDS, NoteState, Stance};
pub use pose::{Pose, Poser};
pub use stretch::{Quantity, Stretch, negative_spans, negative_stretches};
pub use view::View;

/// Half the size of a note as a player sees it, at scale 1.
pub const NOTE_SHAPE: glam::DVec2 = glam::DVec2::new(87.5, 9.0);
