//! Reads a line's x, y and rotation, which one trajectory can give all at once.

use std::sync::Arc;

use super::events::{reach_back, read_events};
use super::line_reader::LineReader;
use super::raw::Layer;
use super::record::Record;
use crate::chart::{
    Axis, Easing, EventShape, JOINED_FROM_X, Line, NewEvent, TrackKind, Trajectory,
};
use crate::format::next::read_trajectory;
use crate::time::Span;

/// An x event whose trajectory can be played.
struct PathEvent {
    index: u32,
    /// In chart seconds.
    span: Span,
    trajectory: Arc<Trajectory>,
}

/// Adds a track to the line for each of the three that the layer has events of.
pub fn read_motion(reader: &mut LineReader, layer: &Layer, line: &mut Line) {
    /// An ordinary pose takes about as long as this many steps of an expression.
    const STEPS_PER_POSE: usize = 8;
    let paths = read_paths(reader, layer);
    let most_steps = paths.iter().map(|path| path.trajectory.steps()).max();
    line.trajectory_cost += most_steps.unwrap_or(0) / STEPS_PER_POSE;
    let replaced_in_x: Vec<u32> = paths.iter().map(|path| path.index).collect();
    for (axis, kind, events, tracks) in [
        (Axis::X, TrackKind::X, &layer.x, &mut line.x),
        (Axis::Y, TrackKind::Y, &layer.y, &mut line.y),
        (
            Axis::Rotation,
            TrackKind::Rotation,
            &layer.rotation,
            &mut line.rotation,
        ),
    ] {
        let (replaced, origin_flag) = match axis {
            Axis::X => (&replaced_in_x[..], 0),
            Axis::Y | Axis::Rotation => (&[][..], JOINED_FROM_X),
        };
        let mut track = read_events::<f32>(
            &mut reader.reporter,
            reader.clock,
            events,
            kind,
            layer.index,
            replaced,
        );
        for path in paths.iter().filter(|path| path.trajectory.gives(axis)) {
            let event = NewEvent {
                start: path.span.from,
                end: path.span.to,
                from: 0.0,
                to: 1.0,
                easing: Easing::LINEAR,
                origin: path.index + origin_flag,
            };
            track.push_shaped(event, EventShape::Trajectory(path.trajectory.clone(), axis));
        }
        if !track.is_empty() {
            tracks.reserve_exact(1);
            tracks.push(track.finish(layer.index, 0.0, reach_back(kind, layer.index)));
        }
    }
}

fn read_paths(reader: &mut LineReader, layer: &Layer) -> Vec<PathEvent> {
    let mut paths = Vec::new();
    for event in &layer.x.items {
        let Some(json) = event.rare.get("trajectory") else {
            continue;
        };
        let index = event.index;
        let span = Span::new(reader.seconds(event.start), reader.seconds(event.end));
        let stands_still = event.rare.get("inst").is_some();
        match read_trajectory(json, stands_still, reader.path_budget) {
            Ok(trajectory) => paths.push(PathEvent {
                index,
                span,
                trajectory: Arc::new(trajectory),
            }),
            Err(cause) => {
                let record = Record::Event {
                    kind: TrackKind::X,
                    layer: layer.index,
                    index,
                };
                reader.reporter.enter_timed(record, span);
                reader.reporter.report_unplayed("trajectory", cause);
            }
        }
    }
    paths
}
