//! The stretches of time in which a line's summed alpha or speed is negative.

use rayon::prelude::*;

use super::{FieldOfView, LineState, NEGATIVE, NOTE_SHAPE, PoseCache, SearchBudget};
use crate::chart::{Chart, Line, Signal, bisect, sum};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Quantity {
    Alpha,
    Speed,
}

#[derive(Clone, Debug, PartialEq)]
pub struct NegativeSpan {
    pub line: usize,
    pub quantity: Quantity,
    /// Chart seconds.
    pub from: f64,
    pub to: f64,
    /// How many notes it hides, or moves backward, on the stage. `None` if counting them would take too long.
    pub notes: Option<usize>,
    /// The slot of the first of those.
    pub first_note: Option<usize>,
    /// A time inside the stretch at which its effect can be seen.
    pub telling_time: f64,
    /// No event asks for a negative alpha here: an easing undershoots.
    pub is_accidental: bool,
    /// It earns a band on the timeline: it hides notes, or reverses a line that has notes to come.
    pub matters: bool,
}

/// Sorted by start.
pub fn negative_spans(chart: &Chart) -> Vec<NegativeSpan> {
    let of_line = |(poses, seen): &mut (PoseCache, Vec<usize>), (index, line): (usize, &Line)| {
        let budget = &mut SearchBudget::for_line(chart, line);
        let window = (
            chart.offset.music_start().seconds(),
            chart.end + TAIL_SECONDS,
        );
        let alpha = negative_ranges(&line.alpha, window)
            .into_iter()
            .map(|span| (Quantity::Alpha, span));
        let speed = negative_ranges(&line.speed, window)
            .into_iter()
            .map(|span| (Quantity::Speed, span));
        alpha
            .chain(speed)
            .map(|(quantity, span)| measure(chart, index, quantity, span, poses, seen, budget))
            .collect::<Vec<_>>()
    };
    let scratch = || (PoseCache::new(chart, 1.0), Vec::new());
    let lines = chart
        .lines
        .par_iter()
        .enumerate()
        .with_min_len(chart.lines.len() / 64);
    let mut stretches: Vec<NegativeSpan> =
        lines.map_init(scratch, of_line).flatten_iter().collect();
    stretches.sort_by(|a, b| a.from.total_cmp(&b.from));
    stretches
}

/// A stretch that never ends is reported up to this long after the chart's end.
const TAIL_SECONDS: f64 = 1.0;
/// How exactly ends are found, and the shortest stretch or gap that counts.
const PRECISION_SECONDS: f64 = 1e-5;

/// Where, inside `window`, the sum of `layers` is negative.
pub fn negative_ranges<S: Signal>(layers: &[S], (first, last): (f64, f64)) -> Vec<(f64, f64)> {
    let mut spans = Vec::new();
    if !layers.iter().any(S::may_be_negative) {
        return spans;
    }
    let mut cuts = vec![first, last];
    layers.iter().for_each(|layer| layer.add_cuts(&mut cuts));
    cuts.retain(|cut| (first..=last).contains(cut));
    cuts.sort_by(f64::total_cmp);
    cuts.dedup();
    for piece in cuts.windows(2) {
        scan(layers, piece[0], piece[1], 0, &mut spans);
    }
    spans.retain(|(from, to)| to - from > PRECISION_SECONDS);
    spans
}

/// Each layer is monotonic from `from` up to `to`, so the sums of their ends bound the whole.
fn scan<S: Signal>(layers: &[S], from: f64, to: f64, depth: u32, spans: &mut Vec<(f64, f64)>) {
    /// DrawOptions that cancel each other never give a tight bound, so the halving has to stop somewhere.
    const DEEPEST: u32 = 10;
    let last = to.next_down();
    let (mut first_sum, mut last_sum, mut least, mut greatest) = (0.0, 0.0, 0.0, 0.0);
    for layer in layers {
        let (a, b) = (layer.at(from), layer.at(last));
        (first_sum, last_sum, least, greatest) = (
            first_sum + a,
            last_sum + b,
            least + a.min(b),
            greatest + a.max(b),
        );
    }
    if least >= NEGATIVE {
        return;
    }
    let is_monotonic = least == first_sum.min(last_sum);
    if greatest >= NEGATIVE && !is_monotonic && depth < DEEPEST && to - from > 5e-4 {
        let middle = from.midpoint(to);
        scan(layers, from, middle, depth + 1, spans);
        return scan(layers, middle, to, depth + 1, spans);
    }
    let crossing = || {
        bisect(from, last, PRECISION_SECONDS, |time| {
            sum(layers, time) < NEGATIVE
        })
    };
    let (from, to) = match (first_sum < NEGATIVE, last_sum < NEGATIVE) {
        (true, true) => (from, to),
        (true, false) => (from, crossing()),
        (false, true) => (crossing(), to),
        (false, false) => return,
    };
    match spans.last_mut() {
        Some(previous) if from - previous.1 <= PRECISION_SECONDS => previous.1 = to,
        _ => spans.push((from, to)),
    }
}

