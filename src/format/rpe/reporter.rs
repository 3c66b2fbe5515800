//! Checks how fields are written, and gives each finding its place in the file.
//!
//! The checks run on every field of every event, so they are inlined, and whatever builds a finding
//! is marked cold.

use super::record::Record;
use crate::format::json::{Beat, Form, KeyIssues, LinePosition, Number};
use crate::report::{Cause, Finding, FindingCollector, Rule};
use crate::time::Span;
use crate::{Message, msg};

/// Whether Phira's parser lets a field be left out or be null.
#[derive(Clone, Copy, PartialEq)]
pub enum Presence {
    Required,
    /// It may be left out, but it may not be null.
    NotNull,
    Optional,
}

/// The values that fit the integer type in which Phira keeps a field.
#[derive(Clone, Copy)]
pub struct IntegerRange {
    min: f64,
    max: f64,
}

pub const BYTE: IntegerRange = IntegerRange {
    min: 0.0,
    max: u8::MAX as f64,
};
pub const UINT16: IntegerRange = IntegerRange {
    min: 0.0,
    max: u16::MAX as f64,
};
pub const INT32: IntegerRange = IntegerRange {
    min: i32::MIN as f64,
    max: i32::MAX as f64,
};

/// Where the reader stands in the file.
struct Place {
    line: Option<usize>,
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
        finding.line = self.line;
        finding.span = self.span;
        finding.layer = self.record.layer();
        if let Record::Note { index } = self.record {
            finding.note = Some(index);
        }
        let record_path = self.record.path(self.line.unwrap_or(0));
        let path = format!("{record_path}.{field}");
        // Either side of the dot may be empty.
        let path = path.trim_matches('.');
        if !path.is_empty() {
            finding.path = Some(path.to_owned());
        }
        finding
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

    /// Lists only the first example. This is for what an editor does to every record alike.
    #[cold]
    pub fn report_once(&mut self, rule: Rule, field: &'static str, message: Message) {
        let cause = self.place.cause(field, message.id());
        self.findings
            .add_once(cause, || self.place.finding(rule, field, message));
    }

    /// Reports a difference from Phira as a warning, where usually it is a note.
    #[cold]
    pub fn warn_of_difference(&mut self, field: &'static str, message: Message) {
        let cause = self.place.cause(field, message.id());
        self.findings.add(cause, || {
            let finding = self.place.finding(Rule::PhiraDiffers, field, message);
            finding.as_warning()
        });
    }

    /// `problem` is the id of a message that takes the field's name. The message is built only for
    /// the first record, since a file can have a million with the same fault.
    #[cold]
    fn report_refusal(&mut self, field: &'static str, problem: &'static str) {
        let cause = self.place.cause(field, problem);
        self.findings.add_once(cause, || {
            let message = Message::new(problem, vec![("field", field.into())]);
            self.place.finding(Rule::PhiraRefuses, field, message)
        });
    }

    /// Reports keys that are unsupported or repeated.
    #[inline(always)]
    pub fn check_keys(&mut self, issues: KeyIssues) {
        self.check_unsupported_keys(issues);
        if issues.has_repeated_key {
            self.report_once(Rule::PhiraRefuses, "", msg!("phira-repeated-key"));
        }
    }

    #[inline(always)]
    pub fn check_unsupported_keys(&mut self, issues: KeyIssues) {
        if issues.has_unsupported_key() {
            self.report_unsupported_keys(issues);
        }
    }

    #[cold]
    fn report_unsupported_keys(&mut self, issues: KeyIssues) {
        for key in issues.unsupported_keys() {
            self.report_once(Rule::Unsupported, key, msg!("unsupported-key", key = key));
        }
    }

    #[inline(always)]
    pub fn check_presence(&mut self, field: &'static str, form: Form, presence: Presence) {
        if presence == Presence::Required && !form.is_given() {
            self.report_refusal(field, "phira-needs-field");
        } else if presence == Presence::NotNull && form == Form::Null {
            self.report_refusal(field, "phira-null-field");
        }
    }

    #[inline(always)]
    pub fn check_decimal(&mut self, field: &'static str, number: Number, presence: Presence) {
        match number.form {
            Form::Plain | Form::Decimal => {}
            Form::Absent | Form::Null => self.check_presence(field, number.form, presence),
            Form::Boolean | Form::Other => self.report_refusal(field, "phira-needs-number"),
        }
        if number.was_clamped() {
            let message = msg!("bad-magnitude", field = field, value = number.or(0.0));
            self.report(Rule::BadValue, field, message);
        }
    }

    #[inline(always)]
    pub fn check_integer<const IS_LENIENT: bool>(
        &mut self,
        field: &'static str,
        number: Number<IS_LENIENT>,
        range: IntegerRange,
        presence: Presence,
    ) {
        if number.form == Form::Plain {
            let value = number.or(0.0);
            if value < range.min || value > range.max {
                self.report_out_of_range(field, value, range);
            }
        } else if number.form.is_given() {
            self.report_refusal(field, "phira-needs-integer");
        } else {
            self.check_presence(field, number.form, presence);
        }
    }

    #[cold]
    fn report_out_of_range(&mut self, field: &'static str, value: f64, range: IntegerRange) {
        let message = msg!(
            "phira-out-of-range",
            field = field,
            value = value,
            least = range.min,
            greatest = range.max
        );
        self.report(Rule::PhiraRefuses, field, message);
    }

    #[inline(always)]
    pub fn check_beat(&mut self, field: &'static str, beat: Beat) {
        match beat.form {
            Form::Plain => {}
            Form::Absent | Form::Null => self.report_refusal(field, "phira-needs-field"),
            _ => self.report_refusal(field, "phira-needs-beat"),
        }
        if beat.has_zero_denominator {
            let message = msg!("bad-denominator", beat = beat.value);
            self.report(Rule::BadValue, field, message);
            self.report_once(Rule::PhiraRefuses, field, msg!("phira-zero-denominator"));
        }
    }
}
