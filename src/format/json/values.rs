//! Numbers, beats and strings.

use std::fmt;

use serde::de::{self, SeqAccess, Unexpected, Visitor};

use super::{Form, Reader, read_by_visiting, visit_nothing};
use crate::report::limits;
use crate::tr;

#[inline]
fn clamped(value: f64) -> f64 {
    value.clamp(-limits::MAGNITUDE, limits::MAGNITUDE)
}

/// A number. With `ANY_TEXT`, a string that is no number is NaN instead of an error.
#[derive(Clone, Copy, Debug, Default)]
pub struct Number<const ANY_TEXT: bool = false> {
    value: f64,
    pub form: Form,
}

impl<const ANY_TEXT: bool> Number<ANY_TEXT> {
    const NULL: Self = Self {
        value: 0.0,
        form: Form::Null,
    };

    fn new(value: f64, form: Form) -> Self {
        Self { value, form }
    }

    #[inline]
    pub fn or(self, default: f64) -> f64 {
        if self.form.is_given() {
            clamped(self.value)
        } else {
            default
        }
    }

    pub fn given(self) -> Option<f64> {
        self.form.is_given().then(|| self.or(0.0))
    }

    pub fn was_clamped(self) -> bool {
        self.value.abs() > limits::MAGNITUDE
    }

    #[cold]
    fn from_text<E: de::Error>(text: &str, expected: &dyn de::Expected) -> Result<Self, E> {
        let value = match text.trim() {
            "" => return Ok(Self::NULL),
            "true" => 1.0,
            "false" => 0.0,
            digits => digits.parse().unwrap_or(f64::NAN),
        };
        if value.is_finite() || ANY_TEXT {
            Ok(Self {
                value,
                form: Form::Odd,
            })
        } else {
            Err(E::invalid_value(Unexpected::Str(text), expected))
        }
    }
}

/// Implements the visits of a bare number, however it is spelled, through `From<Number>`.
macro_rules! visit_number {
    ($number:ty) => {
        fn visit_u64<E>(self, value: u64) -> Result<(), E> {
            self.put(<$number>::new(value as f64, Form::Plain).into())
        }

        fn visit_i64<E>(self, value: i64) -> Result<(), E> {
            self.put(<$number>::new(value as f64, Form::Plain).into())
        }

        fn visit_f64<E>(self, value: f64) -> Result<(), E> {
            self.put(<$number>::new(value, Form::Decimal).into())
        }

        fn visit_bool<E>(self, value: bool) -> Result<(), E> {
            self.put(<$number>::new(value.into(), Form::Boolean).into())
        }

        fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
            let number = <$number>::from_text(text, &self)?;
            self.put(number.into())
        }
    };
}

read_by_visiting!([const ANY_TEXT: bool] Number<ANY_TEXT>);

impl<'de, const ANY_TEXT: bool> Visitor<'de> for Reader<'_, Number<ANY_TEXT>> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&tr!("expected-number"))
    }

    visit_number!(Number<ANY_TEXT>);
    visit_nothing!(Number::NULL, or an empty list);
}

/// Reads a list of numbers and passes on each with its place. Returns their count, which stops at 255, and their
/// form: Plain if all are integers, and Decimal if all are bare numbers.
#[inline]
fn read_numbers<'de, A: SeqAccess<'de>>(
    mut list: A,
    mut take: impl FnMut(usize, f64),
) -> Result<(u8, Form), A::Error> {
    let (mut number, mut count, mut form) = (Number::<false>::NULL, 0_u8, Form::Plain);
    while list.next_element_seed(Reader(&mut number))?.is_some() {
        take(count.into(), number.value);
        count = count.saturating_add(1);
        if number.form != Form::Plain {
            form = if number.form == Form::Decimal && form != Form::Odd {
                Form::Decimal
            } else {
                Form::Odd
            };
        }
    }
    Ok((count, form))
}

