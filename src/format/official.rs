//! The game's own JSON, versions 1 and 3.

use super::json::{ChartText, List, Number, Oddities, object};
use super::{ChartFile, Format, Metadata, rpe};
use crate::chart::{
    Chart, Easing, Line, NewEvent, Note, NoteKind, ReachBack, STAGE, SpeedEra, SpeedTrack, Tempo,
    Track, TrackBuilder, TrackKind,
};
use crate::format::error::{FormatError, Result};
use crate::msg;
use crate::report::{Cause, Finding, FindingCollector, Rule, limits};

/// Speed 1 is 0.6 stage heights a second.
pub const UNITS_PER_SECOND: f64 = 0.6 * STAGE.y;
pub const UNITS_PER_X: f64 = 0.05625 * STAGE.x;
pub const TICKS_PER_BEAT: f64 = 32.0;
/// Some charts give this as their `formatVersion`. They are laid out as version 3.
const ALIAS_OF_VERSION_3: f64 = 3473.0;

object! {
    RawLine, at most limits::LINES, "limit-lines";
    "bpm" => bpm: Number,
    "notesAbove" => above: List<RawNote>,
    "notesBelow" => below: List<RawNote>,
    "speedEvents" => speed: List<RawEvent>,
    "judgeLineMoveEvents" => moves: List<RawEvent>,
    "judgeLineRotateEvents" => rotation: List<RawEvent>,
    "judgeLineDisappearEvents" => opacity: List<RawEvent>,
}

object! {
    RawEvent, at most limits::EVENTS, "limit-events";
    "startTime" => start: Number,
    "endTime" => end: Number,
    "start" => from: Number,
    "end" => to: Number,
    "start2" => from_y: Number,
    "end2" => to_y: Number,
    "value" => speed: Number,
}

object! {
    RawNote, at most limits::NOTES, "limit-notes";
    "type" => kind: Number,
    "time" => time: Number,
    "holdTime" => hold_time: Number,
    "positionX" => x: Number,
    "speed" => speed: Number,
}

pub fn read(text: &ChartText, root: &rpe::Root) -> Result<ChartFile> {
    let version = root.official_version.or(0.0);
    if ![1.0, 3.0, ALIAS_OF_VERSION_3].contains(&version) {
        return Err(FormatError::UnknownOfficialVersion(version));
    }
    let read = text.lines(|raw: RawLine, index, count| {
        let bpm = raw.bpm.or(0.0);
        let tempo = Tempo::constant(bpm);
        let tempo = tempo.ok_or_else(|| FormatError::BadTempo {
            path: format!("judgeLineList[{index}].bpm"),
            bpm,
        })?;
        let mut reader = LineReader {
            tempo,
            index,
            collector: FindingCollector::sharing(count),
        };
        Ok((reader.line(&raw, version == 1.0), reader))
    })?;
    let (mut lines, readers): (Vec<Line>, Vec<LineReader>) =
        read.into_iter().collect::<Result<_>>()?;
    // Each line has its own tempo. The chart takes the first one's, and the rest a factor of it.
    let tempo = readers
        .first()
        .ok_or(FormatError::NoTempo {
            list: "judgeLineList",
        })?
        .tempo
        .clone();
    let mut findings = root_findings(root);
    for (line, reader) in lines.iter_mut().zip(readers) {
        line.bpm_factor = tempo.bpm(0.0) / reader.tempo.bpm(0.0);
        findings.extend(reader.collector.into_findings());
    }
    let offset = root
        .official_offset
        .given()
        .filter(|offset| offset.is_finite())
        .unwrap_or(0.0);
    ChartFile::new(
        Chart::new(lines, tempo, offset),
        Format::Official,
        Metadata::default(),
        findings,
    )
}

fn root_findings(root: &rpe::Root) -> Vec<Finding> {
    let mut findings = Vec::new();
    if root.official_version.or(0.0) == ALIAS_OF_VERSION_3 {
        let message = msg!("phira-official-version", version = ALIAS_OF_VERSION_3);
        findings.push(Finding::new(Rule::PhiraRefuses, message).at_path("formatVersion"));
    }
    for key in root.oddities.unsupported_keys() {
        let message = msg!("unsupported-official-key", key = key);
        findings.push(Finding::new(Rule::Unsupported, message).at_path(key));
    }
    findings
}

struct LineReader {
    tempo: Tempo,
    index: usize,
    collector: FindingCollector,
}

impl LineReader {
    fn seconds(&self, ticks: f64) -> f64 {
        self.tempo.seconds(ticks / TICKS_PER_BEAT)
    }

    /// `owner` is the kind of object that has the keys, and `path` gives its place in the file.
    #[inline]
    fn report_unsupported(
        &mut self,
        oddities: Oddities,
        owner: &'static str,
        path: impl Fn() -> String,
    ) {
        if !oddities.has_unsupported_key() {
            return;
        }
        for key in oddities.unsupported_keys() {
            let message = msg!("unsupported-official-key", key = key);
            let cause = Cause {
                field: key,
                owner,
                problem: message.id(),
            };
            self.collector.add_once(cause, || {
                Finding::new(Rule::Unsupported, message)
                    .on_line(self.index)
                    .at_path(format!("{}.{key}", path()))
            });
        }
    }

