//! The model's values, under the names and in the units of the file that they came from.

use super::kind::Format;
use super::place::line_beat;
use super::{official, pec};
use crate::chart::{Chart, Line, Note, STAGE, TrackKind, UNITS_PER_SPEED};
use crate::report::{short_number, shortened};
use crate::{Message, msg, tr};

#[derive(Clone, Debug, PartialEq)]
pub struct FileField {
    pub label: Message,
    /// What to look for in the file. It is empty for the numbers of PEC that have no name.
    pub key: &'static str,
    pub value: String,
}

fn field(label: Message, key: &'static str, value: String) -> FileField {
    FileField { label, key, value }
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

    /// Converts a value of one of a line's tracks. An official chart of version 1 gets the units of
    /// version 3, since it packs x and y into one number.
    pub fn value_in_file(self, kind: TrackKind, value: f64) -> f64 {
        match (self, kind) {
            (_, TrackKind::Speed) => self.speed_in_file(value),
            (Self::Pec, TrackKind::X) => (value + STAGE.x / 2.0) / pec::UNITS_PER_X,
            (Self::Pec, TrackKind::Y) => (value + STAGE.y / 2.0) / pec::UNITS_PER_Y,
            (Self::Official, TrackKind::X) => value / STAGE.x + 0.5,
            (Self::Official, TrackKind::Y) => value / STAGE.y + 0.5,
            (Self::Official, TrackKind::Rotation) => -value,
            (Self::Official, TrackKind::Alpha) => value / 255.0,
            _ => value,
        }
    }

    /// Converts a line's floor from stage units. In an official chart it is `floorPosition`.
    pub fn floor_in_file(self, floor: f64) -> f64 {
        match self {
            Self::Rpe => floor,
            Self::Pec => floor / pec::UNITS_PER_Y,
            Self::Official => floor / official::UNITS_PER_SECOND,
        }
    }

    /// An event's times as the file has them, if those are not beats.
    pub fn event_ticks(self, start_beat: f64, end_beat: f64) -> Option<String> {
        if self != Self::Official {
            return None;
        }
        let start = number(start_beat * official::TICKS_PER_BEAT);
        let end = number(end_beat * official::TICKS_PER_BEAT);
        Some(format!("startTime {start}, endTime {end}"))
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

    /// Only RPE's lines have fields besides their events and notes.
    pub fn line_fields(self, line: &Line) -> Vec<FileField> {
        const MAX_NAME_CHARS: usize = 60;
        if self != Self::Rpe {
            return Vec::new();
        }
        let look = &line.look;
        let mut fields = vec![
            field(msg!("field-cover"), "isCover", yes_or_no(line.covers)),
            field(msg!("field-z-order"), "zOrder", number(look.z_order)),
        ];
        if let Some(texture) = &look.texture {
            let name = shortened(texture, MAX_NAME_CHARS);
            fields.push(field(msg!("field-texture"), "Texture", name));
        }
        if let Some(element) = look.drives {
            let name = element.name().to_owned();
            fields.push(field(msg!("field-attached"), "attachUI", name));
        }
        fields
    }

    pub fn note_fields(self, chart: &Chart, line: usize, note: &Note) -> Vec<FileField> {
        let start = line_beat(chart, Some(line), note.start);
        let end = line_beat(chart, Some(line), note.end);
        match self {
            Self::Rpe => rpe_fields(note, start, end),
            Self::Pec => pec_fields(note, start, end),
            Self::Official => official_fields(note, start, end),
        }
    }
}

fn rpe_fields(note: &Note, start_beat: f64, end_beat: f64) -> Vec<FileField> {
    let visible_time = if note.visible_time >= Note::ALWAYS_VISIBLE {
        "∞".to_owned()
    } else {
        number(note.visible_time)
    };
    let start = Format::Rpe.spell_beat(start_beat);
    let end = Format::Rpe.spell_beat(end_beat);
    vec![
        field(msg!("field-start"), "startTime", start),
        field(msg!("field-end"), "endTime", end),
        field(msg!("field-x"), "positionX", number(note.x)),
        field(msg!("field-front"), "above", yes_or_no(note.above)),
        field(msg!("field-speed"), "speed", number(note.speed)),
        field(msg!("field-width"), "size", number(note.size)),
        field(msg!("field-alpha"), "alpha", number(note.opacity * 255.0)),
        field(msg!("field-y-offset"), "yOffset", number(note.y_offset)),
        field(msg!("field-visible-time"), "visibleTime", visible_time),
        field(msg!("field-fake"), "isFake", yes_or_no(note.fake)),
    ]
}

fn pec_fields(note: &Note, start_beat: f64, end_beat: f64) -> Vec<FileField> {
    let start = Format::Pec.spell_beat(start_beat);
    let mut fields = vec![field(msg!("field-start"), "", start)];
    if note.is_hold() {
        let end = Format::Pec.spell_beat(end_beat);
        fields.push(field(msg!("field-end"), "", end));
    }
    fields.extend([
        field(msg!("field-x"), "", number(Format::Pec.note_x(note))),
        field(msg!("field-front"), "", yes_or_no(note.above)),
        field(msg!("field-fake"), "", yes_or_no(note.fake)),
        field(msg!("field-speed"), "#", number(note.speed)),
        field(msg!("field-width"), "&", number(note.size)),
    ]);
    fields
}

fn official_fields(note: &Note, start_beat: f64, end_beat: f64) -> Vec<FileField> {
    let time = number(start_beat * official::TICKS_PER_BEAT);
    let hold_time = number((end_beat - start_beat) * official::TICKS_PER_BEAT);
    let x = number(Format::Official.note_x(note));
    let speed = number(Format::Official.note_speed(note));
    vec![
        field(msg!("field-start"), "time", time),
        field(msg!("field-length"), "holdTime", hold_time),
        field(msg!("field-x"), "positionX", x),
        field(msg!("field-speed"), "speed", speed),
    ]
}
