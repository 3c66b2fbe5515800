//! The timeline: an overview of the whole song, and under it a ruler and lanes that zoom.
//!
//! Each row has its name or its controls in a gutter on the left. Every row paints only what is in
//! view, and no more of it than its pixels can show.

mod canvas;
mod events;
mod grid;
mod gutter;
mod lanes;
mod line_lane;
mod looping;
mod navigator;
mod note_lane;
mod overview;
mod panel;
mod rows;
mod ruler;
mod sound_lane;
mod surroundings;

pub use panel::TimelinePanel;
pub use rows::height;
pub use ruler::bpm_text;
