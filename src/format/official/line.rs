//! Reads one judge line of an official chart.

use super::clock::LineClock;
use super::raw;
use super::values::{Version, for_each_note, note_kind, rotations, speed, stage_positions};
use crate::chart::{
    Blend, Easing, Line, NewEvent, Note, ReachBack, SpeedEra, SpeedTrack, Track, TrackBuilder,
    TrackKind,
};
use crate::format::error::Result;
use crate::format::json::{KeyIssues, LinePosition, List};
use crate::format::kind::Format;
use crate::format::note_faults::WrittenNote;
use crate::msg;
use crate::report::{Cause, Finding, FindingCollector, Rule};
use crate::time::Span;

/// A line with its own tempo, from which its `bpm_factor` is still to be set.
pub struct TimedLine {
    pub line: Line,
    pub clock: LineClock,
    pub findings: Vec<Finding>,
}

pub fn read_line(raw: &raw::Line, position: LinePosition, version: Version) -> Result<TimedLine> {
    let index = position.index;
    let clock = LineClock::of(raw, index)?;
    let mut reader = LineReader {
        index,
        clock: &clock,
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
        .read_layer(&raw.speed, TrackKind::Speed, |event| [speed(event); 2])
        .pop()
    {
        line.speed = vec![SpeedTrack::new(track, SpeedEra::Linear)];
    }
    line.set_notes(reader.read_notes(raw));
    Ok(TimedLine {
        line,
        findings: reader.findings.into_findings(),
        clock,
    })
}

/// The game's opacity goes from 0 to 1, and a negative one does not hide the notes.
fn alphas(event: &raw::Event) -> [f32; 2] {
    [event.from, event.to].map(|opacity| (opacity.or(0.0).max(0.0) * 255.0) as f32)
}

struct LineReader<'a> {
    /// The line's place in `judgeLineList`.
    index: usize,
    clock: &'a LineClock,
    findings: FindingCollector,
}

impl LineReader<'_> {
    /// Reads a list of events as layer 0, or as no layer if it is empty. `values_of` gives an
    /// event's first and last value.
    fn read_layer<V: Blend + Copy + Default>(
        &mut self,
        events: &List<raw::Event>,
        kind: TrackKind,
        values_of: impl Fn(&raw::Event) -> [V; 2],
    ) -> Vec<Track<V>> {
        let mut track = TrackBuilder::with_capacity(events.items.len());
        for event in &events.items {
            let span = self.clock.span_of(event);
            // One event moves both x and y, so it is checked only with x.
            if kind != TrackKind::Y {
                self.check_event(event, kind, span);
            }
            if span.from <= span.to {
                let [from, to] = values_of(event);
                track.push(NewEvent {
                    start: span.from,
                    end: span.to,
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
            self.findings.add(Cause::of(&message), || {
                Finding::new(Rule::ReversedTime, message)
                    .on_line(line)
                    .during(span.from, span.from)
                    .at_path(path())
            });
        }
    }

    fn read_notes(&mut self, raw: &raw::Line) -> Vec<Note> {
        let mut notes = Vec::with_capacity(raw.above.items.len() + raw.below.items.len());
        for_each_note(raw, self.clock, |raw_note, note| {
            self.check_note(raw_note, &note);
            notes.push(note);
        });
        notes
    }

    fn check_note(&mut self, raw: &raw::Note, note: &Note) {
        let type_number = raw.kind.or(1.0);
        let line = self.index;
        let written = WrittenNote {
            format: Format::Official,
            line,
            note,
            end: self.clock.written_end(raw),
            unknown_type: if note_kind(type_number).is_none() {
                Some(type_number)
            } else {
                None
            },
        };
        written.report_faults(&mut self.findings);
        self.check_keys(raw.key_issues, "notes", || {
            Format::Official.note_path(line, note)
        });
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