    fn line(&mut self, raw: &RawLine, is_version_1: bool) -> Line {
        let index = self.index;
        self.report_unsupported(raw.oddities, "judgeLineList", || {
            format!("judgeLineList[{index}]")
        });
        // Version 1 packs a position as 1000x + y, on a grid of 880 by 520.
        let share = |x: Number, y: Number| match is_version_1 {
            true => (
                (x.or(0.0) / 1e3).floor() / 880.0,
                x.or(0.0).rem_euclid(1e3) / 520.0,
            ),
            false => (x.or(0.0), y.or(0.0)),
        };
        let ends =
            |event: &RawEvent| [share(event.from, event.from_y), share(event.to, event.to_y)];
        let values = |event: &RawEvent| [event.from.or(0.0), event.to.or(0.0)];

        let mut line = Line::plain();
        line.x = self.layer(&raw.moves, TrackKind::X, |e| {
            ends(e).map(|(x, _)| ((x - 0.5) * STAGE.x) as f32)
        });
        line.y = self.layer(&raw.moves, TrackKind::Y, |e| {
            ends(e).map(|(_, y)| ((y - 0.5) * STAGE.y) as f32)
        });
        line.rotation = self.layer(&raw.rotation, TrackKind::Rotation, |e| {
            values(e).map(|degrees| -degrees as f32)
        });
        line.alpha = self.layer(&raw.opacity, TrackKind::Alpha, |e| {
            values(e).map(|share| (share.max(0.0) * 255.0) as f32)
        });
        let per_speed = UNITS_PER_SECOND / crate::chart::UNITS_PER_SPEED;
        let speed = self.layer(&raw.speed, TrackKind::Speed, |e| {
            [e.speed.or(0.0) * per_speed; 2]
        });
        line.speed = speed
            .into_iter()
            .map(|track| SpeedTrack::new(track, SpeedEra::Linear))
            .collect();

        let above = raw.above.items.iter().map(|note| (note, true, note.index));
        let below = raw
            .below
            .items
            .iter()
            .map(|note| (note, false, raw.above.length as u32 + note.index));
        line.set_notes(
            above
                .chain(below)
                .map(|(note, above, index)| self.note(note, above, index))
                .collect(),
        );
        line
    }

    fn layer<V: Copy + Default>(
        &mut self,
        events: &List<RawEvent>,
        kind: TrackKind,
        values: impl Fn(&RawEvent) -> [V; 2],
    ) -> Vec<Track<V>> {
        let mut track = TrackBuilder::with_capacity(events.items.len());
        let line = self.index;
        // One event moves both x and y, and is reported with x.
        let reports = kind != TrackKind::Y;
        for event in &events.items {
            let path = || Format::Official.event_path(line, kind, 0, event.index);
            if reports {
                self.report_unsupported(event.oddities, "events", path);
            }
            let start = self.seconds(event.start.or(0.0));
            let end = self.seconds(event.end.or(0.0));
            if start <= end {
                let [from, to] = values(event);
                track.push(NewEvent {
                    start,
                    end,
                    from,
                    to,
                    easing: Easing::LINEAR,
                    origin: event.index,
                });
            } else if reports {
                let message = msg!("reversed-event-dropped", seconds = start - end);
                // Only a warning: the game's own charts have these, and play as meant without them.
                self.collector.add(Cause::of(&message), || {
                    Finding::new(Rule::ReversedTime, message)
                        .as_warning()
                        .on_line(line)
                        .during(start, start)
                        .at_path(path())
                });
            }
        }
        Some(track.finish(0, V::default(), ReachBack::Always))
            .into_iter()
            .filter(|track| !track.is_empty())
            .collect()
    }

    fn note(&mut self, raw: &RawNote, above: bool, index: u32) -> Note {
        let kinds = [
            (1.0, NoteKind::Tap),
            (2.0, NoteKind::Drag),
            (3.0, NoteKind::Hold),
            (4.0, NoteKind::Flick),
        ];
        let kind = kinds
            .into_iter()
            .find_map(|(number, kind)| (number == raw.kind.or(1.0)).then_some(kind));
        let (start, end) = (
            self.seconds(raw.time.or(0.0)),
            self.seconds(raw.time.or(0.0) + raw.hold_time.or(0.0)),
        );
        let mut note = Note::new(kind.unwrap_or(NoteKind::Tap), start, end, index);
        (note.x, note.above, note.origin) =
            ((raw.x.or(0.0) * UNITS_PER_X) as f32, above, raw.index);
        match note.is_hold() {
            true => note.length_rate = Some((raw.speed.or(1.0) * UNITS_PER_SECOND) as f32),
            false => note.speed = raw.speed.or(1.0) as f32,
        }
        Format::Official.notice_note(
            &mut self.collector,
            self.index,
            &note,
            end,
            kind.is_none().then(|| raw.kind.or(1.0)),
        );
        let line = self.index;
        self.report_unsupported(raw.oddities, "notes", || {
            Format::Official.note_path(line, &note)
        });
        note
    }
}
