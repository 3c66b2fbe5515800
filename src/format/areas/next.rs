//! An area as RPE Next writes it, in stage units and in beats.

use glam::DVec2;
use serde::Deserialize;
use serde_json::value::RawValue;

use super::point::Point;
use crate::chart::{
    ActiveInterval, AnchoredKind, AnchoredTrack, Area, Pivot, READY_SECONDS, ReachBack, Schedule,
    Tempo, Track, TrackKind,
};
use crate::format::clock::Clock;
use crate::format::error::Result;
use crate::format::json::{Beat, Form, Number, Text, parse_part};
use crate::format::rpe::raw::Events;
use crate::format::rpe::{Reporter, read_events};
use crate::time::Span;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct RawArea {
    bottom_left: Point,
    top_right: Point,
    appear_time: Beat,
    disappear_time: Beat,
    #[serde(default)]
    is_invert: Number,
    #[serde(default, rename = "Name")]
    name: Text,
    active_intervals: Option<Vec<RawInterval>>,
    move_x_events: Option<Box<RawValue>>,
    move_y_events: Option<Box<RawValue>>,
    rotate_events: Option<Box<RawValue>>,
    scale_x_events: Option<Box<RawValue>>,
    scale_y_events: Option<Box<RawValue>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct RawInterval {
    start_time: Beat,
    end_time: Beat,
    #[serde(default)]
    ready_flash: Number,
}

/// What an event of scale or rotation has besides an ordinary event's keys.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct RawPivot {
    anchor: Option<Point>,
    start: Number,
    end: Number,
    transform_start: Number,
    transform_end: Number,
}

pub fn read_area(
    json: &RawValue,
    index: u32,
    tempo: &Tempo,
    reporter: &mut Reporter,
) -> Result<Area> {
    let raw: RawArea = parse_part(json)?;
    let clock = Clock {
        tempo,
        bpm_factor: 1.0,
    };
    let span = |from: Beat, to: Beat| Span::new(clock.seconds(from), clock.seconds(to));
    let mut intervals = Vec::new();
    for interval in raw.active_intervals.iter().flatten() {
        let flash = interval.ready_flash;
        intervals.push(ActiveInterval {
            span: span(interval.start_time, interval.end_time),
            ready_seconds: if flash.form == Form::Boolean {
                flash.or(0.0) * READY_SECONDS
            } else {
                flash.or(READY_SECONDS)
            },
        });
    }
    let [first, second] = [raw.bottom_left, raw.top_right].map(|corner| corner.or(DVec2::ZERO));
    let centre = first.midpoint(second);
    reporter.enter_area(index);
    let mut reader = TrackReader {
        clock,
        centre,
        reporter,
    };
    Ok(Area {
        index,
        name: raw.name.name().unwrap_or_default().to_owned(),
        layer: 0,
        is_inverted: raw.is_invert.or(0.0) != 0.0,
        schedule: Schedule::new(span(raw.appear_time, raw.disappear_time), intervals),
        centre,
        size: second - first,
        move_x: reader.track(&raw.move_x_events, TrackKind::X, centre.x as f32)?,
        move_y: reader.track(&raw.move_y_events, TrackKind::Y, centre.y as f32)?,
        scale_x: reader.anchored(&raw.scale_x_events, TrackKind::ScaleX, AnchoredKind::ScaleX)?,
        scale_y: reader.anchored(&raw.scale_y_events, TrackKind::ScaleY, AnchoredKind::ScaleY)?,
        rotation: reader.anchored(
            &raw.rotate_events,
            TrackKind::Rotation,
            AnchoredKind::Rotation,
        )?,
        is_stretched_first: false,
    })
}

struct TrackReader<'a> {
    clock: Clock<'a>,
    centre: DVec2,
    reporter: &'a mut Reporter,
}

impl TrackReader<'_> {
    fn track(
        &mut self,
        json: &Option<Box<RawValue>>,
        kind: TrackKind,
        default: f32,
    ) -> Result<Track<f32>> {
        let Some(json) = json else {
            return Ok(Track::constant(default));
        };
        let events: Events = parse_part(json)?;
        let track = read_events(self.reporter, self.clock, &events, kind, 0, &[]);
        Ok(track.finish(0, default, ReachBack::Never))
    }

    fn anchored(
        &mut self,
        json: &Option<Box<RawValue>>,
        list: TrackKind,
        kind: AnchoredKind,
    ) -> Result<AnchoredTrack> {
        let track = self.track(json, list, kind.neutral())?;
        let pivots: Vec<Option<RawPivot>> = match json {
            Some(json) => parse_part(json)?,
            None => Vec::new(),
        };
        Ok(AnchoredTrack::new(kind, track, |origin| {
            let raw = pivots[origin as usize].unwrap_or_default();
            Pivot {
                anchor: raw.anchor.unwrap_or_default().or(self.centre),
                // The track keeps its values in 32 bits, and a step must not see that as a change.
                first: (raw.transform_start.or(raw.start.or(0.0)) as f32).into(),
                last: (raw.transform_end.or(raw.end.or(0.0)) as f32).into(),
            }
        }))
    }
}
