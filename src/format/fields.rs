//! The model's values, under the names and in the units of the file that they came from.

use super::kind::Format;
use super::place::line_beat;
use super::{official, pec};
use crate::chart::{Chart, Note, UNITS_PER_SPEED};
use crate::report::short_number;
use crate::tr;

#[derive(Clone, Debug, PartialEq)]
pub struct NoteField {
    pub name: String,
    pub value: String,
}

fn field(name: impl Into<String>, value: String) -> NoteField {
    NoteField {
        name: name.into(),
        value,
    }
}

fn number(value: impl Into<f64>) -> String {
    short_number(value.into())
}

fn yes_or_no(flag: bool) -> String {
    if flag { tr!("yes") } else { tr!("no") }
}

impl Format {
    /// Converts a line's speed from RPE's unit.
    pub fn speed_in_file(self, speed: f64) -> f64 {
        match self {
            Self::Rpe => speed,
            Self::Pec => speed / pec::UNITS_PER_Y,
            Self::Official => speed * UNITS_PER_SPEED / official::UNITS_PER_SECOND,
        }
    }

    /// A note's own speed, as its file gives it.
    pub fn note_speed(self, note: &Note) -> f64 {
        match note.length_rate {
            Some(rate) => f64::from(rate) / official::UNITS_PER_SECOND,
            None => f64::from(note.speed),
        }
    }

    /// Converts a note's x from stage units.
    pub fn note_x(self, note: &Note) -> f64 {
        let x = f64::from(note.x);
        match self {
            Self::Rpe => x,
            Self::Pec => x / pec::UNITS_PER_X,
            Self::Official => x / official::UNITS_PER_X,
        }
    }

    pub fn note_fields(self, chart: &Chart, line: usize, note: &Note) -> Vec<NoteField> {
        let start = line_beat(chart, Some(line), note.start);
        let end = line_beat(chart, Some(line), note.end);
        match self {
            Self::Rpe => rpe_fields(note, start, end),
            Self::Pec => pec_fields(note, start, end),
            Self::Official => official_fields(note, start, end),
        }
    }
}

fn rpe_fields(note: &Note, start_beat: f64, end_beat: f64) -> Vec<NoteField> {
    let visible_time = if note.visible_time >= Note::ALWAYS_VISIBLE {
        "∞".to_owned()
    } else {
        number(note.visible_time)
    };
    vec![
        field("startTime", Format::Rpe.spell_beat(start_beat)),
        field("endTime", Format::Rpe.spell_beat(end_beat)),
        field("positionX", number(note.x)),
        field("above", yes_or_no(note.above)),
        field("speed", number(note.speed)),
        field("size", number(note.size)),
        field("alpha", number(note.opacity * 255.0)),
        field("yOffset", number(note.y_offset)),
        field("visibleTime", visible_time),
        field("isFake", yes_or_no(note.fake)),
    ]
}

/// PEC's numbers have no names, so these are words.
fn pec_fields(note: &Note, start_beat: f64, end_beat: f64) -> Vec<NoteField> {
    let start = Format::Pec.spell_beat(start_beat);
    let mut fields = vec![field(tr!("pec-field-beat"), start)];
    if note.is_hold() {
        let end = Format::Pec.spell_beat(end_beat);
        fields.push(field(tr!("pec-field-end"), end));
    }
    fields.extend([
        field("x", number(Format::Pec.note_x(note))),
        field(tr!("pec-field-front"), yes_or_no(note.above)),
        field(tr!("pec-field-fake"), yes_or_no(note.fake)),
        field(tr!("pec-field-speed"), number(note.speed)),
        field(tr!("pec-field-width"), number(note.size)),
    ]);
    fields
}

fn official_fields(note: &Note, start_beat: f64, end_beat: f64) -> Vec<NoteField> {
    let time = start_beat * official::TICKS_PER_BEAT;
    let hold_time = (end_beat - start_beat) * official::TICKS_PER_BEAT;
    vec![
        field("time", number(time)),
        field("holdTime", number(hold_time)),
        field("positionX", number(Format::Official.note_x(note))),
        field("speed", number(Format::Official.note_speed(note))),
    ]
}
