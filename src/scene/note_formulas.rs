//! The formulas in which RPE's rules and Phira's differ.

use super::note_state::NoteState;
use crate::chart::{Distances, Note, NoteSearch};

/// How far a note is from its line. This is cheap to work out, and rules most notes out of view.
#[derive(Clone, Copy)]
pub struct Heights {
    /// The head's y, in the line's coordinates.
    pub head_y: f64,
    /// The tail's y, in the line's coordinates.
    pub tail_y: f64,
    /// The value of the y control that they were stretched by.
    pub y_control: f64,
    pub distances: Distances,
}

/// How one line places its notes at one time.
pub trait NoteFormulas {
    fn heights(&self, note: &Note) -> Heights;

    fn place_at(&self, note: &Note, heights: Heights) -> NoteState;

    /// No note of the line is more than this many times as tall as usual.
    fn max_height_scale(&self) -> f64;

    /// Makes a search by RPE's formulas find every note that these put in view.
    fn widen(&self, search: &mut NoteSearch);
}
