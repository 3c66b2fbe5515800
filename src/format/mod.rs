//! Bytes to a [`Chart`]. Every quirk of the formats is resolved here, and what was noticed goes to the checker.

mod error;
mod extra;
mod fathers;
mod fields;
mod info;
mod json;
mod official;
mod offset;
mod pec;
mod place;
mod rpe;
mod text;
mod yaml;

pub use error::{FormatError, JsonError, JsonProblem};
pub use extra::{misfit_finding, read_extra};
pub use fields::NoteField;
pub use info::{Info, PhiraSwitches};
pub use offset::OffsetTrial;
pub use place::{line_beat, rpe_list_path, track_key};
pub use text::decode;
pub use yaml::{InvalidRow, parse_yaml};

use crate::chart::{Chart, Note};
use crate::msg;
use crate::report::{Cause, Finding, FindingCollector, Rule, limits};
use error::Result;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Rpe,
    Pec,
    Official,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Metadata {
    pub name: Option<String>,
    pub level: Option<String>,
    pub charter: Option<String>,
    pub composer: Option<String>,
    pub illustrator: Option<String>,
    /// A file name.
    pub music: Option<String>,
    /// A file name.
    pub illustration: Option<String>,
}

/// What one chart file holds.
#[derive(Clone, Debug)]
pub struct ChartFile {
    pub chart: Chart,
    pub format: Format,
    pub metadata: Metadata,
    pub findings: Vec<Finding>,
    /// It is UTF-8 and has no BOM, and if it is JSON nothing before its `{`. Phira needs that.
    pub is_bare_utf8: bool,
}

/// Reads an RPE, PEC or official chart. The content decides which.
pub fn read(bytes: &[u8]) -> Result<ChartFile> {
    limits::within(bytes.len(), limits::FILE_BYTES, "limit-bytes")?;
    let decoded = decode(bytes);
    // An interrupted save can leave NULs at the end, and old DOS tools a Ctrl+Z.
    let text = decoded.trim_end_matches(['\0', '\u{1a}']);
    let document = match text.trim_start().chars().next() {
        None => return Err(FormatError::Empty),
        Some('{') => read_json(text)?,
        Some('0'..='9' | '-' | '+') => pec::read(text)?,
        Some(_) => return Err(FormatError::NotAChart),
    };
    Ok(ChartFile {
        is_bare_utf8: text.as_ptr() == bytes.as_ptr()
            && (text.starts_with('{') || document.format == Format::Pec),
        ..document
    })
}

fn read_json(text: &str) -> Result<ChartFile> {
    let text = json::ChartText::new(text)?;
    let root: rpe::Root = text.root()?;
    if root.lines.is_none() && !root.tempos.form.is_given() {
        Err(FormatError::NotAChart)
    } else if root.official_version.form.is_given() && !root.tempos.form.is_given() {
        official::read(&text, &root)
    } else {
        rpe::read(&text, root)
    }
}

/// Whether a file that begins with these bytes may be a chart. `None` for JSON that has not shown yet.
pub fn looks_like_chart(beginning: &[u8]) -> Option<bool> {
    let text = decode(beginning);
    if !text.trim_start().starts_with('{') {
        return Some(pec::recognises(&text));
    }
    ["\"judgeLineList\"", "\"BPMList\""]
        .iter()
        .any(|key| text.contains(key))
        .then_some(true)
}

impl ChartFile {
    fn new(
        chart: Chart,
        format: Format,
        metadata: Metadata,
        findings: Vec<Finding>,
    ) -> Result<Self> {
        limits::within(chart.note_count(), limits::NOTES, "limit-notes")?;
        Ok(Self {
            chart,
            format,
            metadata,
            findings,
            is_bare_utf8: true,
        })
    }
}

impl Format {
    pub fn name(self) -> &'static str {
        ["rpe", "pec", "official"][self as usize]
    }

    /// Reports a hold whose `end` in the file came before its start, and a type that is not one.
    fn notice_note(
        self,
        collector: &mut FindingCollector,
        line: usize,
        note: &Note,
        end: f64,
        unknown_type: Option<f64>,
    ) {
        let mut report = |rule, message| {
            collector.add(Cause::of(&message), || {
                self.about_note(rule, message, line, note)
            });
        };
        if note.is_hold() && end < note.start {
            let message = match self {
                Self::Official => msg!("negative-hold-time"),
                Self::Rpe | Self::Pec => msg!("reversed-hold", seconds = note.start - end),
            };
            report(Rule::ReversedTime, message);
        }
        if let Some(value) = unknown_type {
            report(Rule::BadValue, msg!("bad-note-type", value = value));
        }
    }

    pub fn about_note(
        self,
        rule: Rule,
        message: crate::Message,
        line: usize,
        note: &Note,
    ) -> Finding {
        let finding = Finding::new(rule, message)
            .on_line(line)
            .during(note.start, note.end);
        Finding {
            note: Some(note.index),
            ..finding.at_path(self.note_path(line, note))
        }
    }
}

impl Metadata {
    /// Fills the gaps in `self` from `other`.
    pub fn or(self, other: Self) -> Self {
        Self {
            name: self.name.or(other.name),
            level: self.level.or(other.level),
            charter: self.charter.or(other.charter),
            composer: self.composer.or(other.composer),
            illustrator: self.illustrator.or(other.illustrator),
            music: self.music.or(other.music),
            illustration: self.illustration.or(other.illustration),
        }
    }
}
