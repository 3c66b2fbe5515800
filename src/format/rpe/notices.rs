//! Records what the reader notices in one line, with its place in the file.

use crate::chart::TrackKind;
use crate::finding::{Finding, Rule, Tally};
use crate::format::json::{Beat, Form, Number, Oddities, UNSUPPORTED_KEYS};
use crate::format::place::{rpe_list_path, track_key};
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

pub struct Notices {
    pub tally: Tally,
    pub line: Option<usize>,
    pub record: Record,
    /// The record's start and end, in chart seconds.
    pub span: Option<(f64, f64)>,
}

impl Notices {
    pub fn new(line: Option<usize>, line_count: usize) -> Self {
        Self {
            tally: Tally::sharing(line_count),
            line,
            record: Record::Root,
            span: None,
        }
    }

    #[inline(always)]
    pub fn enter(&mut self, record: Record, span: Option<(f64, f64)>, oddities: Oddities) {
        (self.record, self.span) = (record, span);
        if let Some(key) = oddities.unsupported {
            let key = UNSUPPORTED_KEYS[usize::from(key)];
            self.report_once(Rule::Unsupported, key, msg!("unsupported-key", key = key));
        }
        if oddities.has_repeated_key {
            self.report_once(Rule::PhiraRefuses, "", msg!("phira-repeated-key"));
        }
    }

    fn finding(&self, rule: Rule, field: &str, message: Message) -> Finding {
        let line = self.line.unwrap_or(0);
        let mut finding = Finding {
            line: self.line,
            span: self.span,
            ..Finding::new(rule, message)
        };
        if let Record::Track { kind, layer } | Record::Event { kind, layer, .. } = self.record {
            finding.layer = kind.is_layered().then_some(layer);
        }
        let record = match self.record {
            Record::Root => String::new(),
            Record::Meta => "META".to_owned(),
            Record::Tempo { index } => format!("BPMList[{index}]"),
            Record::Line => format!("judgeLineList[{line}]"),
            Record::Track { kind, layer } => rpe_list_path(line, kind, layer),
            Record::Event { kind, layer, index } => {
                format!("{}[{index}]", rpe_list_path(line, kind, layer))
            }
            Record::Note { index } => {
                finding.note = Some(index);
                format!("judgeLineList[{line}].notes[{index}]")
            }
            Record::ControlKey { list, index } => format!("judgeLineList[{line}].{list}[{index}]"),
        };
        let path = format!("{record}.{field}");
        Finding {
            path: Some(path.trim_matches('.').to_owned()).filter(|path| !path.is_empty()),
            ..finding
        }
    }

    #[cold]
    pub fn report(&mut self, rule: Rule, field: &str, message: Message) {
        let finding = self.finding(rule, field, message);
        self.tally.add(finding.message.id(), || finding);
    }

    /// For what an editor does to every record alike.
    #[cold]
    pub fn report_once(&mut self, rule: Rule, field: &str, message: Message) {
        let finding = self.finding(rule, field, message);
        self.tally.add_once(finding.message.id(), || finding);
    }

    #[cold]
    pub fn warn_of_difference(&mut self, field: &str, message: Message) {
        let finding = self
            .finding(Rule::PhiraDiffers, field, message)
            .as_warning();
        self.tally.add(finding.message.id(), || finding);
    }

    /// Once for each field, since a file can have a million such records.
    #[cold]
    fn refuse(&mut self, field: &'static str, message: impl FnOnce() -> Message) {
        if !self.tally.count_if_listed(field) {
            let finding = self.finding(Rule::PhiraRefuses, field, message());
            self.tally.add_once(field, || finding);
        }
    }

    /// Checks that a field is there as Phira demands, and says whether it has a value.
    #[inline(always)]
    pub fn presence(&mut self, field: &'static str, form: Form, demand: Demand) -> bool {
        match (form, demand) {
            (Form::Absent | Form::Null, Demand::Required) => {
                self.refuse(field, || msg!("phira-needs-field", field = field))
            }
            (Form::Null, Demand::NotNull) => {
                self.refuse(field, || msg!("phira-null-field", field = field))
            }
            _ => {}
        }
        form.is_given()
    }

    #[inline(always)]
    pub fn decimal(&mut self, field: &'static str, number: Number, demand: Demand) {
        if !matches!(number.form, Form::Plain | Form::Decimal)
            && self.presence(field, number.form, demand)
        {
            self.refuse(field, || msg!("phira-needs-number", field = field));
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
                self.refuse(field, || msg!("phira-needs-integer", field = field));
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
            self.refuse(field, || msg!("phira-needs-beat", field = field));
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
