//! Builds a variable from a constant or from a list of events.

use super::raw;
use crate::Message;
use crate::chart::{
    Curve, Easing, EventShape, NewEvent, ReachBack, Rules, Track, TrackBuilder, ValueLength,
    Variable,
};
use crate::format::clock::Clock;
use crate::format::json::Numbers;
use crate::format::next::read_custom_easing;
use crate::format::phira::keys::{Key, KeyedTrack, curve_numbered};

pub fn from_constant(name: &str, constant: &Numbers) -> Variable {
    Variable {
        name: name.to_owned(),
        track: Track::constant(components(constant)),
        lengths: vec![ValueLength {
            numbers: constant.count.into(),
            path_suffix: String::new(),
        }],
    }
}

/// `report` is told the index of each event whose custom easing is broken, and why.
pub fn from_events(
    name: &str,
    events: &[raw::Event],
    clock: Clock,
    rules: Rules,
    report: impl FnMut(u32, Message),
) -> Variable {
    Variable {
        name: name.to_owned(),
        track: match rules {
            Rules::Rpe => sorted_track(events, clock, report),
            Rules::Phira => keyed_track(events, clock),
        },
        lengths: lengths_in(events),
    }
}

/// Phira takes the events in the file's order, and runs the first one backward before its start.
fn keyed_track(events: &[raw::Event], clock: Clock) -> Track<[f32; 4]> {
    let mut track = KeyedTrack::with_capacity(events.len());
    for event in events {
        let curve = curve_numbered(event.easing.or(1.0));
        let easing = Easing::between_in_phira(curve, event.left.or(0.0), event.right.or(1.0));
        let start = clock.seconds(event.start);
        let end = clock.seconds(event.end);
        track.push(Key::eased(
            start,
            components(&event.from),
            easing,
            event.index,
        ));
        track.push(Key::holding(end, components(&event.to), event.index));
    }
    track.finish(0).unwrap_or_default()
}

fn sorted_track(
    events: &[raw::Event],
    clock: Clock,
    mut report: impl FnMut(u32, Message),
) -> Track<[f32; 4]> {
    let mut track = TrackBuilder::with_capacity(events.len());
    for event in events {
        let start = clock.seconds(event.start);
        let end = clock.seconds(event.end);
        let from = components(&event.from);
        let to = components(&event.to);
        let curve = Curve::numbered(event.easing.or(1.0));
        let easing = Easing::between(curve, event.left.or(0.0), event.right.or(1.0));
        let mut new_event = NewEvent {
            start,
            end,
            from,
            to,
            easing,
            origin: event.index,
        };
        match event
            .rare
            .get("customEasing")
            .map(read_custom_easing::<Numbers>)
        {
            Some(Ok(custom)) => {
                new_event.from = custom.source_start.as_ref().map_or(from, components);
                new_event.to = custom.source_end.as_ref().map_or(to, components);
                track.push_shaped(new_event, EventShape::Custom(custom.easing));
            }
            Some(Err(cause)) => {
                report(event.index, cause);
                track.push(new_event);
            }
            None => track.push(new_event),
        }
    }
    // Before its first event, a variable has that event's first value.
    track.finish(0, [0.0; 4], ReachBack::Always)
}

/// Three numbers may turn out to be a colour, so they get a full alpha.
fn components(numbers: &Numbers) -> [f32; 4] {
    let mut components = numbers.values;
    if numbers.count == 3 {
        components[3] = 255.0;
    }
    components
}

/// Finds the first value of each different length.
fn lengths_in(events: &[raw::Event]) -> Vec<ValueLength> {
    let mut lengths: Vec<ValueLength> = Vec::new();
    for event in events {
        for (field, value) in [("start", &event.from), ("end", &event.to)] {
            let numbers = usize::from(value.count);
            if lengths.iter().all(|known| known.numbers != numbers) {
                lengths.push(ValueLength {
                    numbers,
                    path_suffix: format!("[{}].{field}", event.index),
                });
            }
        }
    }
    lengths
}
