//! Names the objects of an RPE chart, so that a finding can point at one.

use crate::chart::TrackKind;
use crate::format::place::{rpe_list_path, track_key};
use crate::report::Finding;

/// One object or list in the file. From `Line` on, each is part of a judge line.
#[derive(Clone, Copy)]
pub enum Record {
    Root,
    Meta,
    Tempo {
        index: u32,
    },
    Line,
    Layer {
        index: u32,
    },
    Extended,
    Track {
        kind: TrackKind,
        layer: u32,
    },
    Event {
        kind: TrackKind,
        layer: u32,
        index: u32,
    },
    Note {
        index: u32,
    },
    ControlKey {
        list: &'static str,
        index: u32,
    },
}

impl Record {
    /// Records of one group share a quota of findings.
    pub fn group(self) -> &'static str {
        match self {
            Self::Root => "",
            Self::Meta => "META",
            Self::Tempo { .. } => "BPMList",
            Self::Line => "judgeLineList",
            Self::Layer { .. } => "eventLayers",
            Self::Extended => "extended",
            Self::Track { kind, .. } => track_key(kind),
            // An editor writes all events alike, whichever list they are in.
            Self::Event { .. } => "events",
            Self::Note { .. } => "notes",
            Self::ControlKey { list, .. } => list,
        }
    }

    /// Gives a finding the record's place. `line` is the judge line that it is part of.
    #[cold]
    pub fn locate(self, mut finding: Finding, line: Option<usize>) -> Finding {
        finding.line = line;
        finding.layer = self.layer();
        if let Self::Note { index } = self {
            finding.note = Some(index);
        }
        let path = self.path(line.unwrap_or(0));
        if !path.is_empty() {
            finding.path = Some(path);
        }
        finding
    }

    /// The event layer that the record is, or is in.
    fn layer(self) -> Option<u32> {
        match self {
            Self::Layer { index } => Some(index),
            Self::Track { kind, layer } | Self::Event { kind, layer, .. } if kind.is_layered() => {
                Some(layer)
            }
            _ => None,
        }
    }

    /// The record's JSON path, which is empty for the root.
    fn path(self, line: usize) -> String {
        match self {
            Self::Root => String::new(),
            Self::Meta => "META".to_owned(),
            Self::Tempo { index } => format!("BPMList[{index}]"),
            Self::Line => format!("judgeLineList[{line}]"),
            Self::Layer { index } => format!("judgeLineList[{line}].eventLayers[{index}]"),
            Self::Extended => format!("judgeLineList[{line}].extended"),
            Self::Track { kind, layer } => rpe_list_path(line, kind, layer),
            Self::Event { kind, layer, index } => {
                format!("{}[{index}]", rpe_list_path(line, kind, layer))
            }
            Self::Note { index } => format!("judgeLineList[{line}].notes[{index}]"),
            Self::ControlKey { list, index } => format!("judgeLineList[{line}].{list}[{index}]"),
        }
    }
}
