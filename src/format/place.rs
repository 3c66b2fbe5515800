//! Where a note or an event stands in its file.

use super::Format;
use crate::chart::{Note, TrackKind};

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
    match kind.is_layered() {
        true => format!(
            "judgeLineList[{line}].eventLayers[{layer}].{}",
            track_key(kind)
        ),
        false => format!("judgeLineList[{line}].extended.{}", track_key(kind)),
    }
}

pub fn pec_path(row: u32) -> String {
    format!("PEC line {row}")
}

impl Format {
    pub fn event_path(self, line: usize, kind: TrackKind, layer: u32, origin: u32) -> String {
        match self {
            Self::Rpe => format!("{}[{origin}]", rpe_list_path(line, kind, layer)),
            Self::Pec => pec_path(origin),
            Self::Official => {
                let key = match kind {
                    TrackKind::X | TrackKind::Y => "judgeLineMoveEvents",
                    TrackKind::Rotation => "judgeLineRotateEvents",
                    TrackKind::Alpha => "judgeLineDisappearEvents",
                    other => track_key(other),
                };
                format!("judgeLineList[{line}].{key}[{origin}]")
            }
        }
    }

    pub fn note_path(self, line: usize, note: &Note) -> String {
        match self {
            Self::Rpe => format!("judgeLineList[{line}].notes[{}]", note.origin),
            Self::Pec => pec_path(note.origin),
            Self::Official if note.above => {
                format!("judgeLineList[{line}].notesAbove[{}]", note.origin)
            }
            Self::Official => format!("judgeLineList[{line}].notesBelow[{}]", note.origin),
        }
    }
}
