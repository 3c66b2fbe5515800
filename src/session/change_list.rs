//! What changed between two versions, arranged for the stages, the timeline, the list and the keys.

use std::ops::Range;

use foldhash::HashMap;

use super::action::Direction;
use super::findings::band;
use super::steps::next_item;
use crate::Message;
use crate::chart::Chart;
use crate::compare::{
    Age, Change, LineMatch, Mark, Place, Version, VersionDiff, change_marks, diff, passages,
    summary,
};
use crate::draw::{Marked, Selection};
use crate::time::{ChartTime, Span};

/// A longer list is grouped by passage.
const MAX_UNGROUPED: usize = 30;
const MAX_PASSAGES: usize = 40;
/// A frame looks for its marks only in those blocks of this many changes that reach its time.
const BLOCK_LENGTH: usize = 256;

/// What is worked out once for each comparison, away from the frame loop. Its times are the new
/// version's, unless an age is given.
pub struct ChangeList {
    /// First come those that hold throughout, and then the others by time.
    pub all: Vec<Change>,
    /// All of them in one sentence. It is `None` if there are none.
    pub summary: Option<Message>,
    /// It is empty if the list is short.
    pub groups: Vec<ChangeGroup>,
    /// The spans are sorted and apart.
    pub band: Vec<Span<ChartTime>>,
    /// The moments at which a change starts, in the same form. One long change would hide them.
    pub starts: Vec<Span<ChartTime>>,
    pub(super) lines: LineMatch,
    /// Sorted by time.
    stops: Vec<ChangeStop>,
    in_old: PlaceIndex,
    in_new: PlaceIndex,
}

/// The changes of one passage.
pub struct ChangeGroup {
    /// Their places in the list of all changes.
    pub changes: Range<usize>,
    pub summary: Message,
}

/// A change that the keys step to.
struct ChangeStop {
    time: ChartTime,
    change: usize,
}

/// Finds the changes by where one version has them.
#[derive(Default)]
struct PlaceIndex {
    change_of_note: HashMap<Marked, usize>,
    /// For each block of changes, when the last of them ends, in that version's chart seconds.
    block_ends: Vec<f64>,
}

pub(super) fn place_in(change: &Change, age: Age) -> Option<Place> {
    match age {
        Age::Old => change.old,
        Age::New => change.new,
    }
}

pub(super) fn other_age(age: Age) -> Age {
    match age {
        Age::Old => Age::New,
        Age::New => Age::Old,
    }
}

/// The line or the note at that place of `chart`.
pub(super) fn selection_at(place: Place, chart: &Chart) -> Option<Selection> {
    let line = place.line?;
    let note = place.note.and_then(|note| chart.lines[line].slot_of(note));
    Some(Selection { line, note })
}

/// A lone change speaks for itself.
fn sentence_for(changes: &[Change]) -> Option<Message> {
    match changes {
        [] => None,
        [only] => Some(only.message.clone()),
        _ => Some(summary(changes)),
    }
}

impl PlaceIndex {
    fn new(changes: &[Change], age: Age) -> Self {
        let mut index = Self {
            block_ends: vec![f64::NEG_INFINITY; changes.len().div_ceil(BLOCK_LENGTH)],
            ..Self::default()
        };
        for (number, change) in changes.iter().enumerate() {
            let Some(place) = place_in(change, age) else {
                continue;
            };
            let block_end = &mut index.block_ends[number / BLOCK_LENGTH];
            *block_end = block_end.max(place.span.map_or(f64::INFINITY, |span| span.to));
            if let (Some(line), Some(note)) = (place.line, place.note) {
                index
                    .change_of_note
                    .insert(Marked::note(line, note), number);
            }
        }
        index
    }
}

impl ChangeList {
    /// Both versions must be read by RPE's rules.
    pub fn between(old: &Version, new: &Version) -> Self {
        let VersionDiff {
            changes: all,
            lines,
        } = diff(old, new);
        let mut groups = Vec::new();
        if all.len() > MAX_UNGROUPED {
            for passage in passages(&all, MAX_PASSAGES) {
                let summary = sentence_for(&all[passage.changes.clone()]);
                groups.extend(summary.map(|summary| ChangeGroup {
                    changes: passage.changes,
                    summary,
                }));
            }
        }
        let mut stops = Vec::new();
        for (index, change) in all.iter().enumerate() {
            stops.extend(change.best_time().map(|time| ChangeStop {
                time,
                change: index,
            }));
        }
        stops.sort_by(|a, b| a.time.seconds().total_cmp(&b.time.seconds()));
        let spans: Vec<Span> = all.iter().filter_map(|change| change.span_in_new).collect();
        let starts = spans.iter().map(|span| Span::new(span.from, span.from));
        Self {
            summary: sentence_for(&all),
            groups,
            starts: band(starts.collect()),
            band: band(spans),
            lines,
            stops,
            in_old: PlaceIndex::new(&all, Age::Old),
            in_new: PlaceIndex::new(&all, Age::New),
            all,
        }
    }

