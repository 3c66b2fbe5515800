//! Builds a variable from a constant or from a list of events.

use super::raw;
use crate::chart::{
    Curve, Easing, NewEvent, ReachBack, Rules, Tempo, Track, TrackBuilder, ValueLength, Variable,
};
use crate::format::json::Numbers;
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

pub fn from_events(name: &str, events: &[raw::Event], tempo: &Tempo, rules: Rules) -> Variable {
    Variable {
        name: name.to_owned(),
        track: match rules {
            Rules::Rpe => sorted_track(events, tempo),
            Rules::Phira => keyed_track(events, tempo),
        },
        lengths: lengths_in(events),
    }
}

/// Phira takes the events in the file's order, and runs the first one backward before its start.
fn keyed_track(events: &[raw::Event], tempo: &Tempo) -> Track<[f32; 4]> {
    let mut track = KeyedTrack::with_capacity(events.len());
    for event in events {
        let curve = curve_numbered(event.easing.or(1.0));
        let easing = Easing::between_in_phira(curve, event.left.or(0.0), event.right.or(1.0));
        let start = tempo.seconds(event.start.value);
        let end = tempo.seconds(event.end.value);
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

fn sorted_track(events: &[raw::Event], tempo: &Tempo) -> Track<[f32; 4]> {
    let mut track = TrackBuilder::with_capacity(events.len());
    for event in events {
        let start = tempo.seconds(event.start.value);
        let end = tempo.seconds(event.end.value);
        let from = components(&event.from);
        let to = components(&event.to);
        let curve = Curve::numbered(event.easing.or(1.0));
        let easing = Easing::between(curve, event.left.or(0.0), event.right.or(1.0));
        track.push(NewEvent {
            start,
            end,
            from,
            to,
            easing,
            origin: event.index,
        });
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
