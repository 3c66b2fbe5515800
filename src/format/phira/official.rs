//! Reads an official chart as Phira does.

use rayon::prelude::*;

use super::floor::{FloorKeys, Run, UNITS_PER_SPEED};
use super::keys::{Key, KeyedTrack};
use super::{look, refusals};
use crate::chart::{Chart, Easing, Line, Note, Rules, STAGE, SpeedEra, SpeedTrack, Track};
use crate::format::chart_file::ChartFile;
use crate::format::error::Result;
use crate::format::info::PhiraSwitches;
use crate::format::json::{ChartText, LinePosition, List};
use crate::format::kind::Format;
use crate::format::metadata::Metadata;
use crate::format::official::{self, LineClock, Version, raw};
use crate::format::rpe::raw::Root;
use crate::report::Finding;
use crate::time::Span;

/// A line that waits for the chart's end, which its floor depends on.
struct UnfinishedLine {
    line: Line,
    clock: LineClock,
    speeds: Vec<SpeedEvent>,
    notes: Vec<Note>,
    findings: Vec<Finding>,
}

struct SpeedEvent {
    span: Span,
    speed: f64,
    origin: u32,
}

/// One axis of an event, and what Phira compares with the key before it.
struct EventValues {
    from: f32,
    to: f32,
    /// The event gets no key at its start if the key before has this value.
    continues_from: f32,
}

impl EventValues {
    fn new([from, to]: [f32; 2]) -> Self {
        Self {
            from,
            to,
            continues_from: from,
        }
    }
}

pub fn read(text: &ChartText, root: &Root, switches: &PhiraSwitches) -> Result<ChartFile> {
    let version = Version::of(root)?;
    let outcomes = text.lines(|raw, position| read_line(&raw, position, version, switches))?;
    let mut unfinished = outcomes.into_iter().collect::<Result<Vec<_>>>()?;
    let tempo = official::chart_tempo(unfinished.first().map(|first| &first.clock))?;
    let mut findings = refusals::of_official_root(root);
    let mut latest: f64 = 0.0;
    for line in &mut unfinished {
        findings.append(&mut line.findings);
        line.line.bpm_factor = line.clock.bpm_factor(&tempo);
        for note in &line.notes {
            latest = latest.max(note.start);
        }
    }
    let lines = unfinished
        .into_par_iter()
        .map(|line| finish_line(line, latest + 1.0))
        .collect();
    let chart = Chart::new(lines, tempo, official::offset_seconds(root), Rules::Phira);
    ChartFile::new(chart, Format::Official, Metadata::default(), findings)
}

fn read_line(
    raw: &raw::Line,
    position: LinePosition,
    version: Version,
    switches: &PhiraSwitches,
) -> Result<UnfinishedLine> {
    let clock = LineClock::of(raw, position.index)?;
    let mut line = look::plain_line(switches, look::note_rules(switches));
    line.x = read_track(&raw.moves, &clock, |event| x_values(event, version));
    line.y = read_track(&raw.moves, &clock, |event| y_values(event, version));
    line.rotation = read_track(&raw.rotation, &clock, |event| {
        EventValues::new(official::rotations(event))
    });
    line.alpha = read_track(&raw.opacity, &clock, |event| {
        EventValues::new([event.from, event.to].map(|opacity| (opacity.or(0.0) * 255.0) as f32))
    });
    let mut speeds = Vec::with_capacity(raw.speed.items.len());
    for event in &raw.speed.items {
        let span = clock.span_of(event);
        if span.from <= span.to {
            speeds.push(SpeedEvent {
                span,
                speed: official::speed(event),
                origin: event.index,
            });
        }
    }
    let mut notes = Vec::with_capacity(raw.above.items.len() + raw.below.items.len());
    official::for_each_note(raw, &clock, |raw_note, mut note| {
        // A hold's tail is on the line's floor, and its own speed is ignored.
        if note.is_hold() {
            note.length_rate = None;
            note.end = clock.written_end(raw_note);
        }
        notes.push(note);
    });
    Ok(UnfinishedLine {
        line,
        clock,
        speeds,
        notes,
        findings: refusals::of_official_line(raw, position),
    })
}

/// In version 1, Phira compares the packed number with the key before, as a screen fraction.
fn x_values(event: &raw::Event, version: Version) -> EventValues {
    let positions = official::stage_positions(event, version);
    let mut values = EventValues::new(positions.map(|position| position.x as f32));
    if version == Version::One {
        values.continues_from = ((event.from.or(0.0) - 0.5) * STAGE.x) as f32;
    }
    values
}

/// In version 1, Phira compares the key before with the bottom of the screen.
fn y_values(event: &raw::Event, version: Version) -> EventValues {
    let positions = official::stage_positions(event, version);
    let mut values = EventValues::new(positions.map(|position| position.y as f32));
    if version == Version::One {
        values.continues_from = (-0.5 * STAGE.y) as f32;
    }
    values
}

/// Every key is linear, so gaps are bridged. The very last key is dropped.
fn read_track(
    events: &List<raw::Event>,
    clock: &LineClock,
    values_of: impl Fn(&raw::Event) -> EventValues,
) -> Vec<Track<f32>> {
    let mut track = KeyedTrack::with_capacity(events.items.len());
    let mut end_key: Option<Key<f32>> = None;
    for event in &events.items {
        let span = clock.span_of(event);
        if span.to < span.from {
            continue;
        }
        let values = values_of(event);
        let mut continues = false;
        if let Some(key) = end_key {
            continues = key.value == values.continues_from;
            track.push(key);
        }
        if !continues {
            let start = span.from.max(0.0);
            track.push(Key::eased(start, values.from, Easing::LINEAR, event.index));
        }
        end_key = Some(Key::eased(span.to, values.to, Easing::LINEAR, event.index));
    }
    Vec::from_iter(track.finish(0))
}

/// The floor stops at `end`.
fn finish_line(unfinished: UnfinishedLine, end: f64) -> Line {
    let mut line = unfinished.line;
    line.speed.extend(build_floor(&unfinished.speeds, end));
    line.set_notes(unfinished.notes);
    line
}

/// Each event adds its own distance, whatever gap follows it.
fn build_floor(speeds: &[SpeedEvent], end: f64) -> Option<SpeedTrack> {
    let mut floor = FloorKeys::new(SpeedEra::Linear);
    for (index, event) in speeds.iter().enumerate() {
        let mut span = event.span;
        if index == 0 {
            span.from = 0.0;
        }
        if index + 1 == speeds.len() {
            span.to = end;
        }
        let run = Run::steady(event.speed, span.seconds(), event.origin);
        floor.push(span.from, run);
    }
    floor.finish(end, 0, UNITS_PER_SPEED)
}
