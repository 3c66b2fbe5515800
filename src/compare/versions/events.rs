//! The spans in which a line's events give it other values.
//!
//! Events that are spelled differently are only suspects. They count if the line's value differs,
//! so an event that was cut in two or moved to another layer is no change.

use rayon::prelude::*;

use super::change::{Change, ChangeKind, Changed, Place};
use super::content::{EventKey, LineClock, Ticks, TrackContent, beat_of};
use super::pair::{SameLine, Side, VersionPair};
use crate::chart::{Line, Signal, TrackKind, sum};
use crate::msg;
use crate::report::{Argument, short_number};
use crate::time::Span;

/// Suspects that play alike for this many beats part two changes.
const MIN_GAP_BEATS: f64 = 4.0;
/// The shares of a piece at which the two values are compared.
const SAMPLES: [f64; 5] = [0.47, 0.999, 0.001, 0.23, 0.79];

/// A span of beats in which some kinds of event differ.
struct EditedSpan {
    kinds: Vec<TrackKind>,
    beats: Span,
}

/// One kind of event on a line, in one version.
struct Layers<'a> {
    kind: TrackKind,
    line: &'a Line,
    clock: LineClock<'a>,
    tracks: Vec<&'a TrackContent>,
}

impl VersionPair<'_> {
    pub fn event_changes(&self) -> Vec<Change> {
        self.edited_lines()
            .par_iter()
            .flat_map_iter(|&line| self.event_changes_of(line))
            .collect()
    }

    fn event_changes_of(&self, line: SameLine) -> Vec<Change> {
        let mut spans = Vec::new();
        let mut moves = Vec::new();
        for kind in TrackKind::ALL {
            let old = Layers::of(&self.old, line.old, kind);
            let new = Layers::of(&self.new, line.new, kind);
            for beats in differing_spans(&old, &new) {
                let span = EditedSpan {
                    kinds: vec![kind],
                    beats,
                };
                if matches!(kind, TrackKind::X | TrackKind::Y) {
                    moves.push(span);
                } else {
                    spans.push(span);
                }
            }
        }
        spans.extend(joined(moves));
        spans
            .iter()
            .map(|span| self.event_change(line, span))
            .collect()
    }

    /// The old and the new value where they are furthest apart, in the new file's units. A colour
    /// or a text has none.
    fn greatest_change(&self, line: SameLine, span: &EditedSpan) -> Option<[f64; 2]> {
        const STEPS: u32 = 16;
        let mut greatest = None;
        let mut distance = 0.0;
        for &kind in &span.kinds {
            if matches!(kind, TrackKind::Color | TrackKind::Text) {
                continue;
            }
            let versions = [
                Layers::of(&self.old, line.old, kind),
                Layers::of(&self.new, line.new, kind),
            ];
            for step in 0..=STEPS {
                // At the span's very end the next event is in force.
                let share = (f64::from(step) / f64::from(STEPS)).clamp(1e-7, 1.0 - 1e-7);
                let beat = span.beats.from + span.beats.seconds() * share;
                let [old, new] = versions
                    .each_ref()
                    .map(|layers| layers.numbers_at(layers.clock.seconds(beat))[0]);
                if (new - old).abs() > distance {
                    distance = (new - old).abs();
                    greatest =
                        Some([old, new].map(|value| self.new.format.value_in_file(kind, value)));
                }
            }
        }
        greatest
    }

    fn event_change(&self, line: SameLine, span: &EditedSpan) -> Change {
        let format = self.new.format;
        let beats = span.beats;
        let mut lists: Vec<&str> = span
            .kinds
            .iter()
            .map(|&kind| format.track_name(kind))
            .collect();
        lists.sort_unstable();
        lists.dedup();
        let place = |side: &Side, line: usize| {
            let clock = side.clock(line);
            Place {
                line: Some(line),
                note: None,
                span: Some(Span::new(
                    clock.seconds(beats.from),
                    clock.seconds(beats.to),
                )),
            }
        };
        let new = place(&self.new, line.new);
        let mut message = msg!(
            "change-events",
            line = line.new,
            lists = Argument::list(lists),
            from = format.spell_beat(beats.from),
            to = format.spell_beat(beats.to)
        );
        if let Some([old, new]) = self.greatest_change(line, span) {
            message = msg!(
                "change-at-most",
                change = message,
                old = short_number(old),
                new = short_number(new)
            );
        }
        Change {
            kind: ChangeKind::Changed,
            what: Changed::Events,
            message,
            old: Some(place(&self.old, line.old)),
            new: Some(new),
            line_in_new: Some(line.new),
            beats: Some(beats),
            span_in_new: new.span,
        }
    }
}

/// To an author, a move in x and y at once is one event.
fn joined(mut moves: Vec<EditedSpan>) -> Vec<EditedSpan> {
    moves.sort_by(|a, b| a.beats.from.total_cmp(&b.beats.from));
    let mut joined: Vec<EditedSpan> = Vec::new();
    for next in moves {
        if let Some(last) = joined.last_mut()
            && next.beats.from < last.beats.to
        {
            last.beats.to = last.beats.to.max(next.beats.to);
            last.kinds.extend(next.kinds);
        } else {
            joined.push(next);
        }
    }
    joined
}

