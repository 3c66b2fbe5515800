//! Reads one judge line of an official chart.

use glam::DVec2;

use super::raw;
use super::units::{TICKS_PER_BEAT, UNITS_PER_SECOND, UNITS_PER_X};
use crate::chart::{
    Easing, Line, NewEvent, Note, NoteKind, ReachBack, STAGE, SpeedEra, SpeedTrack, Tempo, Track,
    TrackBuilder, TrackKind, UNITS_PER_SPEED,
};
use crate::format::error::{FormatError, Result};
use crate::format::json::{KeyIssues, LinePosition, List, Number};
use crate::format::kind::Format;
use crate::format::note_faults::WrittenNote;
use crate::msg;
use crate::report::{Cause, Finding, FindingCollector, Rule};
use crate::time::Span;

/// The chart's `formatVersion`.
#[derive(Clone, Copy)]
pub enum Version {
    One,
    Three,
}

/// A line with its own tempo, from which its `bpm_factor` is still to be set.
pub struct TimedLine {
    pub line: Line,
    pub tempo: Tempo,
    pub findings: Vec<Finding>,
}

pub fn read_line(raw: &raw::Line, position: LinePosition, version: Version) -> Result<TimedLine> {
    let index = position.index;
    let bpm = raw.bpm.or(0.0);
    let Some(tempo) = Tempo::constant(bpm) else {
        let path = format!("judgeLineList[{index}].bpm");
        return Err(FormatError::BadTempo { path, bpm });
    };
    let mut reader = LineReader {
        index,
        tempo,
        findings: FindingCollector::sharing(position.line_count),
    };
    reader.check_keys(raw.key_issues, "judgeLineList", || {
        format!("judgeLineList[{index}]")
    });

    let mut line = Line::plain();
    line.x = reader.read_layer(&raw.moves, TrackKind::X, |event| {
        stage_positions(event, version).map(|position| position.x as f32)
    });
    line.y = reader.read_layer(&raw.moves, TrackKind::Y, |event| {
        stage_positions(event, version).map(|position| position.y as f32)
    });
    line.rotation = reader.read_layer(&raw.rotation, TrackKind::Rotation, rotations);
    line.alpha = reader.read_layer(&raw.opacity, TrackKind::Alpha, alphas);
    if let Some(track) = reader
        .read_layer(&raw.speed, TrackKind::Speed, speeds)
        .pop()
    {
        line.speed = vec![SpeedTrack::new(track, SpeedEra::Linear)];
    }
    line.set_notes(reader.read_notes(raw));
    Ok(TimedLine {
        line,
        tempo: reader.tempo,
        findings: reader.findings.into_findings(),
    })
}

/// Where a move event starts and ends, in stage units.
#[inline]
fn stage_positions(event: &raw::Event, version: Version) -> [DVec2; 2] {
    [
        stage_position(event.from, event.from_y, version),
        stage_position(event.to, event.to_y, version),
    ]
}

#[inline]
fn stage_position(first: Number, second: Number, version: Version) -> DVec2 {
    // This goes from 0 at the stage's bottom left corner to 1 at its top right.
    let fraction = match version {
        // Version 1 packs a position into one number, 1000x + y, on a grid of 880 by 520.
        Version::One => {
            let packed = first.or(0.0);
            let x = (packed / 1e3).floor();
            let y = packed.rem_euclid(1e3);
            DVec2::new(x / 880.0, y / 520.0)
        }
        Version::Three => DVec2::new(first.or(0.0), second.or(0.0)),
    };
    (fraction - 0.5) * STAGE
}

/// The game turns lines anticlockwise, and RPE turns them clockwise.
fn rotations(event: &raw::Event) -> [f32; 2] {
    [event.from, event.to].map(|degrees| -degrees.or(0.0) as f32)
}

/// The game's opacity goes from 0 to 1, and a negative one does not hide the notes.
fn alphas(event: &raw::Event) -> [f32; 2] {
    [event.from, event.to].map(|opacity| (opacity.or(0.0).max(0.0) * 255.0) as f32)
}

/// The speed is constant during an event.
fn speeds(event: &raw::Event) -> [f64; 2] {
    let speed = event.speed.or(0.0) * (UNITS_PER_SECOND / UNITS_PER_SPEED);
    [speed, speed]
}

/// The game numbers the kinds of note differently from RPE.
fn note_kind(type_number: f64) -> Option<NoteKind> {
    match type_number {
        1.0 => Some(NoteKind::Tap),
        2.0 => Some(NoteKind::Drag),
        3.0 => Some(NoteKind::Hold),
        4.0 => Some(NoteKind::Flick),
        _ => None,
    }
}

