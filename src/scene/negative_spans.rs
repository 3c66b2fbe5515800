//! The spans of time in which a line's alpha or speed is negative, and the notes that they affect.

use rayon::prelude::*;

use super::negative_ranges::negative_ranges;
use super::{LineState, NEGATIVE, NoteFilter, PoseCache, SearchBudget};
use crate::chart::{Chart, Line};
use crate::time::Span;

/// A span that never ends is reported up to this long after the chart's end.
const SECONDS_PAST_END: f64 = 1.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    Alpha,
    Speed,
}

impl Quantity {
    /// Its value on that line, summed over all layers.
    pub fn value(self, line: &Line, time: f64) -> f64 {
        match self {
            Self::Alpha => line.alpha_at(time),
            Self::Speed => line.speed_at(time),
        }
    }
}

/// Its times are in chart seconds.
#[derive(Clone, Debug, PartialEq)]
pub struct NegativeSpan {
    pub line: usize,
    pub quantity: Quantity,
    pub from: f64,
    pub to: f64,
    /// How many notes on the stage it hides or moves backward. This is `None` if counting them
    /// would take too long.
    pub notes: Option<usize>,
    /// The slot of the first of those notes.
    pub first_note: Option<usize>,
    /// A time inside the span at which its effect can be seen.
    pub best_time: f64,
    /// Whether the alpha is negative only because an easing undershoots.
    pub is_accidental: bool,
    /// Whether it hides notes, or reverses a line that has notes to come. Only such a span gets a
    /// band on the timeline.
    pub matters: bool,
}

/// The negative spans of all lines, sorted by start.
pub fn negative_spans(chart: &Chart) -> Vec<NegativeSpan> {
    let mut spans: Vec<NegativeSpan> = (0..chart.lines.len())
        .into_par_iter()
        // Each task makes a cache as long as the chart, so there must not be too many tasks.
        .with_min_len(chart.lines.len() / 64)
        .map_init(
            || PoseCache::new(chart, 1.0),
            |poses, index| spans_of_line(chart, index, poses),
        )
        .flatten_iter()
        .collect();
    spans.sort_by(|a, b| a.from.total_cmp(&b.from));
    spans
}

fn spans_of_line(chart: &Chart, index: usize, poses: &mut PoseCache) -> Vec<NegativeSpan> {
    let line = &chart.lines[index];
    let music_start = chart.offset.music_start().seconds();
    let window = Span::new(music_start, chart.end + SECONDS_PAST_END);
    let mut counter = NoteCounter {
        chart,
        index,
        line,
        poses,
        budget: SearchBudget::for_line(chart, line),
        affected: AffectedNotes::default(),
    };
    let mut spans = Vec::new();
    for range in negative_ranges(&line.alpha, window) {
        spans.push(counter.measure(Quantity::Alpha, range));
    }
    for range in negative_ranges(&line.speed, window) {
        spans.push(counter.measure(Quantity::Speed, range));
    }
    spans
}

/// The notes that one span affects.
#[derive(Default)]
struct AffectedNotes {
    /// A slot may be here many times, until [`Self::remove_repeats`] is called.
    slots: Vec<usize>,
    /// The time at which the first of them was found.
    first_time: Option<f64>,
}

impl AffectedNotes {
    fn clear(&mut self) {
        self.slots.clear();
        self.first_time = None;
    }

    fn add(&mut self, slot: usize, time: f64) {
        self.slots.push(slot);
        self.first_time.get_or_insert(time);
    }

    /// This also sorts the slots.
    fn remove_repeats(&mut self) {
        self.slots.sort_unstable();
        self.slots.dedup();
    }
}

/// Counts the notes that each span of one line affects.
struct NoteCounter<'a> {
    chart: &'a Chart,
    index: usize,
    line: &'a Line,
    poses: &'a mut PoseCache,
    budget: SearchBudget,
    affected: AffectedNotes,
}

