//! PhiEditer's text format. It becomes layer 0 of the same model.

mod notices;

use std::str::SplitWhitespace;

use rayon::prelude::*;

use super::text::rows;
use super::{ChartFile, Format, Metadata};
use crate::chart::{
    Chart, Curve, Easing, Line, NewEvent, Note, NoteKind, ReachBack, STAGE, SpeedEra, SpeedTrack,
    Tempo, Track, TrackBuilder,
};
use crate::format::error::{FormatError, Result};
use crate::report::{Finding, FindingCollector, limits};

/// The canvas is 2048 by 1400, from the bottom left.
pub const UNITS_PER_X: f64 = STAGE.x / 2048.0;
pub const UNITS_PER_Y: f64 = STAGE.y / 1400.0;
/// The first row of a chart with no offset.
pub const ZERO_OFFSET_MS: f64 = 175.0;

/// Moves a value to `target`, between two beats.
#[derive(Clone, Copy)]
struct Command {
    start: f64,
    end: f64,
    target: f64,
    /// `None` sets the value at once.
    easing: Option<f64>,
    row: u32,
}

impl Command {
    /// RPE clamps an easing above 29 to the last curve. In PEC it is linear.
    fn curve(&self) -> Curve {
        match self.easing {
            Some(number) if number <= Curve::COUNT.into() => Curve::numbered(number),
            _ => Curve::LINEAR,
        }
    }
}

/// A `bp` command.
struct TempoChange {
    beat: f64,
    bpm: f64,
    row: u32,
}

#[derive(Default)]
struct Commands {
    x: Vec<Command>,
    y: Vec<Command>,
    rotation: Vec<Command>,
    alpha: Vec<Command>,
    speed: Vec<Command>,
    /// With `start` and `end` still in beats.
    notes: Vec<Note>,
}

#[derive(Default)]
struct Reader {
    tempos: Vec<TempoChange>,
    lines: Vec<Commands>,
    /// The line of the latest note, to which `#` and `&` apply.
    latest_note_line: Option<usize>,
}

/// Whether the text starts as a PEC file does: a row with one number, then a command.
pub fn recognises(text: &str) -> bool {
    let mut words = text.split_whitespace();
    let is_command = |word: &str| {
        matches!(
            word,
            "bp" | "n1" | "n2" | "n3" | "n4" | "cv" | "cp" | "cd" | "ca" | "cm" | "cr" | "cf"
        )
    };
    words.next().is_some_and(|word| word.parse::<f64>().is_ok())
        && words.next().is_some_and(is_command)
}

pub fn read(text: &str) -> Result<ChartFile> {
    let mut reader = Reader::default();
    let (mut offset, mut commands) = (None, 0);
    for (row, number) in rows(text).zip(1_u32..) {
        let mut words = Words(row.split_whitespace());
        while let Some(word) = words.0.next() {
            commands += 1;
            limits::within(commands, limits::RECORDS, "limit-records")?;
            let outcome = match offset {
                None => number_in(word)
                    .map(|milliseconds| offset = Some((milliseconds - ZERO_OFFSET_MS) / 1e3)),
                Some(_) => reader.command(word, &mut words, number),
            };
            outcome.map_err(|cause| FormatError::InRow {
                row: number,
                cause: Box::new(cause),
            })?;
        }
    }
    let changes = reader
        .tempos
        .iter()
        .map(|change| crate::chart::TempoChange {
            beat: change.beat,
            bpm: change.bpm,
        });
    let tempo = Tempo::new(changes.collect()).ok_or(FormatError::NoTempo { list: "bp" })?;
    let count = reader.lines.len();
    let convert = |(index, commands): (usize, Commands)| {
        commands.into_line(&tempo, index, FindingCollector::sharing(count))
    };
    let (lines, line_findings): (Vec<Line>, Vec<Vec<Finding>>) = reader
        .lines
        .into_par_iter()
        .enumerate()
        .map(convert)
        .unzip();
    let mut findings = notices::unsorted_tempos(&reader.tempos, &tempo);
    findings.extend(line_findings.into_iter().flatten());
    ChartFile::new(
        Chart::new(lines, tempo, offset.unwrap_or(0.0)),
        Format::Pec,
        Metadata::default(),
        findings,
    )
}