fn differing_spans(old: &Layers, new: &Layers) -> Vec<Span> {
    let mut spans: Vec<Span> = Vec::new();
    if old.tracks == new.tracks {
        return spans;
    }
    let mut is_in_run = false;
    let mut old_keys = Vec::new();
    let mut new_keys = Vec::new();
    for &[from, to] in cuts(old, new).array_windows() {
        old.find_in_force(from, &mut old_keys);
        new.find_in_force(from, &mut new_keys);
        if old_keys == new_keys {
            is_in_run = false;
            continue;
        }
        let piece = Span::new(beat_of(from), beat_of(to));
        let differs_at = |share: &f64| old.differs_from(new, piece.from + piece.seconds() * share);
        if !SAMPLES.iter().any(differs_at) {
            continue;
        }
        if let Some(last) = spans.last_mut()
            && is_in_run
            && piece.from - last.to < MIN_GAP_BEATS
        {
            last.to = piece.to;
        } else {
            spans.push(piece);
        }
        is_in_run = true;
    }
    spans
}

/// The ticks at which any event starts or ends, from beat 0 to the end of the longer version.
fn cuts(old: &Layers, new: &Layers) -> Vec<Ticks> {
    let chart_end = |layers: &Layers| layers.clock.ticks(layers.clock.chart.end);
    let music_start = |layers: &Layers| {
        layers
            .clock
            .ticks(layers.clock.chart.offset.music_start().seconds())
    };
    let earliest = music_start(old).min(music_start(new));
    let end = chart_end(old).max(chart_end(new));
    let mut cuts = vec![0, end];
    for track in old.tracks.iter().chain(&new.tracks) {
        for event in &track.events {
            cuts.extend([event.start, event.end]);
        }
    }
    cuts.retain(|&cut| (earliest.min(0)..=end).contains(&cut));
    cuts.sort_unstable();
    cuts.dedup();
    // A value that is set at the very end stays while the song fades out.
    cuts.push(end.saturating_add(1));
    cuts
}

/// What gives one layer its value at some time.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum InForce {
    /// It holds the hash of the value before the first event.
    Before(u64),
    Event(EventKey),
}

impl<'a> Layers<'a> {
    fn of(side: &'a Side, line: usize, kind: TrackKind) -> Self {
        let tracks = &side.lines.contents[line].tracks;
        Self {
            kind,
            line: &side.chart.lines[line],
            clock: side.clock(line),
            tracks: tracks.iter().filter(|track| track.kind == kind).collect(),
        }
    }

    /// Fills `found`, in an order that does not depend on that of the layers.
    fn find_in_force(&self, at: Ticks, found: &mut Vec<InForce>) {
        found.clear();
        for track in &self.tracks {
            let started = track.events.partition_point(|event| event.start <= at);
            found.push(match track.events[..started].last() {
                Some(event) => InForce::Event(*event),
                None => InForce::Before(track.before),
            });
        }
        found.sort_unstable();
    }

    fn differs_from(&self, other: &Self, beat: f64) -> bool {
        let time = self.clock.seconds(beat);
        let other_time = other.clock.seconds(beat);
        if self.kind == TrackKind::Text {
            return text_at(self.line, time) != text_at(other.line, other_time);
        }
        let mut values = self
            .numbers_at(time)
            .into_iter()
            .zip(other.numbers_at(other_time));
        // The second term allows for numbers that an editor has kept in 32 bits.
        values.any(|(own, other)| (own - other).abs() > 2e-3 + 1e-5 * own.abs())
    }

    /// Only a colour has more than one.
    fn numbers_at(&self, time: f64) -> [f64; 3] {
        let line = self.line;
        let look = &line.look;
        let number = match self.kind {
            TrackKind::X => sum(&line.x, time),
            TrackKind::Y => sum(&line.y, time),
            TrackKind::Rotation => sum(&line.rotation, time),
            TrackKind::Alpha => line.alpha_at(time),
            TrackKind::Speed => line.speed_at(time),
            TrackKind::ScaleX => look.scale_x.at(time),
            TrackKind::ScaleY => look.scale_y.at(time),
            TrackKind::Incline => line.incline.at(time),
            TrackKind::Gif => look.gif.at(time),
            TrackKind::Paint => look.paint.at(time),
            TrackKind::Color => return look.color(time).map(f64::from),
            TrackKind::Text => 0.0,
        };
        [number, 0.0, 0.0]
    }
}

/// The text and its font, or `None` for a line that is no text.
fn text_at(line: &Line, time: f64) -> Option<(String, Option<&str>)> {
    let track = &line.look.text;
    if track.is_empty() {
        return None;
    }
    let font = track
        .in_force(time)
        .and_then(|event| event.from.font.as_deref());
    Some((track.text(time, &mut String::new()).to_owned(), font))
}
