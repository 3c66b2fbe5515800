//! Measures how far a song's onsets lie from a chart's notes.

mod curve;
mod measure;
mod sections;
mod words;

pub use curve::MAX_SHIFT_MS;
pub use measure::{Doubt, SongSync};
pub use sections::{Drift, Section};
pub use words::{PRECISION_MS, mp3_warning};