fn number_in(word: &str) -> Result<f64> {
    let number = word.parse().ok().filter(|number: &f64| number.is_finite());
    Ok(number
        .ok_or_else(|| FormatError::NotANumber(word.to_owned()))?
        .clamp(-limits::MAGNITUDE, limits::MAGNITUDE))
}

struct Words<'a>(SplitWhitespace<'a>);

impl Words<'_> {
    fn number(&mut self) -> Result<f64> {
        number_in(self.0.next().ok_or(FormatError::PecTooFewNumbers)?)
    }
}

impl Reader {
    fn line_number(&mut self, words: &mut Words) -> Result<usize> {
        let number = words.number()?;
        if number < 0.0 || number.fract() != 0.0 {
            return Err(FormatError::PecBadLineNumber(number));
        }
        let count = self.lines.len().max(number as usize + 1);
        limits::within(count, limits::LINES, "limit-lines")?;
        self.lines.resize_with(count, Commands::default);
        Ok(number as usize)
    }

    fn command(&mut self, name: &str, words: &mut Words, row: u32) -> Result<()> {
        match name {
            "bp" => {
                let (beat, bpm) = (words.number()?, words.number()?);
                if bpm < Tempo::MIN_BPM {
                    return Err(FormatError::BadTempo {
                        path: "bp".to_owned(),
                        bpm,
                    });
                }
                self.tempos.push(TempoChange { beat, bpm, row });
            }
            "n1" => self.note(NoteKind::Tap, words, row)?,
            "n2" => self.note(NoteKind::Hold, words, row)?,
            "n3" => self.note(NoteKind::Flick, words, row)?,
            "n4" => self.note(NoteKind::Drag, words, row)?,
            "#" => self.latest_note()?.speed = words.number()? as f32,
            "&" => self.latest_note()?.size = words.number()? as f32,
            "cv" | "cp" | "cd" | "ca" | "cm" | "cr" | "cf" => self.event(name, words, row)?,
            _ => return Err(FormatError::PecUnknownCommand(name.to_owned())),
        }
        Ok(())
    }

    fn latest_note(&mut self) -> Result<&mut Note> {
        self.latest_note_line
            .and_then(|line| self.lines[line].notes.last_mut())
            .ok_or(FormatError::PecNoNote)
    }

    fn note(&mut self, kind: NoteKind, words: &mut Words, row: u32) -> Result<()> {
        let line = self.line_number(words)?;
        let notes = &mut self.lines[line].notes;
        limits::within(notes.len() + 1, limits::NOTES, "limit-notes")?;
        let start = words.number()?;
        notes.push(Note {
            end: if kind == NoteKind::Hold {
                words.number()?
            } else {
                start
            },
            x: (words.number()? * UNITS_PER_X) as f32,
            above: words.number()? == 1.0,
            fake: words.number()? == 1.0,
            origin: row,
            ..Note::new(kind, start, start, notes.len() as u32)
        });
        self.latest_note_line = Some(line);
        Ok(())
    }

    fn event(&mut self, name: &str, words: &mut Words, row: u32) -> Result<()> {
        let line = self.line_number(words)?;
        let start = words.number()?;
        let end = if matches!(name, "cm" | "cr" | "cf") {
            words.number()?
        } else {
            start
        };
        let value = words.number()?;
        let y = if matches!(name, "cp" | "cm") {
            words.number()?
        } else {
            0.0
        };
        let easing = match name {
            "cm" | "cr" => Some(words.number()?),
            "cf" => Some(1.0),
            _ => None,
        };
        let command = |target| Command {
            start,
            end,
            target,
            easing,
            row,
        };
        let line = &mut self.lines[line];
        match name {
            "cv" => line.speed.push(command(value * UNITS_PER_Y)),
            "cd" | "cr" => line.rotation.push(command(value)),
            "ca" | "cf" => line.alpha.push(command(value)),
            _ => {
                line.x.push(command(value * UNITS_PER_X - STAGE.x / 2.0));
                line.y.push(command(y * UNITS_PER_Y - STAGE.y / 2.0));
            }
        }
        Ok(())
    }
}

