//! Turns the words of a PEC file into commands.

use std::str::SplitWhitespace;

use super::commands::{Command, Commands, LineCommands};
use super::units::{UNITS_PER_X, UNITS_PER_Y, ZERO_OFFSET_MS};
use crate::chart::{Note, NoteKind, STAGE, Tempo, TempoChange};
use crate::format::error::{FormatError, Result};
use crate::format::text::{parse_number, rows};
use crate::report::limits;

/// Whether the text starts as a PEC file does, with one number and then a command.
pub fn looks_like_pec(text: &str) -> bool {
    const COMMANDS: [&str; 12] = [
        "bp", "n1", "n2", "n3", "n4", "cv", "cp", "cd", "ca", "cm", "cr", "cf",
    ];
    let mut words = text.split_whitespace();
    let first = words.next().unwrap_or_default();
    let second = words.next().unwrap_or_default();
    first.parse::<f64>().is_ok() && COMMANDS.contains(&second)
}

pub fn parse(text: &str) -> Result<Commands> {
    let mut parser = Parser::default();
    let mut command_count = 0;
    for (row_text, number) in rows(text).zip(1..) {
        let mut row = Row {
            words: row_text.split_whitespace(),
            number,
        };
        while let Some(word) = row.words.next() {
            command_count += 1;
            limits::within(command_count, limits::RECORDS, "limit-records")?;
            let outcome = if command_count == 1 {
                parser.read_offset(word)
            } else {
                parser.read_command(word, &mut row)
            };
            if let Err(cause) = outcome {
                return Err(FormatError::InRow {
                    row: number,
                    cause: Box::new(cause),
                });
            }
        }
    }
    Ok(parser.commands)
}

fn number_in(word: &str) -> Result<f64> {
    parse_number(word).ok_or_else(|| FormatError::NotANumber(word.to_owned()))
}

/// What is left to read of one row. A row may hold several commands.
struct Row<'a> {
    words: SplitWhitespace<'a>,
    /// Rows count from 1.
    number: u32,
}

impl Row<'_> {
    fn next_number(&mut self) -> Result<f64> {
        match self.words.next() {
            Some(word) => number_in(word),
            None => Err(FormatError::PecTooFewNumbers),
        }
    }
}

#[derive(Default)]
struct Parser {
    commands: Commands,
    /// The line of the latest note, to which `#` and `&` apply.
    latest_note_line: Option<usize>,
}

impl Parser {
    fn read_offset(&mut self, word: &str) -> Result<()> {
        self.commands.offset_seconds = (number_in(word)? - ZERO_OFFSET_MS) / 1e3;
        Ok(())
    }

    fn read_command(&mut self, name: &str, row: &mut Row) -> Result<()> {
        match name {
            "bp" => self.read_tempo(row)?,
            "n1" => self.read_note(NoteKind::Tap, row)?,
            "n2" => self.read_note(NoteKind::Hold, row)?,
            "n3" => self.read_note(NoteKind::Flick, row)?,
            "n4" => self.read_note(NoteKind::Drag, row)?,
            "#" => {
                let speed = row.next_number()?;
                self.latest_note()?.speed = speed as f32;
            }
            "&" => {
                let size = row.next_number()?;
                self.latest_note()?.size = size as f32;
            }
            "cv" | "cp" | "cd" | "ca" | "cm" | "cr" | "cf" => self.read_event(name, row)?,
            _ => return Err(FormatError::PecUnknownCommand(name.to_owned())),
        }
        Ok(())
    }

    /// Reads the number of a judge line, and adds any lines up to it that are not there yet.
    fn read_line_index(&mut self, row: &mut Row) -> Result<usize> {
        let number = row.next_number()?;
        if number < 0.0 || number.fract() != 0.0 {
            return Err(FormatError::PecBadLineNumber(number));
        }
        let index = number as usize;
        let lines = &mut self.commands.lines;
        if index >= lines.len() {
            limits::within(index.saturating_add(1), limits::LINES, "limit-lines")?;
            lines.resize_with(index + 1, LineCommands::default);
        }
        Ok(index)
    }

    fn read_tempo(&mut self, row: &mut Row) -> Result<()> {
        let beat = row.next_number()?;
        let bpm = row.next_number()?;
        if bpm < Tempo::MIN_BPM {
            let path = "bp".to_owned();
            return Err(FormatError::BadTempo { path, bpm });
        }
        self.commands.tempos.push(TempoChange { beat, bpm });
        Ok(())
    }

    fn latest_note(&mut self) -> Result<&mut Note> {
        if let Some(line) = self.latest_note_line
            && let Some(note) = self.commands.lines[line].notes.last_mut()
        {
            return Ok(note);
        }
        Err(FormatError::PecNoNote)
    }

    /// The numbers are the line, the beat, the end beat of a hold, x, the side and the fake flag.
    fn read_note(&mut self, kind: NoteKind, row: &mut Row) -> Result<()> {
        let line = self.read_line_index(row)?;
        let notes = &mut self.commands.lines[line].notes;
        limits::within(notes.len() + 1, limits::NOTES, "limit-notes")?;
        let start = row.next_number()?;
        let mut note = Note::new(kind, start, start, notes.len() as u32);
        if kind == NoteKind::Hold {
            note.end = row.next_number()?;
        }
        note.x = (row.next_number()? * UNITS_PER_X) as f32;
        note.above = row.next_number()? == 1.0;
        note.fake = row.next_number()? == 1.0;
        note.origin = row.number;
        notes.push(note);
        self.latest_note_line = Some(line);
        Ok(())
    }

    /// `cv`, `cp`, `cd` and `ca` set the speed, position, rotation and alpha at once. `cm`, `cr`
    /// and `cf` change the position, rotation and alpha gradually.
    fn read_event(&mut self, name: &str, row: &mut Row) -> Result<()> {
        let line = self.read_line_index(row)?;
        let start = row.next_number()?;
        let is_gradual = matches!(name, "cm" | "cr" | "cf");
        let end = if is_gradual {
            row.next_number()?
        } else {
            start
        };
        let value = row.next_number()?;
        let is_position = matches!(name, "cp" | "cm");
        let y = if is_position { row.next_number()? } else { 0.0 };
        let easing = match name {
            "cm" | "cr" => Some(row.next_number()?),
            // A fade is always linear.
            "cf" => Some(1.0),
            _ => None,
        };

        let command_to = |target| Command {
            start,
            end,
            target,
            easing,
            row: row.number,
        };
        let line = &mut self.commands.lines[line];
        match name {
            "cv" => line.speed.push(command_to(value * UNITS_PER_Y)),
            "cd" | "cr" => line.rotation.push(command_to(value)),
            "ca" | "cf" => line.alpha.push(command_to(value)),
            _ => {
                line.x.push(command_to(value * UNITS_PER_X - STAGE.x / 2.0));
                line.y.push(command_to(y * UNITS_PER_Y - STAGE.y / 2.0));
            }
        }
        Ok(())
    }
}
