//! Turns lists of events into tracks.

use super::line_reader::LineReader;
use super::raw::{Event, Events, Layer};
use super::record::Record;
use super::reporter::{BYTE, INT32, Presence, Reporter};
use crate::chart::{Caption, Curve, Easing, NewEvent, ReachBack, Track, TrackBuilder, TrackKind};
use crate::format::json::{Form, Number, Numbers, Text};
use crate::format::place::track_key;
use crate::msg;
use crate::report::Rule;
use crate::time::Span;

/// A value of a track, which is read from an event's `start` or `end`.
pub trait EventValue: Clone + PartialEq {
    /// The value as the file has it.
    type Raw;

    /// `font` is the event's own, which only a text uses.
    fn read(
        raw: &Self::Raw,
        field: &'static str,
        font: Option<&Text>,
        reporter: &mut Reporter,
    ) -> Self;
}

impl EventValue for f64 {
    type Raw = Number;

    #[inline]
    fn read(raw: &Number, field: &'static str, _: Option<&Text>, reporter: &mut Reporter) -> Self {
        reporter.check_decimal(field, *raw, Presence::Required);
        raw.or(0.0)
    }
}

impl EventValue for f32 {
    type Raw = Number;

    #[inline]
    fn read(raw: &Number, field: &'static str, _: Option<&Text>, reporter: &mut Reporter) -> Self {
        f64::read(raw, field, None, reporter) as f32
    }
}

/// A colour, with each channel from 0 to 255.
impl EventValue for [f32; 3] {
    type Raw = Numbers;

    fn read(raw: &Numbers, field: &'static str, _: Option<&Text>, reporter: &mut Reporter) -> Self {
        reporter.check_presence(field, raw.form, Presence::Required);
        let color = raw.or([255.0; 3]);
        let is_three_bytes = raw.form == Form::Plain
            && raw.count == 3
            && color.iter().all(|channel| (0.0..=255.0).contains(channel));
        if raw.form.is_given() && !is_three_bytes {
            let message = msg!("phira-needs-color", field = field);
            reporter.report_once(Rule::PhiraRefuses, field, message);
        }
        color
    }
}

impl EventValue for Caption {
    type Raw = Text;

    fn read(raw: &Text, field: &'static str, font: Option<&Text>, reporter: &mut Reporter) -> Self {
        reporter.check_presence(field, raw.form, Presence::Required);
        Caption::new(&raw.value, font.and_then(Text::name))
    }
}

/// Picks one of the lists of events that a layer has.
type ListOfLayer = fn(&Layer) -> &Events;

/// Reads one track from each layer that has events of this kind.
pub fn read_layers<V>(
    reader: &mut LineReader,
    layers: &[Layer],
    kind: TrackKind,
    list_of: ListOfLayer,
) -> Vec<Track<V>>
where
    V: EventValue<Raw = Number> + Default,
{
    if kind != TrackKind::Speed {
        check_empty_lists(&mut reader.reporter, layers, kind, list_of);
    }
    let mut tracks = Vec::new();
    for layer in layers {
        let events = list_of(layer);
        if !events.items.is_empty() {
            tracks.push(read_track(reader, events, kind, layer.index, V::default()));
        }
    }
    tracks.shrink_to_fit();
    tracks
}

/// Phira mishandles a list that is `[]` in one layer and has events in another.
fn check_empty_lists(
    reporter: &mut Reporter,
    layers: &[Layer],
    kind: TrackKind,
    list_of: ListOfLayer,
) {
    let mut first_empty = None;
    let mut first_filled = None;
    for layer in layers {
        let events = list_of(layer);
        if !events.items.is_empty() {
            first_filled.get_or_insert(layer.index);
        } else if events.form.is_given() {
            first_empty.get_or_insert(layer.index);
        }
    }
    let (Some(empty), Some(filled)) = (first_empty, first_filled) else {
        return;
    };
    let key = track_key(kind);
    reporter.enter(Record::Track { kind, layer: empty });
    if empty < filled {
        let message = msg!("phira-empty-first-layer", key = key);
        reporter.report(Rule::PhiraDiffers, "", message);
    } else {
        let message = msg!("phira-empty-later-layer", key = key);
        reporter.report(Rule::PhiraRefuses, "", message);
    }
}

