//! Measures how far a song's onsets lie from a chart's notes.

mod curve;
mod drift;
mod measure;
mod sections;
mod words;

pub use curve::MAX_SHIFT_MS;
pub use drift::Drift;
pub use measure::{Doubt, SongSync};
pub use sections::Section;
pub use words::{PRECISION_MS, mp3_warning};
