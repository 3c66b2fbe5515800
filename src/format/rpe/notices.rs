//! Records what the reader notices in one line, with its place in the file.

use crate::chart::TrackKind;
use crate::format::json::{Beat, Form, Number, Oddities};
use crate::format::place::{rpe_list_path, track_key};
use crate::report::{Cause, Finding, FindingCollector, Rule};
use crate::time::Span;
use crate::{Message, msg};

/// The object being read.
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

/// What Phira's parser insists on for a field.
#[derive(Clone, Copy, PartialEq)]
pub enum Demand {
    Required,
    /// It may be left out, but not be null.
    NotNull,
    Optional,
}

/// Where the reader stands in the file.
struct Place {
    line: Option<usize>,
    record: Record,
    /// The record's start and end, in chart seconds.
    span: Option<(f64, f64)>,
}

impl Place {
    fn cause(&self, field: &'static str, problem: &'static str) -> Cause {
        let owner = match self.record {
            Record::Root => "",
            Record::Meta => "META",
            Record::Tempo { .. } => "BPMList",
            Record::Line => "judgeLineList",
            Record::Layer { .. } => "eventLayers",
            Record::Extended => "extended",
            Record::Track { kind, .. } => track_key(kind),
            // An editor writes all events alike, whichever list they are in.
            Record::Event { .. } => "events",
            Record::Note { .. } => "notes",
            Record::ControlKey { list, .. } => list,
        };
        Cause {
            field,
            owner,
            problem,
        }
    }

    #[cold]
    fn finding(&self, rule: Rule, field: &str, message: Message) -> Finding {
        let mut finding = Finding::new(rule, message);
        finding.line = self.line;
        finding.span = self.span.map(|(from, to)| Span::new(from, to));
        match self.record {
            Record::Track { kind, layer } | Record::Event { kind, layer, .. } => {
                finding.layer = kind.is_layered().then_some(layer);
            }
            Record::Layer { index } => finding.layer = Some(index),
            Record::Note { index } => finding.note = Some(index),
            _ => {}
        }
        let path = format!("{}.{field}", self.record_path());
        let path = path.trim_matches('.');
        if !path.is_empty() {
            finding.path = Some(path.to_owned());
        }
        finding
    }

    fn record_path(&self) -> String {
        let line = self.line.unwrap_or(0);
        match self.record {
            Record::Root => String::new(),
            Record::Meta => "META".to_owned(),
            Record::Tempo { index } => format!("BPMList[{index}]"),
            Record::Line => format!("judgeLineList[{line}]"),
            Record::Layer { index } => format!("judgeLineList[{line}].eventLayers[{index}]"),
            Record::Extended => format!("judgeLineList[{line}].extended"),
            Record::Track { kind, layer } => rpe_list_path(line, kind, layer),
            Record::Event { kind, layer, index } => {
                format!("{}[{index}]", rpe_list_path(line, kind, layer))
            }
            Record::Note { index } => format!("judgeLineList[{line}].notes[{index}]"),
            Record::ControlKey { list, index } => format!("judgeLineList[{line}].{list}[{index}]"),
        }
    }
}

pub struct Notices {
    pub collector: FindingCollector,
    place: Place,
}

impl Notices {
    pub fn new(line: Option<usize>, line_count: usize) -> Self {
        Self {
            collector: FindingCollector::sharing(line_count),
            place: Place {
                line,
                record: Record::Root,
                span: None,
            },
        }
    }

    #[inline(always)]
    pub fn enter(&mut self, record: Record, span: Option<(f64, f64)>, oddities: Oddities) {
        self.place.record = record;
        self.place.span = span;
        if oddities.has_unsupported_key() {
            self.report_unsupported(oddities);
        }
        if oddities.has_repeated_key {
            self.report_once(Rule::PhiraRefuses, "", msg!("phira-repeated-key"));
        }
    }

    #[cold]
    pub fn report_unsupported(&mut self, oddities: Oddities) {
        for key in oddities.unsupported_keys() {
            self.report_once(Rule::Unsupported, key, msg!("unsupported-key", key = key));
        }
    }

    #[cold]
    pub fn report(&mut self, rule: Rule, field: &'static str, message: Message) {
        let cause = self.place.cause(field, message.id());
        self.collector
            .add(cause, || self.place.finding(rule, field, message));
    }

