//! An area as the game writes it, in shares of the screen and in seconds.

use glam::DVec2;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::point::Point;
use crate::chart::{
    ActiveInterval, AnchoredKind, AnchoredTrack, Area, Curve, Easing, NewEvent, Pivot,
    READY_SECONDS, STAGE, Schedule, Track, TrackBuilder,
};
use crate::format::error::Result;
use crate::format::json::{Number, parse_part};
use crate::time::Span;

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct RawArea {
    bottom_left_percentage: Point,
    top_right_percentage: Point,
    appear_time: Number,
    enable_time: Number,
    disable_time: Number,
    disappear_time: Number,
    is_subtract: Number,
    move_events: Option<Vec<RawKey>>,
    rotate_events: Option<Vec<RawKey>>,
    scale_events: Option<Vec<RawKey>>,
}

/// Each list uses only some of these.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct RawKey {
    time: Number,
    end_position: Option<Point>,
    rotation: Number,
    scale: Option<Point>,
    anchor: Option<Point>,
    ease_type: Number,
    ease_type_x: Number,
    ease_type_y: Number,
}

/// One number of a key, in our units. Its easing leads to the next key.
struct Key {
    time: f64,
    value: f32,
    easing: f64,
    anchor: DVec2,
}

fn on_stage(point: Option<Point>) -> DVec2 {
    (point.unwrap_or_default().or(DVec2::ZERO) - 0.5) * STAGE
}

pub fn read_area(json: &RawValue, index: u32) -> Result<Area> {
    let raw: RawArea = parse_part(json)?;
    let first = on_stage(Some(raw.bottom_left_percentage));
    let second = on_stage(Some(raw.top_right_percentage));
    let centre = first.midpoint(second);
    let span = |from: Number, to: Number| Span::new(from.or(0.0), to.or(0.0));
    let interval = ActiveInterval {
        span: span(raw.enable_time, raw.disable_time),
        ready_seconds: READY_SECONDS,
    };
    let moves_x = keys(&raw.move_events, |key| {
        (on_stage(key.end_position).x, key.ease_type_x)
    });
    let moves_y = keys(&raw.move_events, |key| {
        (on_stage(key.end_position).y, key.ease_type_y)
    });
    let scale = |key: &RawKey| key.scale.unwrap_or_default().or(DVec2::ONE);
    let scales_x = keys(&raw.scale_events, |key| (scale(key).x, key.ease_type_x));
    let scales_y = keys(&raw.scale_events, |key| (scale(key).y, key.ease_type_y));
    let turns = keys(&raw.rotate_events, |key| {
        (-key.rotation.or(0.0), key.ease_type)
    });
    Ok(Area {
        index,
        name: String::new(),
        layer: 0,
        is_inverted: raw.is_subtract.or(0.0) != 0.0,
        schedule: Schedule::new(span(raw.appear_time, raw.disappear_time), vec![interval]),
        centre,
        size: second - first,
        move_x: track(&moves_x, centre.x as f32),
        move_y: track(&moves_y, centre.y as f32),
        scale_x: anchored(&scales_x, AnchoredKind::ScaleX),
        scale_y: anchored(&scales_y, AnchoredKind::ScaleY),
        rotation: anchored(&turns, AnchoredKind::Rotation),
        is_stretched_first: true,
    })
}

/// They are sorted by time.
fn keys(
    list: &Option<Vec<RawKey>>,
    value_and_easing: impl Fn(&RawKey) -> (f64, Number),
) -> Vec<Key> {
    let mut keys = Vec::new();
    for raw in list.iter().flatten() {
        let (value, easing) = value_and_easing(raw);
        keys.push(Key {
            // Adding 0 turns -0 into 0, which would otherwise sort before it.
            time: raw.time.or(0.0) + 0.0,
            value: value as f32,
            easing: easing.or(0.0),
            anchor: on_stage(raw.anchor),
        });
    }
    keys.sort_by(|a, b| a.time.total_cmp(&b.time));
    keys
}

fn anchored(keys: &[Key], kind: AnchoredKind) -> AnchoredTrack {
    AnchoredTrack::new(kind, track(keys, kind.neutral()), |origin| {
        let key = &keys[origin as usize];
        Pivot {
            anchor: key.anchor,
            first: key.value.into(),
            last: keys.get(origin as usize + 1).unwrap_or(key).value.into(),
        }
    })
}

/// Each event's origin is the index of its earlier key.
fn track(keys: &[Key], before: f32) -> Track<f32> {
    /// RPE's numbers for the in and the out curve of the powers 2 to 5.
    const CURVES: [[f64; 2]; 4] = [[5.0, 4.0], [9.0, 8.0], [11.0, 10.0], [15.0, 14.0]];
    let mut track = TrackBuilder::with_capacity(keys.len());
    for (index, key) in keys.iter().enumerate() {
        let next = keys.get(index + 1).unwrap_or(key);
        let mut push = |[start, end]: [f64; 2], [from, to]: [f32; 2], curve: f64| {
            track.push(NewEvent {
                start,
                end,
                from,
                to,
                easing: Easing::Whole(Curve::numbered(curve)),
                origin: index as u32,
            });
        };
        let times = [key.time, next.time];
        let values = [key.value, next.value];
        match key.easing as usize {
            number @ 1..=12 => {
                let [rising, falling] = CURVES[(number - 1) / 3];
                match (number - 1) % 3 {
                    0 => push(times, values, rising),
                    1 => push(times, values, falling),
                    // RPE has no in-out curve of the fifth power, so each is made of its halves.
                    _ => {
                        let time = key.time.midpoint(next.time);
                        let value = key.value.midpoint(next.value);
                        push([key.time, time], [key.value, value], rising);
                        push([time, next.time], [value, next.value], falling);
                    }
                }
            }
            13 => push(times, [key.value; 2], 1.0),
            14 => push(times, [next.value; 2], 1.0),
            _ => push(times, values, 1.0),
        }
    }
    track.finish_with(0, before)
}
