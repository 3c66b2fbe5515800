//! Finds the notes near a line without visiting the rest.
//!
//! Negative speed makes the floor go back and forth, so neither time nor floor alone orders the
//! notes. They stay in time order, under a tree whose nodes bound both.

use std::ops::Range;

use super::{Control, Note};

const CHILDREN_PER_NODE: usize = 4;
/// A margin for `visibleTime`, in seconds, so that rounding never drops a note that shows.
const VISIBLE_TIME_MARGIN: f64 = 1e-6;

/// Which of a line's notes are wanted.
pub struct NoteSearch<'a> {
    pub time: f64,
    /// The line's floor at `time`.
    pub floor: f64,
    /// How far from the line, in stage units, a note can be and still be in view.
    pub max_distance: f64,
    pub y_control: &'a Control,
    /// Apart from `y_control`, nothing shrinks a note's distance to less than this share of it.
    pub min_stretch: f64,
    /// A note can be this many stage units nearer than its floor says, before its own speed.
    pub slack: f64,
    /// Whether to leave out notes whose `visibleTime` has not come.
    pub skip_early: bool,
    /// Moving notes that are more than this many stage units behind the line are left out.
    pub cover_depth: f64,
}

/// The extremes over all the notes under a node.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Bounds {
    last_end: f64,
    min_floor: f64,
    max_floor: f64,
    /// A hold that has started rests on the line, whatever the floor.
    first_hold_start: f64,
    first_visible: f64,
    /// The least magnitude of a note's own speed.
    min_speed: f32,
}

impl Bounds {
    fn of(note: &Note) -> Self {
        // Before the note starts, and with the line at floor 0, the tail's distance is its floor.
        let tail_floor = note.distances(f64::NEG_INFINITY, 0.0).tail;
        Self {
            last_end: note.last_moment,
            min_floor: note.floor.min(tail_floor),
            max_floor: note.floor.max(tail_floor),
            first_hold_start: if note.is_hold() {
                note.start
            } else {
                f64::INFINITY
            },
            first_visible: note.start - f64::from(note.visible_time) - VISIBLE_TIME_MARGIN,
            min_speed: note.speed.abs(),
        }
    }

    fn union(self, other: Self) -> Self {
        Self {
            last_end: self.last_end.max(other.last_end),
            min_floor: self.min_floor.min(other.min_floor),
            max_floor: self.max_floor.max(other.max_floor),
            first_hold_start: self.first_hold_start.min(other.first_hold_start),
            first_visible: self.first_visible.min(other.first_visible),
            min_speed: self.min_speed.min(other.min_speed),
        }
    }

    /// Returns false only if the search wants none of the notes.
    #[inline]
    fn may_match(&self, search: &NoteSearch) -> bool {
        if self.last_end < search.time {
            return false;
        }
        if search.skip_early && search.time < self.first_visible {
            return false;
        }
        if self.first_hold_start <= search.time {
            return true;
        }
        let near = self.min_floor - search.floor;
        let far = self.max_floor - search.floor;
        if far < -search.cover_depth && self.min_speed > 0.0 {
            return false;
        }
        let gap = near.max(-far) * search.min_stretch;
        let min_speed = f64::from(self.min_speed);
        if (gap - search.slack) * min_speed <= search.max_distance {
            return true;
        }
        // RPE's holds ignore yControl, so it counts only where it pulls notes nearer.
        if search.y_control.range().min >= 1.0 {
            return false;
        }
        let controlled_gap = gap * search.y_control.min_magnitude(near, far);
        (controlled_gap - search.slack) * min_speed <= search.max_distance
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct NoteIndex {
    /// Level 0 bounds groups of notes, and each later level bounds groups of the level before. The
    /// last level has one node.
    levels: Vec<Box<[Bounds]>>,
}

impl NoteIndex {
    pub fn new(notes: &[Note]) -> Self {
        if notes.is_empty() {
            return Self::default();
        }
        let mut levels = Vec::new();
        let mut level = level_above(notes, Bounds::of);
        while level.len() > 1 {
            let above = level_above(&level, |bounds| *bounds);
            levels.push(level);
            level = above;
        }
        levels.push(level);
        Self { levels }
    }

    /// Visits, in order, runs of notes that include every match. The last run may reach past the
    /// last note.
    #[inline]
    pub fn search(&self, search: &NoteSearch, visit: &mut impl FnMut(Range<usize>)) {
        if let Some(top) = self.levels.last()
            && top[0].may_match(search)
        {
            self.descend(self.levels.len() - 1, 0, search, visit);
        }
    }

    fn descend(
        &self,
        level: usize,
        node: usize,
        search: &NoteSearch,
        visit: &mut impl FnMut(Range<usize>),
    ) {
        let children = node * CHILDREN_PER_NODE..(node + 1) * CHILDREN_PER_NODE;
        let Some(below) = level.checked_sub(1) else {
            visit(children);
            return;
        };
        let from_first_child = &self.levels[below][children.start..];
        for (child, bounds) in children.zip(from_first_child) {
            if bounds.may_match(search) {
                self.descend(below, child, search, visit);
            }
        }
    }
}

fn level_above<T>(items: &[T], bounds_of: impl Fn(&T) -> Bounds) -> Box<[Bounds]> {
    items
        .chunks(CHILDREN_PER_NODE)
        .filter_map(|children| children.iter().map(&bounds_of).reduce(Bounds::union))
        .collect()
}