    fn index_in(&self, age: Age) -> &PlaceIndex {
        match age {
            Age::Old => &self.in_old,
            Age::New => &self.in_new,
        }
    }

    /// The changes that reach into `span`.
    pub fn during(&self, span: Span<ChartTime>) -> Vec<&Change> {
        let has_started = |change: &Change| {
            let own = change.span_in_new;
            own.is_none_or(|own| own.from <= span.to.seconds())
        };
        let mut found = Vec::new();
        for change in &self.all[..self.all.partition_point(has_started)] {
            let own = change.span_in_new;
            if own.is_some_and(|own| span.from.seconds() <= own.to) {
                found.push(change);
            }
        }
        found
    }

    /// What to mark on that version's stage, at a time of its own.
    pub(super) fn marks(&self, age: Age, time: ChartTime) -> Vec<Mark> {
        /// More marks than this would only hide the stage.
        const MAX_MARKS: usize = 400;
        let block_ends = &self.index_in(age).block_ends;
        let mut marks = Vec::new();
        for (block, &end) in self.all.chunks(BLOCK_LENGTH).zip(block_ends) {
            if end < time.seconds() {
                continue;
            }
            for mark in change_marks(block, age, time) {
                if marks.len() == MAX_MARKS {
                    return marks;
                }
                marks.push(Mark {
                    line: mark.line,
                    note: mark.note,
                    cause: block[mark.change].message.clone(),
                });
            }
        }
        marks
    }

    /// What happened to a note of that version. `number` is its place in the file.
    pub fn of_note(&self, age: Age, line: usize, number: u32) -> Option<&Change> {
        let changed_notes = &self.index_in(age).change_of_note;
        Some(&self.all[*changed_notes.get(&Marked::note(line, number))?])
    }

    /// The index of the next change that has a time.
    pub(super) fn next_stop(&self, time: ChartTime, direction: Direction) -> Option<usize> {
        let time_of = |stop: &ChangeStop| stop.time.seconds();
        Some(next_item(&self.stops, time_of, time.seconds(), direction)?.change)
    }

    /// The index of the first change from `start` on that has a time or a line to go to. After the
    /// last one, it starts over.
    pub(super) fn next_with_place(&self, start: usize) -> Option<usize> {
        (start..self.all.len()).chain(0..start).find(|&index| {
            let change = &self.all[index];
            change.span_in_new.is_some() || change.line_in_new.is_some()
        })
    }

    /// Finds a selection of the version `from`, which has that age, in the other version. `None`
    /// if that lacks the line. If it lacks only the note, the line is selected.
    pub(super) fn counterpart(
        &self,
        selection: Selection,
        age: Age,
        from: &Chart,
        to: &Chart,
    ) -> Option<Selection> {
        let line = self.lines.partner(age, selection.line)?;
        let Some(slot) = selection.note else {
            return Some(Selection { line, note: None });
        };
        let from_line = &from.lines[selection.line];
        let note = &from_line.notes()[slot];
        if let Some(change) = self.of_note(age, selection.line, note.index) {
            return match place_in(change, other_age(age)) {
                Some(place) => selection_at(place, to),
                None => Some(Selection { line, note: None }),
            };
        }

        // An unchanged note has the same beat and x, but for rounding.
        let beat = from.tempo.beat(note.start / from_line.bpm_factor);
        let start = to.tempo.seconds(beat) * to.lines[line].bpm_factor;
        let mut nearest = None;
        let mut least_distance = f64::INFINITY;
        for (slot, other) in to.lines[line].notes().iter().enumerate() {
            let distance = (other.start - start).abs() + f64::from((other.x - note.x).abs());
            if other.kind == note.kind && other.above == note.above && distance < least_distance {
                nearest = Some(slot);
                least_distance = distance;
            }
        }
        Some(Selection {
            line,
            note: nearest,
        })
    }
}
