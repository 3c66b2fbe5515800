//! Groups a long list of changes by where they are in the song.

use std::ops::Range;

use super::change::Change;

/// Changes that are further apart than this many seconds start a new passage, if there is room.
const GAP_SECONDS: f64 = 2.0;
/// A passage is at most this many times as long as that gap.
const GAPS_PER_PASSAGE: f64 = 4.0;

/// Changes that are listed together.
#[derive(Clone, Debug, PartialEq)]
pub struct Passage {
    /// Their places in the list of all changes.
    pub changes: Range<usize>,
}

/// `changes` must be in the order in which [`diff`](super::diff) gives them. Those with no
/// time come first, by kind. The others make at most `max_timed` passages, or one.
pub fn passages(changes: &[Change], max_timed: usize) -> Vec<Passage> {
    let first_timed = changes.partition_point(|change| change.span_in_new.is_none());
    let mut passages = Vec::new();
    let mut start = 0;
    for of_kind in changes[..first_timed].chunk_by(|a, b| a.what == b.what) {
        passages.push(Passage {
            changes: start..start + of_kind.len(),
        });
        start += of_kind.len();
    }
    let mut gap = GAP_SECONDS;
    loop {
        let timed = timed_passages(changes, first_timed, gap);
        if timed.len() <= max_timed.max(1) {
            passages.extend(timed);
            return passages;
        }
        gap *= 1.25;
    }
}

fn timed_passages(changes: &[Change], first: usize, gap: f64) -> Vec<Passage> {
    let time_of = |index: usize| changes[index].span_in_new.map_or(0.0, |span| span.from);
    let mut passages: Vec<Passage> = Vec::new();
    for index in first..changes.len() {
        if let Some(last) = passages.last_mut()
            && time_of(index) - time_of(index - 1) <= gap
            && time_of(index) - time_of(last.changes.start) <= gap * GAPS_PER_PASSAGE
        {
            last.changes.end = index + 1;
        } else {
            passages.push(Passage {
                changes: index..index + 1,
            });
        }
    }
    passages
}
