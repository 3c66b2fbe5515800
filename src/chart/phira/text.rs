//! How Phira goes from one text to the next.

use std::fmt::Write;

/// Marks a text as a number to be animated.
pub const COUNTER_MARK: &str = "%P%";

/// Writes what shows at `progress` on the way from one text to another. Both are as the file has
/// them, with any mark.
pub fn write_text(shown: &mut String, from: &str, to: &str, progress: f64) {
    shown.clear();
    if from.contains(COUNTER_MARK) && to.contains(COUNTER_MARK) {
        write_counter(shown, from, to, progress);
    } else if to.is_empty() {
        push_unmarked(shown, from);
        let count = ((1.0 - progress) * length_of(shown)).round();
        shown.truncate(first_characters(shown, count).len());
    } else if from.is_empty() {
        shown.push_str(first_characters(to, (progress * length_of(to)).round()));
    } else if let Some(extra) = to.strip_prefix(from) {
        let count = (progress * length_of(extra)).floor();
        shown.push_str(from);
        shown.push_str(first_characters(extra, count));
    } else if let Some(extra) = from.strip_prefix(to) {
        let count = ((1.0 - progress) * length_of(extra)).round();
        shown.push_str(to);
        shown.push_str(first_characters(extra, count));
    } else {
        push_unmarked(shown, from);
    }
}

fn write_counter(shown: &mut String, from: &str, to: &str, progress: f64) {
    if progress <= 0.0 {
        push_unmarked(shown, from);
        return;
    }
    if progress >= 1.0 {
        push_unmarked(shown, to);
        return;
    }
    let first = number_in(from, shown);
    let last = number_in(to, shown);
    let number = first + (last - first) * progress;
    let written = if first.fract() == 0.0 && last.fract() == 0.0 {
        write!(shown, "{number:.0}")
    } else {
        write!(shown, "{number:.3}")
    };
    written.expect("writing to a String cannot fail");
}

/// A text that is not a number counts as 0. `scratch` must be empty, and is left so.
fn number_in(text: &str, scratch: &mut String) -> f64 {
    push_unmarked(scratch, text);
    let number: f32 = scratch.parse().unwrap_or(0.0);
    scratch.clear();
    number.into()
}

fn push_unmarked(shown: &mut String, text: &str) {
    shown.extend(text.split(COUNTER_MARK));
}

fn length_of(text: &str) -> f64 {
    text.chars().count() as f64
}

/// A `count` below 0 gives nothing, and one past the end gives the whole text.
fn first_characters(text: &str, count: f64) -> &str {
    match text.char_indices().nth(count as usize) {
        Some((end, _)) => &text[..end],
        None => text,
    }
}
