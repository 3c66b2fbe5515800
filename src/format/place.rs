//! Where a note or an event stands in its file.

use super::kind::Format;
use crate::chart::{Chart, JOINED_FROM_X, Note, TrackKind};
use crate::report::{Finding, Rule, short_number};
use crate::{Message, timecode};

/// RPE's name for a list of events.
pub fn track_key(kind: TrackKind) -> &'static str {
    match kind {
        TrackKind::X => "moveXEvents",
        TrackKind::Y => "moveYEvents",
        TrackKind::Rotation => "rotateEvents",
        TrackKind::Alpha => "alphaEvents",
        TrackKind::Speed => "speedEvents",
        TrackKind::ScaleX => "scaleXEvents",
        TrackKind::ScaleY => "scaleYEvents",
        TrackKind::Incline => "inclineEvents",
        TrackKind::Color => "colorEvents",
        TrackKind::Text => "textEvents",
        TrackKind::Gif => "gifEvents",
        TrackKind::Paint => "paintEvents",
    }
}

pub fn rpe_list_path(line: usize, kind: TrackKind, layer: u32) -> String {
    let key = track_key(kind);
    if kind.is_layered() {
        format!("judgeLineList[{line}].eventLayers[{layer}].{key}")
    } else {
        format!("judgeLineList[{line}].extended.{key}")
    }
}

pub fn pec_path(row: u32) -> String {
    format!("PEC line {row}")
}

/// Extends a finding's path from an object to one of its fields. Either may be empty.
pub fn at_field(finding: Finding, field: &str) -> Finding {
    let object = finding.path.as_deref().unwrap_or_default();
    if field.is_empty() {
        return finding;
    }
    // The root of a side file is written as its name, a colon and a space.
    let is_root = object.is_empty() || object.ends_with(' ');
    let dot = if is_root { "" } else { "." };
    let path = format!("{object}{dot}{field}");
    finding.at_path(path)
}

/// The beat at a chart time, counted as that line counts them.
pub fn line_beat(chart: &Chart, line: Option<usize>, time: f64) -> f64 {
    let factor = line.map_or(1.0, |line| chart.lines[line].bpm_factor);
    chart.tempo.beat(time / factor)
}

impl Format {
    /// A beat as the file has it: a decimal in PEC, and otherwise a fraction. A beat that was
    /// computed, such as where a sum crosses 0, is rounded and starts with `≈`.
    pub fn spell_beat(self, beat: f64) -> String {
        if self == Self::Pec {
            timecode::exact_decimal_beat(beat).unwrap_or_else(|| format!("≈{}", short_number(beat)))
        } else {
            timecode::exact_beat(beat).unwrap_or_else(|| format!("≈{}", timecode::beat(beat)))
        }
    }

    /// The list, or in PEC the commands, that a track is read from.
    pub fn track_name(self, kind: TrackKind) -> &'static str {
        match (self, kind) {
            (Self::Official, TrackKind::X | TrackKind::Y) => "judgeLineMoveEvents",
            (Self::Official, TrackKind::Rotation) => "judgeLineRotateEvents",
            (Self::Official, TrackKind::Alpha) => "judgeLineDisappearEvents",
            (Self::Pec, TrackKind::X | TrackKind::Y) => "cp/cm",
            (Self::Pec, TrackKind::Rotation) => "cd/cr",
            (Self::Pec, TrackKind::Alpha) => "ca/cf",
            (Self::Pec, TrackKind::Speed) => "cv",
            _ => track_key(kind),
        }
    }

    pub fn event_path(self, line: usize, kind: TrackKind, layer: u32, origin: u32) -> String {
        match self {
            Self::Rpe if origin >= JOINED_FROM_X => {
                self.event_path(line, TrackKind::X, layer, origin - JOINED_FROM_X)
            }
            Self::Rpe => format!("{}[{origin}]", rpe_list_path(line, kind, layer)),
            Self::Pec => pec_path(origin),
            Self::Official => format!("judgeLineList[{line}].{}[{origin}]", self.track_name(kind)),
        }
    }

    pub fn note_path(self, line: usize, note: &Note) -> String {
        match self {
            Self::Rpe => format!("judgeLineList[{line}].notes[{}]", note.origin),
            Self::Pec => pec_path(note.origin),
            Self::Official => {
                let list = if note.above {
                    "notesAbove"
                } else {
                    "notesBelow"
                };
                format!("judgeLineList[{line}].{list}[{}]", note.origin)
            }
        }
    }

    /// A finding that has the note's line, times and path.
    pub fn about_note(self, rule: Rule, message: Message, line: usize, note: &Note) -> Finding {
        let mut finding = Finding::new(rule, message)
            .on_line(line)
            .during(note.start, note.end)
            .at_path(self.note_path(line, note));
        finding.note = Some(note.index);
        finding
    }
}
