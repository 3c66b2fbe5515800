//! Finds the notes near a line without visiting the rest.
//!
//! Negative speed makes the floor go back and forth, so neither time nor floor alone orders the notes. They stay
//! in time order, under a tree whose nodes bound both.

use std::ops::Range;

use super::{Control, Note};

const FAN_OUT: usize = 4;

/// What is true of every note under a node.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Bounds {
    last_end: f64,
    lowest_floor: f64,
    highest_floor: f64,
    /// A hold that has started rests on the line, whatever the floor.
    first_hold_start: f64,
    first_visible: f64,
    slowest: f32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct NoteIndex {
    /// Level 0 bounds groups of notes, each later level groups of the one before. The last has one node.
    levels: Vec<Box<[Bounds]>>,
}

pub struct Search<'a> {
    pub time: f64,
    pub floor: f64,
    /// How far from the line, in stage units, a note can be and still matter.
    pub reach: f64,
    pub y_control: &'a Control,
    /// Leave out notes whose `visibleTime` has not come.
    pub skip_early: bool,
    /// Leave out moving notes behind the line.
    pub skip_covered: bool,
}

impl Bounds {
    fn of(note: &Note) -> Self {
        let tail = note.distances(f64::NEG_INFINITY, 0.0).tail;
        Self {
            last_end: note.end,
            lowest_floor: note.floor.min(tail),
            highest_floor: note.floor.max(tail),
            first_hold_start: if note.is_hold() {
                note.start
            } else {
                f64::INFINITY
            },
            first_visible: note.start - f64::from(note.visible_time) - 1e-6,
            slowest: note.speed.abs(),
        }
    }

    fn union(self, other: Self) -> Self {
        Self {
            last_end: self.last_end.max(other.last_end),
            lowest_floor: self.lowest_floor.min(other.lowest_floor),
            highest_floor: self.highest_floor.max(other.highest_floor),
            first_hold_start: self.first_hold_start.min(other.first_hold_start),
            first_visible: self.first_visible.min(other.first_visible),
            slowest: self.slowest.min(other.slowest),
        }
    }

    #[inline]
    fn may_match(&self, search: &Search) -> bool {
        if self.last_end < search.time || (search.skip_early && search.time < self.first_visible) {
            return false;
        }
        if self.first_hold_start <= search.time {
            return true;
        }
        let (near, far) = (
            self.lowest_floor - search.floor,
            self.highest_floor - search.floor,
        );
        if search.skip_covered && far < -0.01 && self.slowest > 0.0 {
            return false;
        }
        let closest = near.max(-far) * f64::from(self.slowest);
        // Holds ignore yControl, so it counts only where it pulls notes nearer.
        closest <= search.reach
            || (search.y_control.range().0 < 1.0
                && closest * search.y_control.least_magnitude(near, far) <= search.reach)
    }
}

impl NoteIndex {
    pub fn new(notes: &[Note]) -> Self {
        fn group<T>(items: &[T], bounds: impl Fn(&T) -> Bounds) -> Box<[Bounds]> {
            items
                .chunks(FAN_OUT)
                .filter_map(|chunk| chunk.iter().map(&bounds).reduce(Bounds::union))
                .collect()
        }
        let leaves = Some(group(notes, Bounds::of)).filter(|leaves| !leaves.is_empty());
        let above = |level: &[Bounds]| (level.len() > 1).then(|| group(level, |bounds| *bounds));
        Self {
            levels: std::iter::successors(leaves, |level| above(level)).collect(),
        }
    }

    /// Visits, in order, runs of notes that include every match. A run may reach past the last note.
    #[inline]
    pub fn search(&self, search: &Search, visit: &mut impl FnMut(Range<usize>)) {
        if let Some(top) = self.levels.len().checked_sub(1)
            && self.levels[top][0].may_match(search)
        {
            self.descend(top, 0, search, visit);
        }
    }

    fn descend(
        &self,
        level: usize,
        node: usize,
        search: &Search,
        visit: &mut impl FnMut(Range<usize>),
    ) {
        let children = node * FAN_OUT..(node + 1) * FAN_OUT;
        let Some(level) = level.checked_sub(1) else {
            return visit(children);
        };
        for (child, bounds) in children.clone().zip(&self.levels[level][children.start..]) {
            if bounds.may_match(search) {
                self.descend(level, child, search, visit);
            }
        }
    }
}