/// An alpha of -100 to -999 hides the line only, and shows notes this many beats before their hit.
fn lead_in_beats(alpha: f64) -> Option<f64> {
    (-1000.0 < alpha && alpha <= -100.0).then(|| (-alpha - 100.0) / 10.0)
}

impl Commands {
    /// Orders each track by end, then by start, then as in the file.
    fn sort(&mut self) {
        for commands in [
            &mut self.x,
            &mut self.y,
            &mut self.rotation,
            &mut self.alpha,
            &mut self.speed,
        ] {
            commands.sort_by(|a, b| a.end.total_cmp(&b.end).then(a.start.total_cmp(&b.start)));
        }
    }

    fn into_line(
        mut self,
        tempo: &Tempo,
        index: usize,
        mut collector: FindingCollector,
    ) -> (Line, Vec<Finding>) {
        let mut notices = notices::LineNotices {
            collector: &mut collector,
            tempo,
            line: index,
        };
        notices.unsorted_speeds(&self.speed, &self.notes);
        self.sort();
        notices.ramps("cm", &[&self.x, &self.y]);
        notices.ramps("cr", &[&self.rotation]);
        notices.ramps("cf", &[&self.alpha]);

        let mut line = Line::plain();
        line.x = layer(&mut self.x, tempo, |x| x as f32);
        line.y = layer(&mut self.y, tempo, |y| y as f32);
        line.rotation = layer(&mut self.rotation, tempo, |degrees| degrees as f32);
        let is_code = |alpha| alpha == -2.0 || lead_in_beats(alpha).is_some();
        line.alpha = layer(&mut self.alpha, tempo, |alpha| {
            if is_code(alpha) { 0.0 } else { alpha as f32 }
        });
        let speed = layer(&mut self.speed, tempo, |speed| speed);
        line.speed = speed
            .into_iter()
            .map(|track| SpeedTrack::new(track, SpeedEra::Linear))
            .collect();

        for note in &mut self.notes {
            let (beat, end) = (note.start, tempo.seconds(note.end));
            note.start = tempo.seconds(beat);
            note.end = end.max(note.start);
            let in_force =
                self.alpha[..self.alpha.partition_point(|command| command.start <= beat)].last();
            if let Some(lead) = in_force.and_then(|command| lead_in_beats(command.target)) {
                note.visible_time = (note.start - tempo.seconds(beat - lead)) as f32;
            }
            Format::Pec.notice_note(&mut collector, index, note, end, None);
        }
        line.set_notes(self.notes);
        (line, collector.into_findings())
    }
}

/// Takes sorted commands, and trims their starts so that none begins before the previous one ends.
fn layer<V: Copy + Default>(
    commands: &mut [Command],
    tempo: &Tempo,
    value: impl Fn(f64) -> V,
) -> Vec<Track<V>> {
    if commands.is_empty() {
        return Vec::new();
    }
    let mut track = TrackBuilder::with_capacity(commands.len());
    let (mut previous_end, mut previous_target) = (f64::NEG_INFINITY, V::default());
    for command in commands {
        command.start = command.start.max(previous_end).min(command.end);
        let target = value(command.target);
        let from = if command.easing.is_some() {
            previous_target
        } else {
            target
        };
        track.push(NewEvent {
            start: tempo.seconds(command.start),
            end: tempo.seconds(command.end),
            from,
            to: target,
            easing: Easing::Whole(command.curve()),
            origin: command.row,
        });
        (previous_end, previous_target) = (command.end, target);
    }
    vec![track.finish(0, V::default(), ReachBack::Always)]
}