/// Which of a line's two lists a note is in.
#[derive(Clone, Copy, PartialEq)]
enum Side {
    Above,
    Below,
}

struct LineReader {
    /// The line's place in `judgeLineList`.
    index: usize,
    tempo: Tempo,
    findings: FindingCollector,
}

impl LineReader {
    fn seconds(&self, ticks: f64) -> f64 {
        self.tempo.seconds(ticks / TICKS_PER_BEAT)
    }

    /// Reads a list of events as layer 0, or as no layer if it is empty. `values_of` gives an
    /// event's first and last value.
    fn read_layer<V: Copy + Default>(
        &mut self,
        events: &List<raw::Event>,
        kind: TrackKind,
        values_of: impl Fn(&raw::Event) -> [V; 2],
    ) -> Vec<Track<V>> {
        let mut track = TrackBuilder::with_capacity(events.items.len());
        for event in &events.items {
            let start = self.seconds(event.start.or(0.0));
            let end = self.seconds(event.end.or(0.0));
            // One event moves both x and y, so it is checked only with x.
            if kind != TrackKind::Y {
                self.check_event(event, kind, Span::new(start, end));
            }
            if start <= end {
                let [from, to] = values_of(event);
                track.push(NewEvent {
                    start,
                    end,
                    from,
                    to,
                    easing: Easing::LINEAR,
                    origin: event.index,
                });
            }
        }
        let track = track.finish(0, V::default(), ReachBack::Always);
        if track.is_empty() {
            Vec::new()
        } else {
            vec![track]
        }
    }

    #[inline]
    fn check_event(&mut self, event: &raw::Event, kind: TrackKind, span: Span) {
        let line = self.index;
        let path = || Format::Official.event_path(line, kind, 0, event.index);
        self.check_keys(event.key_issues, "events", path);
        if span.to < span.from {
            let message = msg!("reversed-event-dropped", seconds = span.from - span.to);
            // It is only a warning, because the game's own charts have such events and play as
            // they should without them.
            self.findings.add(Cause::of(&message), || {
                Finding::new(Rule::ReversedTime, message)
                    .as_warning()
                    .on_line(line)
                    .during(span.from, span.from)
                    .at_path(path())
            });
        }
    }

    /// The notes below the line are numbered after those above it.
    fn read_notes(&mut self, raw: &raw::Line) -> Vec<Note> {
        let mut notes = Vec::with_capacity(raw.above.items.len() + raw.below.items.len());
        for note in &raw.above.items {
            notes.push(self.read_note(note, Side::Above, note.index));
        }
        for note in &raw.below.items {
            let index = raw.above.length as u32 + note.index;
            notes.push(self.read_note(note, Side::Below, index));
        }
        notes
    }

    fn read_note(&mut self, raw: &raw::Note, side: Side, index: u32) -> Note {
        let type_number = raw.kind.or(1.0);
        let kind = note_kind(type_number);
        let start_ticks = raw.time.or(0.0);
        let start = self.seconds(start_ticks);
        let end = self.seconds(start_ticks + raw.hold_time.or(0.0));
        let mut note = Note::new(kind.unwrap_or(NoteKind::Tap), start, end, index);
        note.x = (raw.x.or(0.0) * UNITS_PER_X) as f32;
        note.above = side == Side::Above;
        note.origin = raw.index;
        // A hold's head moves at the line's speed, and its own `speed` sets its length.
        if note.is_hold() {
            note.length_rate = Some((raw.speed.or(1.0) * UNITS_PER_SECOND) as f32);
        } else {
            note.speed = raw.speed.or(1.0) as f32;
        }

        let line = self.index;
        let written = WrittenNote {
            format: Format::Official,
            line,
            note: &note,
            end,
            unknown_type: if kind.is_none() {
                Some(type_number)
            } else {
                None
            },
        };
        written.report_faults(&mut self.findings);
        self.check_keys(raw.key_issues, "notes", || {
            Format::Official.note_path(line, &note)
        });
        note
    }

    /// Reports an object's unsupported keys. `owner` is the kind of object, and `path` gives its
    /// place in the file.
    #[inline]
    fn check_keys(&mut self, issues: KeyIssues, owner: &'static str, path: impl Fn() -> String) {
        if !issues.has_unsupported_key() {
            return;
        }
        for key in issues.unsupported_keys() {
            let message = msg!("unsupported-official-key", key = key);
            let cause = Cause {
                field: key,
                owner,
                problem: message.id(),
            };
            self.findings.add_once(cause, || {
                Finding::new(Rule::Unsupported, message)
                    .on_line(self.index)
                    .at_path(format!("{}.{key}", path()))
            });
        }
    }
}