impl<'a> NoteCounter<'a> {
    fn measure(&mut self, quantity: Quantity, span: Span) -> NegativeSpan {
        self.affected.clear();
        let has_notes_left = self.line.has_notes_left(span.from);
        let notes = if !has_notes_left {
            Some(0)
        } else if self.budget.is_spent() {
            None
        } else {
            self.find_notes_during(quantity, span);
            self.find_notes_at_their_hits(quantity, span);
            self.affected.remove_repeats();
            Some(self.affected.slots.len())
        };
        let middle = span.from.midpoint(span.to);
        NegativeSpan {
            line: self.index,
            quantity,
            from: span.from,
            to: span.to,
            notes,
            first_note: self.affected.slots.first().copied(),
            best_time: self.affected.first_time.unwrap_or(middle),
            is_accidental: quantity == Quantity::Alpha && is_undershoot(self.line, span),
            matters: notes != Some(0) || (quantity == Quantity::Speed && has_notes_left),
        }
    }

    /// Samples the stage throughout the span.
    fn find_notes_during(&mut self, quantity: Quantity, span: Span) {
        const SAMPLES_PER_SECOND: f64 = 30.0;
        const MAX_STEPS: usize = 240;
        let filter = filter_for(quantity);
        let steps = ((span.seconds() * SAMPLES_PER_SECOND) as usize).clamp(1, MAX_STEPS);
        // One sample lies just inside each end, and the rest are spread between those two.
        let inset = (span.seconds() / 4.0).min(1e-3);
        let length = span.seconds() - 2.0 * inset;
        for step in 0..=steps {
            let time = span.from + inset + length * step as f64 / steps as f64;
            let line_state = self.line_state(quantity, time);
            let examined = line_state.for_each_in_view(&filter, |slot, note, _| {
                if quantity == Quantity::Alpha || note.speed != 0.0 {
                    self.affected.add(slot, time);
                }
            });
            self.budget.spend(examined);
            if self.affected.slots.len() > 2 * self.line.notes().len() {
                self.affected.remove_repeats();
            }
        }
    }

    /// A fast note can cross the stage between two samples, so each is also tried at its hit.
    fn find_notes_at_their_hits(&mut self, quantity: Quantity, span: Span) {
        let filter = filter_for(quantity);
        let notes = self.line.notes();
        let first = notes.partition_point(|note| note.start < span.from);
        for (slot, note) in notes.iter().enumerate().skip(first) {
            if note.start >= span.to {
                break;
            }
            let line_state = self.line_state(quantity, note.start);
            let state = line_state.place(note);
            let is_wanted = filter.with_hidden || state.hidden.is_none();
            if is_wanted && state.touches(&line_state.pose, &filter.view, filter.note_half_size) {
                self.affected.add(slot, note.start);
            }
        }
    }

    fn line_state(&mut self, quantity: Quantity, time: f64) -> LineState<'a> {
        let line_state = LineState::of(self.chart, self.index, time, self.poses);
        match quantity {
            Quantity::Alpha => line_state.ignoring_alpha(),
            Quantity::Speed => line_state,
        }
    }
}

fn filter_for(quantity: Quantity) -> NoteFilter {
    NoteFilter {
        // Negative speed matters most for the notes that it pushes behind the line.
        with_hidden: quantity == Quantity::Speed,
        ..NoteFilter::seen_by_player()
    }
}

/// Whether the alpha would stay at or above 0 throughout the span if no easing overshot.
fn is_undershoot(line: &Line, span: Span) -> bool {
    const SAMPLES: u32 = 16;
    (0..SAMPLES).all(|sample| {
        let time = span.from + span.seconds() * (f64::from(sample) + 0.5) / f64::from(SAMPLES);
        alpha_without_overshoot(line, time) >= NEGATIVE
    })
}

/// The line's alpha, with each layer kept between the two values of its event.
fn alpha_without_overshoot(line: &Line, time: f64) -> f64 {
    let mut alpha = 0.0;
    for track in &line.alpha {
        let mut value = track.value(time);
        if let Some(event) = track.in_force(time) {
            let min = event.from.min(event.to);
            let max = event.from.max(event.to);
            value = value.clamp(min.into(), max.into());
        }
        alpha += value;
    }
    alpha
}
