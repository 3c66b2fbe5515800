//! Finds the times at which a sum of layers is negative.

use super::NEGATIVE;
use crate::chart::{Signal, bisect, sum};
use crate::time::Span;

/// How exactly the ends are found. A range or a gap that is shorter than this does not count.
const PRECISION_SECONDS: f64 = 1e-5;
/// Layers that cancel each other never give a tight bound, so the halving has to stop somewhere.
const MAX_HALVINGS: u32 = 10;
/// A piece that is shorter than this is not halved again.
const MIN_PIECE_SECONDS: f64 = 5e-4;

/// The parts of `window` in which the sum of `layers` is negative, in order.
pub fn negative_ranges<S: Signal>(layers: &[S], window: Span) -> Vec<Span> {
    let mut ranges = Vec::new();
    if !layers.iter().any(S::may_be_negative) {
        return ranges;
    }
    let mut breakpoints = vec![window.from, window.to];
    for layer in layers {
        layer.add_breakpoints(&mut breakpoints);
    }
    breakpoints.retain(|time| (window.from..=window.to).contains(time));
    breakpoints.sort_by(f64::total_cmp);
    breakpoints.dedup();
    for ends in breakpoints.windows(2) {
        scan(layers, Span::new(ends[0], ends[1]), 0, &mut ranges);
    }
    ranges.retain(|range| range.seconds() > PRECISION_SECONDS);
    ranges
}

/// What is known of the sum over a piece of time in which each layer is monotonic.
#[derive(Default)]
struct SumBounds {
    first: f64,
    last: f64,
    /// The sum is never below this.
    min: f64,
    /// The sum is never above this.
    max: f64,
}

impl SumBounds {
    fn of<S: Signal>(layers: &[S], first_time: f64, last_time: f64) -> Self {
        let mut bounds = Self::default();
        for layer in layers {
            let first = layer.at(first_time);
            let last = layer.at(last_time);
            bounds.first += first;
            bounds.last += last;
            bounds.min += first.min(last);
            bounds.max += first.max(last);
        }
        bounds
    }

    /// Whether the sum could cross zero more often than its two ends show.
    fn may_hide_a_crossing(&self) -> bool {
        // The bound is tight if all the layers move the same way.
        let is_monotonic = self.min == self.first.min(self.last);
        self.max >= NEGATIVE && !is_monotonic
    }
}

/// Adds the negative parts of `piece`, in which each layer must be monotonic, to `ranges`.
fn scan<S: Signal>(layers: &[S], piece: Span, halvings: u32, ranges: &mut Vec<Span>) {
    // The next event is already in force at the very end of the piece.
    let last_time = piece.to.next_down();
    let bounds = SumBounds::of(layers, piece.from, last_time);
    if bounds.min >= NEGATIVE {
        return;
    }
    let can_halve = halvings < MAX_HALVINGS && piece.seconds() > MIN_PIECE_SECONDS;
    if can_halve && bounds.may_hide_a_crossing() {
        let middle = piece.from.midpoint(piece.to);
        scan(layers, Span::new(piece.from, middle), halvings + 1, ranges);
        scan(layers, Span::new(middle, piece.to), halvings + 1, ranges);
        return;
    }
    let starts_negative = bounds.first < NEGATIVE;
    let ends_negative = bounds.last < NEGATIVE;
    if starts_negative && ends_negative {
        append(ranges, piece);
    } else if starts_negative {
        let end = crossing(layers, piece.from, last_time);
        append(ranges, Span::new(piece.from, end));
    } else if ends_negative {
        let start = crossing(layers, piece.from, last_time);
        append(ranges, Span::new(start, piece.to));
    }
}

/// The time at which the sum becomes negative or stops being so.
fn crossing<S: Signal>(layers: &[S], from: f64, to: f64) -> f64 {
    bisect(from, to, PRECISION_SECONDS, |time| {
        sum(layers, time) < NEGATIVE
    })
}

/// Adds a range, or lengthens the last one if the two touch.
fn append(ranges: &mut Vec<Span>, range: Span) {
    if let Some(previous) = ranges.last_mut()
        && range.from - previous.to <= PRECISION_SECONDS
    {
        previous.to = range.to;
    } else {
        ranges.push(range);
    }
}
