//! Checks that the fields of a JSON object have the types in which Phira keeps them.
//!
//! The checks run on every field of every event, so they are inlined, and whatever builds a finding
//! is marked cold.

use std::ops::RangeInclusive;

use crate::format::json::{Beat, Form, List, Number, Numbers, Object, Text, UnusedNumber};
use crate::format::place::at_field;
use crate::report::{Argument, Cause, Finding, FindingCollector, Rule};
use crate::{Message, msg};

/// Whether Phira lets a field be left out or be null.
#[derive(Clone, Copy, PartialEq)]
pub enum Presence {
    Required,
    /// It may be left out, but it may not be null.
    NotNull,
    Optional,
}

pub const BYTE: RangeInclusive<f64> = 0.0..=u8::MAX as f64;
pub const UINT16: RangeInclusive<f64> = 0.0..=u16::MAX as f64;
pub const INT32: RangeInclusive<f64> = i32::MIN as f64..=i32::MAX as f64;

/// Checks one object. A `field` is one of its keys, or is empty for the object as a whole.
pub struct Fields<'a> {
    findings: &'a mut FindingCollector,
    /// The kind of object. An editor writes all of a kind alike, so their faults are counted
    /// together.
    owner: &'static str,
    /// Gives a finding the object's place.
    locate: &'a dyn Fn(Finding) -> Finding,
}

impl<'a> Fields<'a> {
    #[inline]
    pub fn new(
        findings: &'a mut FindingCollector,
        owner: &'static str,
        locate: &'a dyn Fn(Finding) -> Finding,
    ) -> Self {
        Self {
            findings,
            owner,
            locate,
        }
    }

    fn cause(&self, field: &'static str, problem: &'static str) -> Cause {
        Cause {
            field,
            owner: self.owner,
            problem,
        }
    }

    /// Lists each object that has this fault.
    #[cold]
    pub fn refuse(&mut self, field: &'static str, message: Message) {
        self.findings.add(self.cause(field, message.id()), || {
            let finding = Finding::new(Rule::PhiraRefuses, message);
            at_field((self.locate)(finding), field)
        });
    }

    /// Lists only the first object that has this fault. `problem` is the id of a message that takes
    /// the field's name.
    #[cold]
    pub fn refuse_once(&mut self, field: &'static str, problem: &'static str) {
        self.findings.add_once(self.cause(field, problem), || {
            let message = Message::new(problem, vec![("field", field.into())]);
            let finding = Finding::new(Rule::PhiraRefuses, message);
            at_field((self.locate)(finding), field)
        });
    }

    /// Phira refuses a repeated key only if it reads that key.
    #[inline(always)]
    pub fn check_repeats<T: Object>(&mut self, object: &T, is_read: fn(&str) -> bool) {
        let issues = object.key_issues();
        if !issues.has_repeated_key() {
            return;
        }
        for key in issues.repeated_keys(T::KEYS) {
            if is_read(key) {
                self.refuse_once(key, "phira-repeated-key");
            }
        }
    }

    #[inline(always)]
    pub fn check_presence(&mut self, field: &'static str, form: Form, presence: Presence) {
        match (form, presence) {
            (Form::Absent | Form::Null, Presence::Required) => {
                self.refuse_once(field, "phira-needs-field");
            }
            (Form::Null, Presence::NotNull) => self.refuse_once(field, "phira-null-field"),
            _ => {}
        }
    }

    /// Checks a value that must be written in the form `wanted`. `problem` says so.
    #[inline(always)]
    fn check_form(
        &mut self,
        field: &'static str,
        form: Form,
        wanted: Form,
        presence: Presence,
        problem: &'static str,
    ) {
        if matches!(form, Form::Absent | Form::Null) {
            self.check_presence(field, form, presence);
        } else if form != wanted {
            self.refuse_once(field, problem);
        }
    }

    #[inline(always)]
    fn check_number(&mut self, field: &'static str, form: Form, presence: Presence) {
        if form != Form::Plain {
            self.check_form(field, form, Form::Decimal, presence, "phira-needs-number");
        }
    }

    #[inline(always)]
    pub fn check_f64(&mut self, field: &'static str, number: Number, presence: Presence) {
        self.check_number(field, number.form, presence);
    }