    /// For what an editor does to every record alike.
    #[cold]
    pub fn report_once(&mut self, rule: Rule, field: &'static str, message: Message) {
        let cause = self.place.cause(field, message.id());
        self.collector
            .add_once(cause, || self.place.finding(rule, field, message));
    }

    #[cold]
    pub fn warn_of_difference(&mut self, field: &'static str, message: Message) {
        let cause = self.place.cause(field, message.id());
        self.collector.add(cause, || {
            self.place
                .finding(Rule::PhiraDiffers, field, message)
                .as_warning()
        });
    }

    /// `problem` is the id of a message that takes the field's name. The message is built only for
    /// the first record, since a file can have a million with the same fault.
    #[cold]
    fn refuse(&mut self, field: &'static str, problem: &'static str) {
        self.collector
            .add_once(self.place.cause(field, problem), || {
                let message = Message::new(problem, vec![("field", field.into())]);
                self.place.finding(Rule::PhiraRefuses, field, message)
            });
    }

    /// Checks that a field is there as Phira demands, and says whether it has a value.
    #[inline(always)]
    pub fn presence(&mut self, field: &'static str, form: Form, demand: Demand) -> bool {
        match (form, demand) {
            (Form::Absent | Form::Null, Demand::Required) => {
                self.refuse(field, "phira-needs-field")
            }
            (Form::Null, Demand::NotNull) => self.refuse(field, "phira-null-field"),
            _ => {}
        }
        form.is_given()
    }

    #[inline(always)]
    pub fn decimal(&mut self, field: &'static str, number: Number, demand: Demand) {
        if !matches!(number.form, Form::Plain | Form::Decimal)
            && self.presence(field, number.form, demand)
        {
            self.refuse(field, "phira-needs-number");
        }
        if number.was_clamped() {
            self.report(
                Rule::BadValue,
                field,
                msg!("bad-magnitude", field = field, value = number.or(0.0)),
            );
        }
    }

    #[inline(always)]
    pub fn integer<const ANY_TEXT: bool>(
        &mut self,
        field: &'static str,
        number: Number<ANY_TEXT>,
        (least, greatest): (f64, f64),
        demand: Demand,
    ) {
        let value = number.or(0.0);
        if number.form != Form::Plain {
            if self.presence(field, number.form, demand) {
                self.refuse(field, "phira-needs-integer");
            }
        } else if value < least || value > greatest {
            let message = msg!(
                "phira-out-of-range",
                field = field,
                value = value,
                least = least,
                greatest = greatest
            );
            self.report(Rule::PhiraRefuses, field, message);
        }
    }

    #[inline(always)]
    pub fn beat(&mut self, field: &'static str, beat: Beat) {
        if beat.form != Form::Plain && self.presence(field, beat.form, Demand::Required) {
            self.refuse(field, "phira-needs-beat");
        }
        if beat.has_zero_denominator {
            self.report(
                Rule::BadValue,
                field,
                msg!("bad-denominator", beat = beat.value),
            );
            self.report_once(Rule::PhiraRefuses, field, msg!("phira-zero-denominator"));
        }
    }

    /// Phira mishandles a list that is `[]` in one layer when another layer has it too. `lists` has each layer
    /// that has the list, and whether it is empty there.
    pub fn empty_layers(&mut self, kind: TrackKind, mut lists: impl Iterator<Item = (u32, bool)>) {
        let Some((first, first_is_empty)) = lists.next() else {
            return;
        };
        let Some((later, _)) = lists.find(|&(_, is_empty)| is_empty != first_is_empty) else {
            return;
        };
        let (key, layer) = (track_key(kind), if first_is_empty { first } else { later });
        self.enter(Record::Track { kind, layer }, None, Oddities::default());
        match first_is_empty {
            true => self.report(
                Rule::PhiraDiffers,
                "",
                msg!("phira-empty-first-layer", key = key),
            ),
            false => self.report(
                Rule::PhiraRefuses,
                "",
                msg!("phira-empty-later-layer", key = key),
            ),
        }
    }
}

pub const BYTE: (f64, f64) = (0.0, 255.0);
pub const INT32: (f64, f64) = (i32::MIN as f64, i32::MAX as f64);
