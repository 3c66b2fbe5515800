//! Numbers that we have no use for, but that Phira reads.

use serde::de::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::field::{Field, Form};
use crate::format::text::is_past_f32;

/// How a value that should be a number is written. Whatever it is, it is never an error.
#[derive(Clone, Copy, Debug, Default)]
pub struct UnusedNumber {
    /// Every number counts as `Decimal`.
    pub form: Form,
    pub is_past_f32: bool,
}

impl<'de> Field<'de> for UnusedNumber {
    #[inline]
    fn fill<D: Deserializer<'de>>(&mut self, deserializer: D) -> Result<(), D::Error> {
        let json = <&RawValue>::deserialize(deserializer)?.get();
        self.form = match json.as_bytes().first() {
            Some(b'-' | b'0'..=b'9') => Form::Decimal,
            Some(b'n') => Form::Null,
            _ => Form::Other,
        };
        self.is_past_f32 = is_past_f32(json);
        Ok(())
    }
}