    #[inline(always)]
    pub fn check_f32<const IS_LENIENT: bool>(
        &mut self,
        field: &'static str,
        number: Number<IS_LENIENT>,
        presence: Presence,
    ) {
        self.check_number(field, number.form, presence);
        if number.is_past_f32() {
            self.refuse_once(field, "phira-number-too-large");
        }
    }

    #[inline(always)]
    pub fn check_unused(&mut self, field: &'static str, number: UnusedNumber, presence: Presence) {
        self.check_number(field, number.form, presence);
        if number.is_past_f32 {
            self.refuse_once(field, "phira-number-too-large");
        }
    }

    #[inline(always)]
    pub fn check_integer<const IS_LENIENT: bool>(
        &mut self,
        field: &'static str,
        number: Number<IS_LENIENT>,
        range: RangeInclusive<f64>,
        presence: Presence,
    ) {
        let form = number.form;
        self.check_form(field, form, Form::Plain, presence, "phira-needs-integer");
        if form == Form::Plain && !range.contains(&number.or(0.0)) {
            self.refuse_out_of_range(field, number.or(0.0), range);
        }
    }

    #[cold]
    fn refuse_out_of_range(&mut self, field: &'static str, value: f64, range: RangeInclusive<f64>) {
        let message = msg!(
            "phira-out-of-range",
            field = field,
            value = value,
            least = *range.start(),
            greatest = *range.end()
        );
        self.refuse(field, message);
    }

    /// RPE and the game both number the kinds of note from 1 to 4.
    #[inline(always)]
    pub fn check_note_type(&mut self, kind: Number) {
        self.check_integer("type", kind, 1.0..=4.0, Presence::Required);
    }

    pub fn check_boolean(&mut self, field: &'static str, flag: Number, presence: Presence) {
        let problem = "phira-needs-boolean";
        self.check_form(field, flag.form, Form::Boolean, presence, problem);
    }

    pub fn check_text(&mut self, field: &'static str, text: &Text, presence: Presence) {
        self.check_form(field, text.form, Form::Plain, presence, "phira-needs-text");
    }

    /// We trim a file's name, and take an empty one for none. Phira looks for it as it is written.
    pub fn check_file_name(&mut self, field: &'static str, name: &Text, presence: Presence) {
        self.check_text(field, name, presence);
        if name.form == Form::Plain && name.name() != Some(&*name.value) {
            self.refuse_once(field, "phira-padded-name");
        }
    }

    /// Checks a text that must be exactly one of `words`.
    pub fn check_word(
        &mut self,
        field: &'static str,
        text: &Text,
        words: &[&str],
        presence: Presence,
    ) {
        self.check_presence(field, text.form, presence);
        let is_written = !matches!(text.form, Form::Absent | Form::Null);
        if is_written && !words.contains(&&*text.value) {
            self.refuse(field, unknown_word(field, &text.value, words));
        }
    }

    #[inline(always)]
    pub fn check_beat(&mut self, field: &'static str, beat: Beat, presence: Presence) {
        self.check_form(field, beat.form, Form::Plain, presence, "phira-needs-beat");
    }

    #[inline(always)]
    pub fn check_color(&mut self, field: &'static str, color: &Numbers, presence: Presence) {
        if matches!(color.form, Form::Absent | Form::Null) {
            self.check_presence(field, color.form, presence);
            return;
        }
        let is_byte = |channel: &f32| BYTE.contains(&f64::from(*channel));
        if color.form != Form::Plain || color.count != 3 || !color.values.iter().all(is_byte) {
            self.refuse_once(field, "phira-needs-color");
        }
    }

    /// Checks a list, but not the objects in it.
    pub fn check_list<T>(&mut self, field: &'static str, list: &List<T>, presence: Presence) {
        self.check_presence(field, list.form, presence);
        if list.items.len() < list.length {
            self.refuse_once(field, "phira-needs-objects");
        }
    }

    /// Checks an object that may be left out or be null, but not its fields.
    pub fn check_object(&mut self, field: &'static str, object: &impl Object) {
        if object.form() == Form::Empty {
            self.refuse_once(field, "phira-needs-object");
        }
    }
}

/// For [`Fields::check_repeats`], where Phira reads all the keys that we do.
pub fn every_key(_key: &str) -> bool {
    true
}

pub fn unknown_word(field: &str, word: &str, words: &[&str]) -> Message {
    let words = Argument::list(words.iter().copied());
    msg!(
        "phira-unknown-word",
        field = field,
        word = word,
        words = words
    )
}
