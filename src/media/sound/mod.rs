//! Sound is decoded whole, so that every seek is exact.
//!
//! A file is first measured into a `Layout`, which gives its length, and then decoded to exactly
//! that length.

mod decode;
mod edits;
mod identify;
mod layout;
mod mp3;
mod mp4;
mod mp4_boxes;
mod onsets;
mod resample;
mod samples;
mod stream;

pub use decode::sound_seconds;
pub use identify::{is_mp4, is_sound};
pub use samples::Sound;
