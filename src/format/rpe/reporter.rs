//! Reports the values that we replace or do not play, and gives each finding its place in the file.
//!
//! The checks run on every field of every event, so they are inlined, and whatever builds a finding
//! is marked cold.

use super::record::Record;
use crate::format::json::{Beat, KeyIssues, LinePosition, Number};
use crate::format::place::{at_field, track_key};
use crate::report::{Cause, Finding, FindingCollector, Rule};
use crate::time::Span;
use crate::{Message, msg};

/// Where the reader stands in the file.
struct Place {
    line: Option<usize>,
    /// The index of the block area whose events are being read.
    area: Option<u32>,
    record: Record,
    /// The record's start and end, in chart seconds.
    span: Option<Span>,
}

impl Place {
    fn cause(&self, field: &'static str, problem: &'static str) -> Cause {
        Cause {
            field,
            owner: self.record.group(),
            problem,
        }
    }

    #[cold]
    fn finding(&self, rule: Rule, field: &str, message: Message) -> Finding {
        let mut finding = Finding::new(rule, message);
        finding.span = self.span;
        if let (Some(area), Record::Event { kind, index, .. }) = (self.area, self.record) {
            let path = format!("blockAreaList[{area}].{}[{index}]", track_key(kind));
            return at_field(finding.at_path(path), field);
        }
        at_field(self.record.locate(finding, self.line), field)
    }
}

/// Collects the findings of one line, or of the root. Each is about the record that was entered
/// last. A `field` is a key of that record, or is empty for the record as a whole.
pub struct Reporter {
    pub findings: FindingCollector,
    place: Place,
}

impl Reporter {
    pub fn for_root() -> Self {
        Self {
            findings: FindingCollector::sharing(1),
            place: Place {
                line: None,
                area: None,
                record: Record::Root,
                span: None,
            },
        }
    }

    pub fn for_line(position: LinePosition) -> Self {
        Self {
            findings: FindingCollector::sharing(position.line_count),
            place: Place {
                line: Some(position.index),
                area: None,
                record: Record::Line,
                span: None,
            },
        }
    }

    #[inline(always)]
    pub fn enter(&mut self, record: Record) {
        self.place.record = record;
        self.place.span = None;
    }

    /// The events that are entered from now on are this block area's.
    pub fn enter_area(&mut self, index: u32) {
        self.place.area = Some(index);
    }

    pub fn is_in_area(&self) -> bool {
        self.place.area.is_some()
    }

    /// Enters an event or a note. `span` is in chart seconds.
    #[inline(always)]
    pub fn enter_timed(&mut self, record: Record, span: Span) {
        self.place.record = record;
        self.place.span = Some(span);
    }

    #[cold]
    pub fn report(&mut self, rule: Rule, field: &'static str, message: Message) {
        let cause = self.place.cause(field, message.id());
        self.findings
            .add(cause, || self.place.finding(rule, field, message));
    }

    /// Reports one of Next's fields that is broken, so that its event plays as an ordinary one.
    #[cold]
    pub fn report_unplayed(&mut self, field: &'static str, cause: Message) {
        self.report(
            Rule::BadValue,
            field,
            msg!("next-unplayed", key = field, cause = cause),
        );
    }

    /// Reports the keys that are unsupported.
    #[inline(always)]
    pub fn check_keys(&mut self, issues: KeyIssues) {
        if issues.has_unsupported_key() {
            self.report_unsupported_keys(issues);
        }
    }

    /// An editor writes such a key in every record alike, so only the first is listed.
    #[cold]
    fn report_unsupported_keys(&mut self, issues: KeyIssues) {
        for key in issues.unsupported_keys() {
            let message = if key == "trajectory" {
                msg!("trajectory-misplaced")
            } else {
                msg!("unsupported-key", key = key)
            };
            let cause = self.place.cause(key, message.id());
            self.findings.add_once(cause, || {
                self.place.finding(Rule::Unsupported, key, message)
            });
        }
    }

    #[inline(always)]
    pub fn check_magnitude(&mut self, field: &'static str, number: Number) {
        if number.was_clamped() {
            let message = msg!("bad-magnitude", field = field, value = number.or(0.0));
            self.report(Rule::BadValue, field, message);
        }
    }

    #[inline(always)]
    pub fn check_beat(&mut self, field: &'static str, beat: Beat) {
        if beat.has_zero_denominator {
            let message = msg!("bad-denominator", beat = beat.value);
            self.report(Rule::BadValue, field, message);
        }
    }
}
