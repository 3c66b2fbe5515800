//! Numbers, beats and strings.

use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserialize, Deserializer, SeqAccess, Unexpected, Visitor};

use super::{Form, Reader, deserialize_by_visiting, visit_nothing};
use crate::{limits, tr};

/// A number. With `ANY_TEXT`, a string that is no number is NaN instead of an error.
#[derive(Clone, Copy, Debug, Default)]
pub struct Number<const ANY_TEXT: bool = false> {
    value: f64,
    pub form: Form,
}

impl<const ANY_TEXT: bool> Number<ANY_TEXT> {
    const NULL: Self = Self { value: 0.0, form: Form::Null };

    #[inline]
    pub fn or(self, default: f64) -> f64 {
        if self.form.is_given() { self.value.clamp(-limits::MAGNITUDE, limits::MAGNITUDE) } else { default }
    }

    pub fn given(self) -> Option<f64> {
        self.form.is_given().then(|| self.or(0.0))
    }

    pub fn was_clamped(self) -> bool {
        self.value.abs() > limits::MAGNITUDE
    }
}

deserialize_by_visiting!([const ANY_TEXT: bool] Number<ANY_TEXT>);

impl<'de, const ANY_TEXT: bool> Visitor<'de> for Reader<Number<ANY_TEXT>> {
    type Value = Number<ANY_TEXT>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&tr!("expected-number"))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Self::Value, E> {
        Ok(Number { value: value as f64, form: Form::Plain })
    }

    fn visit_i64<E>(self, value: i64) -> Result<Self::Value, E> {
        Ok(Number { value: value as f64, form: Form::Plain })
    }

    fn visit_f64<E>(self, value: f64) -> Result<Self::Value, E> {
        Ok(Number { value, form: Form::Decimal })
    }

    fn visit_bool<E>(self, value: bool) -> Result<Self::Value, E> {
        Ok(Number { value: value.into(), form: Form::Boolean })
    }

    #[cold]
    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        let value = match text.trim() {
            "" => return Ok(Number::NULL),
            "true" => 1.0,
            "false" => 0.0,
            digits => digits.parse().unwrap_or(f64::NAN),
        };
        if value.is_finite() || ANY_TEXT {
            Ok(Number { value, form: Form::Odd })
        } else {
            Err(E::invalid_value(Unexpected::Str(text), &self))
        }
    }

    visit_nothing!(Number::NULL, or an empty list);
}

/// A short list of numbers, such as a colour. A bare number counts as a list of one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Numbers<T = f32> {
    pub values: [T; 4],
    /// Stops counting at 255.
    pub count: u8,
    /// Plain if it is a list of integers, and Decimal if it has other numbers.
    pub form: Form,
}

pub trait Precision: Copy + Default {
    fn narrow(value: f64) -> Self;
}

impl Precision for f32 {
    fn narrow(value: f64) -> Self {
        value as f32
    }
}

impl Precision for f64 {
    fn narrow(value: f64) -> Self {
        value
    }
}

impl<T: Precision> Numbers<T> {
    pub fn or<const N: usize>(&self, default: [T; N]) -> [T; N] {
        std::array::from_fn(|i| if i < self.count.into() { self.values[i] } else { default[i] })
    }

    fn single(value: f64) -> Self {
        let mut values = [T::default(); 4];
        values[0] = T::narrow(value.clamp(-limits::MAGNITUDE, limits::MAGNITUDE));
        Self { values, count: 1, form: Form::Odd }
    }
}

deserialize_by_visiting!([T: Precision] Numbers<T>);

impl<'de, T: Precision> Visitor<'de> for Reader<Numbers<T>> {
    type Value = Numbers<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&tr!("expected-numbers"))
    }

    #[inline]
    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Self::Value, A::Error> {
        let mut numbers = Numbers { form: Form::Plain, ..Numbers::default() };
        while let Some(number) = list.next_element::<Number>()? {
            if let Some(slot) = numbers.values.get_mut(usize::from(numbers.count)) {
                *slot = T::narrow(number.or(0.0));
            }
            numbers.count = numbers.count.saturating_add(1);
            if number.form != Form::Plain && numbers.form != Form::Odd {
                numbers.form = if number.form == Form::Decimal { Form::Decimal } else { Form::Odd };
            }
        }
        Ok(numbers)
    }

    fn visit_u64<E>(self, value: u64) -> Result<Self::Value, E> {
        Ok(Numbers::single(value as f64))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Self::Value, E> {
        Ok(Numbers::single(value as f64))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Self::Value, E> {
        Ok(Numbers::single(value))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Self::Value, E> {
        let number: Number = Reader::<Number>(PhantomData).visit_str(text)?;
        Ok(number.given().map_or(Numbers { form: Form::Null, ..Numbers::default() }, Numbers::single))
    }

    visit_nothing!(Numbers { form: Form::Null, ..Numbers::default() });
}

/// `[a, b, c]`, which is a + b/c.
#[derive(Clone, Copy, Debug, Default)]
pub struct Beat {
    pub value: f64,
    /// Plain only for three integers, of which the last two are not negative.
    pub form: Form,
    pub has_zero_denominator: bool,
}

impl<'de> Deserialize<'de> for Beat {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Numbers { values: [whole, part, parts, _], count, form } = Numbers::<f64>::deserialize(deserializer)?;
        let form = match count {
            0 => Form::Null,
            3 if part >= 0.0 && parts >= 0.0 => form,
            _ => Form::Odd,
        };
        let value = if parts == 0.0 { whole } else { whole + part / parts };
        Ok(Self {
            value: value.clamp(-limits::MAGNITUDE, limits::MAGNITUDE),
            form,
            has_zero_denominator: count > 1 && parts == 0.0,
        })
    }
}

/// A string. A number in its place is taken as its digits.
#[derive(Clone, Debug, Default)]
pub struct Text {
    pub value: Box<str>,
    pub form: Form,
}

impl Text {
    /// Without the NULs and blanks that pad some names, unless nothing is left.
    pub fn name(&self) -> Option<&str> {
        Some(self.value.trim_matches(|c: char| c == '\0' || c.is_whitespace())).filter(|name| !name.is_empty())
    }

    fn spelling(value: impl fmt::Display) -> Self {
        Self { value: value.to_string().into(), form: Form::Odd }
    }
}

deserialize_by_visiting!([] Text);

impl<'de> Visitor<'de> for Reader<Text> {
    type Value = Text;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&tr!("expected-text"))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Text, E> {
        limits::within(text.chars().count(), limits::TEXT_CHARS, "limit-text").map_err(E::custom)?;
        Ok(Text { value: text.into(), form: Form::Plain })
    }

    fn visit_u64<E>(self, value: u64) -> Result<Text, E> {
        Ok(Text::spelling(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Text, E> {
        Ok(Text::spelling(value))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Text, E> {
        Ok(Text::spelling(value))
    }

    fn visit_bool<E>(self, value: bool) -> Result<Text, E> {
        Ok(Text::spelling(value))
    }

    visit_nothing!(Text { value: Box::default(), form: Form::Null }, or an empty list);
}
