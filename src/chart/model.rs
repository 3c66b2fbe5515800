//! A whole chart: its lines, and what is worked out from all of them together.

use rayon::prelude::*;

use super::{Area, Areas, EventTiming, Hits, HudElement, Line, Marker, Rules, Tempo};
use crate::time::Offset;

#[derive(Clone, Debug, PartialEq)]
pub struct Chart {
    pub rules: Rules,
    pub lines: Vec<Line>,
    pub tempo: Tempo,
    pub offset: Offset,
    pub hits: Hits,
    pub areas: Areas,
    /// The lines that stand for areas, in the order of the lines.
    pub markers: Vec<Marker>,
    /// Line numbers from back to front.
    pub draw_order: Vec<usize>,
    /// The line that each element is attached to, in the order of [`HudElement::ALL`].
    pub hud_lines: [Option<usize>; HudElement::ALL.len()],
    /// The chart time after which nothing more happens.
    pub end: f64,
    note_count: usize,
}

impl Chart {
    /// Fathers must exist and form no cycle, and each line's `depth` must be set.
    pub(crate) fn new(
        mut lines: Vec<Line>,
        tempo: Tempo,
        offset_seconds: f64,
        rules: Rules,
    ) -> Self {
        let hits = Hits::collect(&mut lines);
        let mut draw_order: Vec<usize> = (0..lines.len()).collect();
        draw_order.sort_by_key(|&line| lines[line].look.z_order);
        // Where several lines are attached to one element, the last of them counts.
        let hud_lines = HudElement::ALL.map(|element| {
            lines
                .iter()
                .rposition(|line| line.look.drives == Some(element))
        });
        let note_count = lines.iter().map(|line| line.notes().len()).sum();
        let mut markers = Vec::new();
        if rules == Rules::Rpe {
            markers.extend(
                lines
                    .iter()
                    .enumerate()
                    .filter_map(|(index, line)| Marker::of(index, line)),
            );
        }
        Self {
            areas: Areas::default(),
            markers,
            end: end_of_chart(&lines),
            rules,
            note_count,
            lines,
            tempo,
            offset: Offset::from_seconds(offset_seconds),
            hits,
            draw_order,
            hud_lines,
        }
    }

    /// Gives it block areas, which may make it longer.
    pub(crate) fn set_areas(&mut self, areas: Vec<Area>) {
        let latest = self.end + CONSTANT_EVENT_GRACE_SECONDS;
        for area in &areas {
            if area.schedule.exists.to <= latest {
                self.end = self.end.max(area.schedule.exists.to);
            }
        }
        self.areas = Areas::new(areas);
    }

    pub fn has_areas(&self) -> bool {
        !self.areas.all().is_empty() || !self.markers.is_empty()
    }

    pub fn is_marker(&self, line: usize) -> bool {
        self.markers
            .binary_search_by_key(&line, |marker| marker.line)
            .is_ok()
    }

    /// The number of notes, fake ones included.
    pub fn note_count(&self) -> usize {
        self.note_count
    }
}

/// How long after the last note an event that changes its value may end, and still count.
const CHANGING_EVENT_GRACE_SECONDS: f64 = 600.0;
/// How long after the last note a constant event may end, and still count.
const CONSTANT_EVENT_GRACE_SECONDS: f64 = 30.0;

/// Editors close a track with an event that lasts for years, so only events that end soon after
/// the notes count.
fn end_of_chart(lines: &[Line]) -> f64 {
    let notes_end = lines
        .iter()
        .filter_map(|line| line.notes_end)
        .fold(0.0, f64::max);
    lines
        .par_iter()
        .with_min_len(16)
        .map(|line| end_of_line(line, notes_end))
        .reduce(|| notes_end, f64::max)
}

fn end_of_line(line: &Line, notes_end: f64) -> f64 {
    let mut end = notes_end;
    line.for_each_track(|_, events| {
        for event in events {
            let time = last_moment_of(event, notes_end);
            if time > end && time <= notes_end + CHANGING_EVENT_GRACE_SECONDS {
                end = time;
            }
        }
    });
    end
}

/// The event's end, or its start if it ends too long after the notes.
fn last_moment_of(event: EventTiming, notes_end: f64) -> f64 {
    let grace = if event.changes_value {
        CHANGING_EVENT_GRACE_SECONDS
    } else {
        CONSTANT_EVENT_GRACE_SECONDS
    };
    if event.end <= notes_end + grace {
        event.end
    } else {
        event.start
    }
}
