//! Strings.

use std::fmt;

use serde::de::{self, Visitor};

use super::field::{Form, InPlace, impl_field, visit_empty_list, visit_null};
use crate::format::text::without_padding;
use crate::report::limits;
use crate::tr;

/// A string. A number or a boolean in its place is taken as it would be printed.
#[derive(Clone, Debug, Default)]
pub struct Text {
    pub value: Box<str>,
    pub form: Form,
}

impl Text {
    /// The text without the NULs and blanks that pad some names, or `None` if nothing is left.
    pub fn name(&self) -> Option<&str> {
        without_padding(&self.value)
    }

    fn from_other_type(value: impl fmt::Display) -> Self {
        Self {
            value: value.to_string().into(),
            form: Form::Other,
        }
    }
}

impl_field!([] Text);

impl<'de> Visitor<'de> for InPlace<'_, Text> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&tr!("expected-text"))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        let length = text.chars().count();
        limits::within(length, limits::TEXT_CHARS, "limit-text").map_err(E::custom)?;
        self.put(Text {
            value: text.into(),
            form: Form::Plain,
        })
    }

    fn visit_u64<E>(self, value: u64) -> Result<(), E> {
        self.put(Text::from_other_type(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<(), E> {
        self.put(Text::from_other_type(value))
    }

    fn visit_f64<E>(self, value: f64) -> Result<(), E> {
        self.put(Text::from_other_type(value))
    }

    fn visit_bool<E>(self, value: bool) -> Result<(), E> {
        self.put(Text::from_other_type(value))
    }

    visit_null!(Text {
        value: Box::default(),
        form: Form::Null
    });
    visit_empty_list!();
}
