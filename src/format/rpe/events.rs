//! Turns lists of events into tracks.

use serde::de::DeserializeOwned;

use super::line_reader::LineReader;
use super::raw::{Event, Events, Layer};
use super::record::Record;
use super::reporter::Reporter;
use crate::chart::{
    Blend, Caption, Curve, Easing, EventShape, NewEvent, ReachBack, Track, TrackBuilder, TrackKind,
};
use crate::format::clock::Clock;
use crate::format::json::{Number, Numbers, Text};
use crate::format::next::{ReadEasing, read_custom_easing};
use crate::msg;
use crate::report::Rule;
use crate::time::Span;

/// A value of a track, which is read from an event's `start` or `end`.
pub trait EventValue: Blend + PartialEq {
    /// The value as the file has it.
    type Raw: DeserializeOwned;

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
        reporter.check_magnitude(field, *raw);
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

    fn read(raw: &Numbers, _: &'static str, _: Option<&Text>, _: &mut Reporter) -> Self {
        raw.or([255.0; 3])
    }
}

impl EventValue for Caption {
    type Raw = Text;

    fn read(raw: &Text, _: &'static str, font: Option<&Text>, _: &mut Reporter) -> Self {
        Caption::new(&raw.value, font.and_then(Text::name))
    }
}

/// Reads one track from each layer that has events of this kind.
pub fn read_layers<V>(
    reader: &mut LineReader,
    layers: &[Layer],
    kind: TrackKind,
    list_of: fn(&Layer) -> &Events,
) -> Vec<Track<V>>
where
    V: EventValue<Raw = Number> + Default,
{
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

/// `layer` is 0 for a list in `extended`.
pub fn read_track<V: EventValue>(
    reader: &mut LineReader,
    events: &Events<V::Raw>,
    kind: TrackKind,
    layer: u32,
    default: V,
) -> Track<V> {
    read_events(&mut reader.reporter, reader.clock, events, kind, layer, &[]).finish(
        layer,
        default,
        reach_back(kind, layer),
    )
}

/// The events whose indices are in `replaced`, which is sorted, are only checked.
pub fn read_events<V: EventValue>(
    reporter: &mut Reporter,
    clock: Clock,
    events: &Events<V::Raw>,
    kind: TrackKind,
    layer: u32,
    replaced: &[u32],
) -> TrackBuilder<V> {
    let played_keys: &[&str] = match kind {
        TrackKind::X if !reporter.is_in_area() => &["customEasing", "trajectory"],
        TrackKind::Paint => &["customEasing", "shader"],
        _ => &["customEasing"],
    };
    let mut track = TrackBuilder::with_capacity(events.items.len());
    for event in &events.items {
        let index = event.index;
        let span = Span::new(clock.seconds(event.start), clock.seconds(event.end));
        reporter.enter_timed(Record::Event { kind, layer, index }, span);
        reporter.check_keys(event.key_issues.except(played_keys));
        reporter.check_beat("startTime", event.start);
        reporter.check_beat("endTime", event.end);
        let font = event.font.as_deref();
        let from = V::read(&event.from, "start", font, reporter);
        let to = V::read(&event.to, "end", font, reporter);
        // Constant events often carry garbage for an easing, and it changes nothing.
        let easing = if from == to {
            Easing::LINEAR
        } else {
            read_easing(event, kind, reporter)
        };
        let new_event = NewEvent {
            start: span.from,
            end: span.to,
            from,
            to,
            easing,
            origin: index,
        };
        if event.rare.is_empty() {
            track.push(new_event);
            continue;
        }
        let is_effect = kind == TrackKind::Paint && event.rare.get("shader").is_some();
        if !is_effect && replaced.binary_search(&index).is_err() {
            push_with_custom_easing(&mut track, new_event, event, reporter);
        }
    }
    track
}

/// Adds the event with its `customEasing`, if it has one that can be played.
#[cold]
fn push_with_custom_easing<V: EventValue>(
    track: &mut TrackBuilder<V>,
    mut event: NewEvent<V>,
    raw: &Event<V::Raw>,
    reporter: &mut Reporter,
) {
    match raw
        .rare
        .get("customEasing")
        .map(read_custom_easing::<V::Raw>)
    {
        Some(Ok(ReadEasing {
            easing,
            source_start,
            source_end,
        })) => {
            let font = raw.font.as_deref();
            if let Some(source) = source_start {
                event.from = V::read(&source, "customEasing", font, reporter);
            }
            if let Some(source) = source_end {
                event.to = V::read(&source, "customEasing", font, reporter);
            }
            track.push_shaped(event, EventShape::Custom(easing));
        }
        Some(Err(cause)) => {
            reporter.report_unplayed("customEasing", cause);
            track.push(event);
        }
        None => track.push(event),
    }
}

/// Whether a track has its first event's value before that event starts.
pub fn reach_back(kind: TrackKind, layer: u32) -> ReachBack {
    let is_scale = matches!(kind, TrackKind::ScaleX | TrackKind::ScaleY);
    let is_first_layer = kind.is_layered() && layer == 0;
    if is_scale || is_first_layer {
        ReachBack::Always
    } else {
        ReachBack::IfStartedByZero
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
    }
    Easing::between(curve, left, right)
}

#[cold]
fn report_unknown_easing(number: f64, used: Curve, reporter: &mut Reporter) {
    let message = msg!("bad-easing", value = number, used = used.name());
    reporter.report(Rule::BadValue, "easingType", message);
}

fn check_easing_bound(field: &'static str, bound: f64, reporter: &mut Reporter) {
    if !(0.0..=1.0).contains(&bound) {
        let used = bound.clamp(0.0, 1.0);
        let message = msg!("bad-bound", field = field, value = bound, used = used);
        reporter.report(Rule::BadValue, field, message);
    }
}
