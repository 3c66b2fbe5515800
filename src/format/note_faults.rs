//! The faults of a note that every reader mends, and so has to report before they are lost.

use super::kind::Format;
use crate::chart::Note;
use crate::report::{Cause, FindingCollector, Rule};
use crate::{Message, msg};

/// A note, with the values that the file gave before they were mended.
pub struct WrittenNote<'a> {
    pub format: Format,
    pub line: usize,
    pub note: &'a Note,
    /// In chart seconds. Unlike the note's own end, it may lie before the start.
    pub end: f64,
    /// The number in the note's `type`, if it stands for no kind of note.
    pub unknown_type: Option<f64>,
}

impl WrittenNote<'_> {
    /// Reports a hold that ends before it starts, and an unknown type.
    #[inline(always)]
    pub fn report_faults(&self, findings: &mut FindingCollector) {
        if self.note.is_hold() && self.end < self.note.start {
            let message = match self.format {
                Format::Official => msg!("negative-hold-time"),
                Format::Rpe | Format::Pec => {
                    msg!("reversed-hold", seconds = self.note.start - self.end)
                }
            };
            self.report(findings, Rule::ReversedTime, "endTime", message);
        }
        if let Some(value) = self.unknown_type {
            let message = msg!("bad-note-type", value = value);
            self.report(findings, Rule::BadValue, "type", message);
        }
    }

    /// In an RPE chart, the finding's path goes on to `rpe_field`.
    #[cold]
    fn report(
        &self,
        findings: &mut FindingCollector,
        rule: Rule,
        rpe_field: &str,
        message: Message,
    ) {
        findings.add(Cause::of(&message), || {
            let mut finding = self.format.about_note(rule, message, self.line, self.note);
            if self.format == Format::Rpe {
                let note_path = self.format.note_path(self.line, self.note);
                finding.path = Some(format!("{note_path}.{rpe_field}"));
            }
            finding
        });
    }
}