/// Finds the notes that a stretch affects, by looking at the stage during it and at each hit inside it.
fn measure(
    chart: &Chart,
    index: usize,
    quantity: Quantity,
    (from, to): (f64, f64),
    poses: &mut PoseCache,
    seen: &mut Vec<usize>,
    budget: &mut SearchBudget,
) -> NegativeSpan {
    const LOOKS_PER_SECOND: f64 = 30.0;
    const MAX_LOOKS: usize = 240;
    let (line, view) = (&chart.lines[index], FieldOfView::default());
    let mut line_state_at = |time| {
        let line_state = LineState::of(chart, index, time, poses);
        if quantity == Quantity::Alpha {
            line_state.ignoring_alpha()
        } else {
            line_state
        }
    };
    // Negative speed matters most for the notes that it pushes behind the line.
    let with_hidden = quantity == Quantity::Speed;
    let mut telling_time = None;
    seen.clear();
    let is_counted = !(line.has_notes_left(from) && budget.is_spent());
    if line.has_notes_left(from) && is_counted {
        let looks = (((to - from) * LOOKS_PER_SECOND) as usize).clamp(1, MAX_LOOKS);
        // One look just inside each end, and the rest spread between.
        let inset = ((to - from) / 4.0).min(1e-3);
        for time in (0..=looks)
            .map(|look| from + inset + (to - from - 2.0 * inset) * look as f64 / looks as f64)
        {
            let looked_at = line_state_at(time).for_each_near(
                &view,
                NOTE_SHAPE,
                with_hidden,
                |slot, note, _| {
                    if quantity == Quantity::Alpha || note.speed != 0.0 {
                        telling_time.get_or_insert(time);
                        seen.push(slot);
                    }
                },
            );
            budget.spend(looked_at);
            if seen.len() > 2 * line.notes().len() {
                seen.sort_unstable();
                seen.dedup();
            }
        }
        let first_hit = line.notes().partition_point(|note| note.start < from);
        for (slot, note) in line
            .notes()
            .iter()
            .enumerate()
            .skip(first_hit)
            .take_while(|(_, note)| note.start < to)
        {
            let line_state = line_state_at(note.start);
            let state = line_state.place(note);
            if (with_hidden || state.hidden.is_none())
                && state.touches(&line_state.pose, &view, NOTE_SHAPE)
            {
                telling_time.get_or_insert(note.start);
                seen.push(slot);
            }
        }
        seen.sort_unstable();
        seen.dedup();
    }
    NegativeSpan {
        line: index,
        quantity,
        from,
        to,
        notes: is_counted.then_some(seen.len()),
        first_note: seen.first().copied(),
        telling_time: telling_time.unwrap_or(from.midpoint(to)),
        is_accidental: quantity == Quantity::Alpha && is_undershoot(line, from, to),
        matters: !is_counted
            || !seen.is_empty()
            || (quantity == Quantity::Speed && line.has_notes_left(from)),
    }
}

/// Whether the alpha would stay at or above 0 if no easing left the range between its event's two values.
fn is_undershoot(line: &Line, from: f64, to: f64) -> bool {
    let intended = |time: f64| -> f64 {
        let layer_value = |track: &crate::chart::Track<f32>| match track.in_force(time) {
            Some(event) => track.value(time).clamp(
                event.from.min(event.to).into(),
                event.from.max(event.to).into(),
            ),
            None => track.value(time),
        };
        line.alpha.iter().map(layer_value).sum()
    };
    (0..16).all(|step| intended(from + (to - from) * (f64::from(step) + 0.5) / 16.0) >= NEGATIVE)
}
