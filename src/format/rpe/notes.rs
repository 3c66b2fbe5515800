//! Reads a line's notes.

use foldhash::HashMap;

use super::line_reader::LineReader;
use super::raw;
use super::record::Record;
use super::reporter::Reporter;
use crate::chart::{Line, Note, NoteKind, Rgb};
use crate::format::json::{Numbers, Text, parse_part};
use crate::format::kind::Format;
use crate::format::note_faults::WrittenNote;
use crate::msg;
use crate::report::Rule;
use crate::time::Span;

const WHITE: Rgb = [255; 3];

/// Gives the line its notes, and the names of their own hit sounds.
pub fn read_notes(reader: &mut LineReader, raw_notes: &[raw::Note], line: &mut Line) {
    let mut hit_sounds = HitSoundNames::default();
    let mut notes = Vec::with_capacity(raw_notes.len());
    for raw in raw_notes {
        let mut note = read_note(reader, raw);
        note.hit_sound = hit_sounds.index_for(raw);
        if note.hit_sound.is_none() && !raw.rare.is_empty() {
            note.hit_sound = hit_sounds.index_for_older_spelling(raw);
            if note.hit_sound.is_some() {
                note.is_sound_unknown_to_phira = true;
                reader.reporter.report(
                    Rule::PhiraDiffers,
                    "hitSound",
                    msg!("phira-older-hit-sound"),
                );
            }
        }
        notes.push(note);
    }
    line.hit_sounds = hit_sounds.names;
    line.set_notes(notes);
}

/// The different hit sounds that one line's notes name, in the order of their first use.
#[derive(Default)]
pub struct HitSoundNames {
    pub names: Vec<String>,
    indices: HashMap<String, usize>,
}

impl HitSoundNames {
    /// Returns `None` if the note names no sound, or if the index is too large for it to hold.
    #[inline]
    pub fn index_for(&mut self, note: &raw::Note) -> Option<u16> {
        self.index_of(note.hit_sound.as_ref()?.name()?)
    }

    /// RPE Next once wrote `hitSound`, which Phira does not read.
    fn index_for_older_spelling(&mut self, note: &raw::Note) -> Option<u16> {
        let text: Text = parse_part(note.rare.get("hitSound")?).ok()?;
        self.index_of(text.name()?)
    }

    fn index_of(&mut self, name: &str) -> Option<u16> {
        if !self.indices.contains_key(name) {
            self.indices.insert(name.to_owned(), self.names.len());
            self.names.push(name.to_owned());
        }
        u16::try_from(self.indices[name]).ok()
    }
}

/// The note as RPE takes it, with those times in seconds. An unknown type is a tap.
#[inline]
pub fn note_of(raw: &raw::Note, start: f64, end: f64) -> Note {
    let kind = NoteKind::numbered(raw.kind.or(1.0));
    Note {
        x: raw.x.or(0.0) as f32,
        y_offset: raw.y_offset.or(0.0) as f32,
        speed: raw.speed.or(1.0) as f32,
        size: raw.size.or(1.0) as f32,
        opacity: (raw.alpha.or(255.0) / 255.0).clamp(0.0, 1.0) as f32,
        visible_time: raw.visible_time.or(Note::ALWAYS_VISIBLE.into()) as f32,
        tint: rgb(&raw.tint).or(rgb(&raw.color)).unwrap_or(WHITE),
        hit_tint: rgb(&raw.hit_tint),
        above: raw.above.or(1.0) == 1.0,
        fake: raw.is_fake.or(0.0) == 1.0,
        ..Note::new(kind.unwrap_or(NoteKind::Tap), start, end, raw.index)
    }
}

#[inline]
fn read_note(reader: &mut LineReader, raw: &raw::Note) -> Note {
    let type_number = raw.kind.or(1.0);
    let kind = NoteKind::numbered(type_number);
    let start = reader.seconds(raw.start);
    let end = if raw.end.form.is_given() {
        reader.seconds(raw.end)
    } else {
        start
    };
    let note = note_of(raw, start, end);

    let reporter = &mut reader.reporter;
    let span = Span::new(note.start, note.end);
    reporter.enter_timed(Record::Note { index: raw.index }, span);
    check_fields(raw, reporter);
    let written = WrittenNote {
        format: Format::Rpe,
        line: reader.index,
        note: &note,
        end,
        unknown_type: if kind.is_none() {
            Some(type_number)
        } else {
            None
        },
    };
    written.report_faults(&mut reporter.findings);
    note
}

#[inline]
fn check_fields(raw: &raw::Note, reporter: &mut Reporter) {
    reporter.check_keys(raw.key_issues);
    reporter.check_beat("startTime", raw.start);
    reporter.check_beat("endTime", raw.end);
    reporter.check_magnitude("positionX", raw.x);
    reporter.check_magnitude("yOffset", raw.y_offset);
    reporter.check_magnitude("size", raw.size);
    reporter.check_magnitude("speed", raw.speed);
    reporter.check_magnitude("visibleTime", raw.visible_time);
}

#[inline]
pub fn rgb(numbers: &Numbers) -> Option<Rgb> {
    if numbers.count == 0 {
        return None;
    }
    Some(numbers.or([255.0; 3]).map(|channel| channel as u8))
}