/// A short list of numbers, such as a colour. A bare number counts as a list of one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Numbers {
    pub values: [f32; 4],
    pub count: u8,
    pub form: Form,
}

impl Numbers {
    pub fn or<const N: usize>(&self, default: [f32; N]) -> [f32; N] {
        std::array::from_fn(|i| {
            if i < self.count.into() {
                self.values[i]
            } else {
                default[i]
            }
        })
    }
}

impl From<Number> for Numbers {
    fn from(number: Number) -> Self {
        let (count, form) = if number.form.is_given() {
            (1, Form::Odd)
        } else {
            (0, Form::Null)
        };
        Self {
            values: [number.or(0.0) as f32, 0.0, 0.0, 0.0],
            count,
            form,
        }
    }
}

read_by_visiting!([] Numbers);

impl<'de> Visitor<'de> for Reader<'_, Numbers> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&tr!("expected-numbers"))
    }

    #[inline]
    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<(), A::Error> {
        let Numbers {
            values,
            count,
            form,
        } = self.0;
        *values = [0.0; 4];
        (*count, *form) = read_numbers(list, |place, value| {
            values
                .get_mut(place)
                .into_iter()
                .for_each(|slot| *slot = clamped(value) as f32)
        })?;
        Ok(())
    }

    visit_number!(Number);
    visit_nothing!(Number::NULL.into());
}

/// `[a, b, c]`, which is a + b/c. A bare number counts as that many beats.
#[derive(Clone, Copy, Debug, Default)]
pub struct Beat {
    pub value: f64,
    /// Plain only for three integers, of which the last two are not negative.
    pub form: Form,
    pub has_zero_denominator: bool,
}

impl From<Number> for Beat {
    fn from(number: Number) -> Self {
        Self {
            value: number.or(0.0),
            form: if number.form.is_given() {
                Form::Odd
            } else {
                Form::Null
            },
            has_zero_denominator: false,
        }
    }
}

read_by_visiting!([] Beat);

impl<'de> Visitor<'de> for Reader<'_, Beat> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&tr!("expected-numbers"))
    }

    #[inline]
    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<(), A::Error> {
        let mut numbers = [0.0; 4];
        let (count, form) = read_numbers(list, |place, value| numbers[place.min(3)] = value)?;
        let [whole, part, parts, _] = numbers;
        let form = match count {
            0 => Form::Null,
            3 if part >= 0.0 && parts >= 0.0 => form,
            _ => Form::Odd,
        };
        let value = clamped(if parts == 0.0 {
            whole
        } else {
            whole + part / parts
        });
        self.put(Beat {
            value,
            form,
            has_zero_denominator: count > 1 && parts == 0.0,
        })
    }

    visit_number!(Number);
    visit_nothing!(Number::NULL.into());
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
        Some(
            self.value
                .trim_matches(|c: char| c == '\0' || c.is_whitespace()),
        )
        .filter(|name| !name.is_empty())
    }

    fn spelling(value: impl fmt::Display) -> Self {
        Self {
            value: value.to_string().into(),
            form: Form::Odd,
        }
    }
}

read_by_visiting!([] Text);

impl<'de> Visitor<'de> for Reader<'_, Text> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&tr!("expected-text"))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<(), E> {
        limits::within(text.chars().count(), limits::TEXT_CHARS, "limit-text")
            .map_err(E::custom)?;
        self.put(Text {
            value: text.into(),
            form: Form::Plain,
        })
    }

    fn visit_u64<E>(self, value: u64) -> Result<(), E> {
        self.put(Text::spelling(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<(), E> {
        self.put(Text::spelling(value))
    }

    fn visit_f64<E>(self, value: f64) -> Result<(), E> {
        self.put(Text::spelling(value))
    }

    fn visit_bool<E>(self, value: bool) -> Result<(), E> {
        self.put(Text::spelling(value))
    }

    visit_nothing!(Text { value: Box::default(), form: Form::Null }, or an empty list);
}
