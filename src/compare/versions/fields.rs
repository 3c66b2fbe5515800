//! Lists the fields of a note or a line that have another value.

use crate::chart::Rgb;
use crate::report::Argument;
use crate::{Message, msg};

/// Each entry reads like `size 1 → 2`.
#[derive(Default)]
pub struct ChangedFields {
    pub entries: Vec<Message>,
}

impl ChangedFields {
    pub fn add(
        &mut self,
        field: impl Into<Argument>,
        old: impl Into<Argument>,
        new: impl Into<Argument>,
    ) {
        let entry = msg!(
            "change-field",
            field = field.into(),
            old = old.into(),
            new = new.into()
        );
        self.entries.push(entry);
    }

    /// Adds the field if its two values differ. `spell` puts a value into words.
    pub fn compare<T: PartialEq, A: Into<Argument>>(
        &mut self,
        field: &'static str,
        [old, new]: [T; 2],
        spell: impl Fn(T) -> A,
    ) {
        if old != new {
            self.add(field, spell(old), spell(new));
        }
    }

    pub fn into_list(self) -> Argument {
        Argument::list(self.entries)
    }
}

pub fn yes_or_no(flag: bool) -> Message {
    if flag { msg!("yes") } else { msg!("no") }
}

pub fn or_none(value: Option<impl Into<Argument>>) -> Argument {
    match value {
        Some(value) => value.into(),
        None => msg!("change-none").into(),
    }
}

pub fn hex_color([red, green, blue]: Rgb) -> String {
    format!("#{red:02X}{green:02X}{blue:02X}")
}

/// The number that [`rounded`](super::content::rounded) stands for.
pub fn from_thousandths(thousandths: i64) -> f64 {
    thousandths as f64 / 1e3
}
