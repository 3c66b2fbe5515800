//! Which of a stream's decoded frames are played, and in what order.

use std::ops::Range;

use super::samples::{Frame, SILENCE};

#[derive(Clone, Debug)]
pub enum Edit {
    /// This many frames of silence.
    Silence(usize),
    /// These decoded frames.
    Play(Range<usize>),
}

impl Edit {
    /// Plays `length` frames from `start`, or as many of them as the `available` frames hold.
    pub fn play(start: usize, length: usize, available: usize) -> Self {
        let end = start.saturating_add(length);
        Self::Play(start.min(available)..end.min(available))
    }
}

/// How many frames the edits play.
pub fn length(edits: &[Edit]) -> usize {
    let mut total = 0_usize;
    for edit in edits {
        total = total.saturating_add(match edit {
            Edit::Silence(length) => *length,
            Edit::Play(range) => range.len(),
        });
    }
    total
}

pub fn apply(edits: &[Edit], mut decoded: Vec<Frame>) -> Vec<Frame> {
    // Nearly every file is only trimmed, which needs no second copy of the song.
    if let [Edit::Play(range)] = edits {
        decoded.truncate(range.end);
        decoded.drain(..range.start);
        return decoded;
    }
    let mut played = Vec::with_capacity(length(edits));
    for edit in edits {
        match edit {
            Edit::Silence(length) => played.resize(played.len() + length, SILENCE),
            Edit::Play(range) => played.extend_from_slice(&decoded[range.clone()]),
        }
    }
    played
}