/// `layer` is 0 for a list in `extended`.
pub fn read_track<V: EventValue>(
    reader: &mut LineReader,
    events: &Events<V::Raw>,
    kind: TrackKind,
    layer: u32,
    default: V,
) -> Track<V> {
    let mut track = TrackBuilder::with_capacity(events.items.len());
    for event in &events.items {
        let index = event.index;
        let span = Span::new(reader.seconds(event.start), reader.seconds(event.end));
        let reporter = &mut reader.reporter;
        reporter.enter_timed(Record::Event { kind, layer, index }, span);
        reporter.check_keys(event.key_issues);
        reporter.check_beat("startTime", event.start);
        reporter.check_beat("endTime", event.end);
        let font = event.font.as_deref();
        let from = V::read(&event.from, "start", font, reporter);
        let to = V::read(&event.to, "end", font, reporter);
        check_easing_fields(event, reporter);
        // Constant events often carry garbage for an easing, and it changes nothing.
        let easing = if from == to {
            Easing::LINEAR
        } else {
            read_easing(event, kind, reporter)
        };
        track.push(NewEvent {
            start: span.from,
            end: span.to,
            from,
            to,
            easing,
            origin: index,
        });
    }
    track.finish(layer, default, reach_back(kind, layer))
}

/// Whether a track has its first event's value before that event starts.
fn reach_back(kind: TrackKind, layer: u32) -> ReachBack {
    let is_scale = matches!(kind, TrackKind::ScaleX | TrackKind::ScaleY);
    let is_first_layer = kind.is_layered() && layer == 0;
    if is_scale || is_first_layer {
        ReachBack::Always
    } else {
        ReachBack::IfStartedByZero
    }
}

#[inline]
fn check_easing_fields<V>(event: &Event<V>, reporter: &mut Reporter) {
    reporter.check_integer("easingType", event.easing, INT32, Presence::NotNull);
    reporter.check_integer("bezier", event.bezier, BYTE, Presence::NotNull);
    reporter.check_decimal("easingLeft", event.left, Presence::NotNull);
    reporter.check_decimal("easingRight", event.right, Presence::NotNull);
    let points = &event.bezier_points;
    reporter.check_presence("bezierPoints", points.form, Presence::NotNull);
    if points.form.is_given() && (points.count != 4 || points.form == Form::Other) {
        let message = msg!("phira-needs-four-points");
        reporter.report_once(Rule::PhiraRefuses, "bezierPoints", message);
    }
}

#[inline]
fn read_easing<V>(event: &Event<V>, kind: TrackKind, reporter: &mut Reporter) -> Easing {
    if event.is_bezier() && kind != TrackKind::Speed {
        return Easing::bezier(event.bezier_points.values.map(f64::from));
    }
    let number = event.easing.or(1.0);
    let curve = Curve::numbered(number);
    if f64::from(curve.number()) != number {
        report_unknown_easing(number, curve, reporter);
    }
    let left = event.left.or(0.0);
    let right = event.right.or(1.0);
    if left != 0.0 || right != 1.0 {
        check_easing_bound("easingLeft", left, reporter);
        check_easing_bound("easingRight", right, reporter);
        if left >= right && curve != Curve::LINEAR {
            let message = msg!("phira-reversed-bounds");
            reporter.report(Rule::PhiraDiffers, "easingLeft", message);
        }
    }
    Easing::between(curve, left, right)
}

#[cold]
fn report_unknown_easing(number: f64, used: Curve, reporter: &mut Reporter) {
    let message = msg!("bad-easing", value = number, used = used.name());
    reporter.report(Rule::BadValue, "easingType", message);
    if number > Curve::COUNT.into() && used != Curve::LINEAR {
        let message = msg!("phira-high-easing", value = number);
        reporter.report(Rule::PhiraDiffers, "easingType", message);
    }
}

fn check_easing_bound(field: &'static str, bound: f64, reporter: &mut Reporter) {
    if !(0.0..=1.0).contains(&bound) {
        let used = bound.clamp(0.0, 1.0);
        let message = msg!("bad-bound", field = field, value = bound, used = used);
        reporter.report(Rule::BadValue, field, message);
    }
}
