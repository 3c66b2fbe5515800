//! Numbers, short lists of them, and beats.

use std::fmt;

use serde::de::{self, SeqAccess, Unexpected, Visitor};

use super::field::{Form, InPlace, impl_field, visit_empty_list, visit_null};
use crate::report::limits::{self, clamp_magnitude};
use crate::tr;

/// A number, which may also be written as a string or a boolean.
#[derive(Clone, Copy, Debug, Default)]
pub struct Number<const IS_LENIENT: bool = false> {
    value: f64,
    pub form: Form,
}

/// A [`Number`] that reads a string with no number in it as NaN, rather than as an error.
pub type LenientNumber = Number<true>;

impl<const IS_LENIENT: bool> Number<IS_LENIENT> {
    const NULL: Self = Self::new(0.0, Form::Null);

    const fn new(value: f64, form: Form) -> Self {
        Self { value, form }
    }

    /// The value, or `default` if the file gives none.
    #[inline]
    pub fn or(self, default: f64) -> f64 {
        if self.form.is_given() {
            clamp_magnitude(self.value)
        } else {
            default
        }
    }

    pub fn given(self) -> Option<f64> {
        if self.form.is_given() {
            Some(clamp_magnitude(self.value))
        } else {
            None
        }
    }

    pub fn was_clamped(self) -> bool {
        self.value.abs() > limits::MAGNITUDE
    }

    #[inline]
    pub fn is_past_f32(self) -> bool {
        (self.value as f32).is_infinite()
    }

    #[cold]
    fn from_text<E: de::Error>(text: &str, expected: &dyn de::Expected) -> Result<Self, E> {
        let value = match text.trim() {
            "" => return Ok(Self::new(0.0, Form::Empty)),
            "true" => 1.0,
            "false" => 0.0,
            digits => digits.parse().unwrap_or(f64::NAN),
        };
        if value.is_finite() || IS_LENIENT {
            Ok(Self::new(value, Form::Other))
        } else {
            Err(E::invalid_value(Unexpected::Str(text), expected))
        }
    }
}

/// Inside a visitor of [`InPlace`], reads every spelling of one number as a `$number`, and then
/// converts that to the target with `From`.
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

impl_field!([const IS_LENIENT: bool] Number<IS_LENIENT>);

impl<'de, const IS_LENIENT: bool> Visitor<'de> for InPlace<'_, Number<IS_LENIENT>> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&tr!("expected-number"))
    }

    visit_number!(Number<IS_LENIENT>);
    visit_null!(Number::NULL);
    visit_empty_list!();
}

/// What a list of numbers was like, apart from its values.
struct ListShape {
    /// It stops counting at 255.
    count: u8,
    /// `Plain` if all are integers, `Decimal` if all are JSON numbers, and otherwise `Other`.
    form: Form,
}

/// Reads a list of numbers, and calls `store` with the index and the value of each.
#[inline]
fn read_numbers<'de, A: SeqAccess<'de>>(
    mut list: A,
    mut store: impl FnMut(usize, f64),
) -> Result<ListShape, A::Error> {
    let mut number: Number = Number::NULL;
    let mut count: u8 = 0;
    let mut form = Form::Plain;
    while let Some(()) = list.next_element_seed(InPlace::new(&mut number))? {
        store(count.into(), number.value);
        count = count.saturating_add(1);
        if number.form == Form::Plain {
            continue;
        }
        if number.form == Form::Decimal && form != Form::Other {
            form = Form::Decimal;
        } else {
            form = Form::Other;
        }
    }
    Ok(ListShape { count, form })
}

/// A short list of numbers, such as a colour. A bare number counts as a list of one.
#[derive(Clone, Copy, Debug, Default)]
pub struct Numbers {
    /// The first four, padded with zeros.
    pub values: [f32; 4],
    pub count: u8,
    pub form: Form,
}

impl Numbers {
    /// The first `N` values. Those that the file leaves out come from `defaults`.
    pub fn or<const N: usize>(&self, defaults: [f32; N]) -> [f32; N] {
        let given = N.min(self.count.into());
        let mut values = defaults;
        values[..given].copy_from_slice(&self.values[..given]);
        values
    }
}

impl From<Number> for Numbers {
    fn from(number: Number) -> Self {
        match number.given() {
            Some(value) => Self {
                values: [value as f32, 0.0, 0.0, 0.0],
                count: 1,
                form: Form::Other,
            },
            None => Self {
                form: number.form,
                ..Self::default()
            },
        }
    }
}

impl_field!([] Numbers);

impl<'de> Visitor<'de> for InPlace<'_, Numbers> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&tr!("expected-numbers"))
    }

    #[inline]
    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<(), A::Error> {
        let numbers = self.target;
        numbers.values = [0.0; 4];
        let shape = read_numbers(list, |index, value| {
            if let Some(slot) = numbers.values.get_mut(index) {
                *slot = clamp_magnitude(value) as f32;
            }
        })?;
        numbers.count = shape.count;
        numbers.form = shape.form;
        Ok(())
    }

    visit_number!(Number);
    visit_null!(Number::NULL.into());
}

/// A beat written `[a, b, c]`, which means a + b/c. A bare number counts as that many beats.
#[derive(Clone, Copy, Debug, Default)]
pub struct Beat {
    pub value: f64,
    /// It is `Plain` only for three integers of 32 bits, of which the last two are not negative.
    pub form: Form,
    pub has_zero_denominator: bool,
}

impl From<Number> for Beat {
    fn from(number: Number) -> Self {
        match number.given() {
            Some(value) => Self {
                value,
                form: Form::Other,
                has_zero_denominator: false,
            },
            None => Self {
                form: Form::Null,
                ..Self::default()
            },
        }
    }
}

impl_field!([] Beat);

impl<'de> Visitor<'de> for InPlace<'_, Beat> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&tr!("expected-numbers"))
    }

    #[inline]
    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<(), A::Error> {
        let mut numbers = [0.0; 3];
        let shape = read_numbers(list, |index, value| {
            if let Some(slot) = numbers.get_mut(index) {
                *slot = value;
            }
        })?;
        let [whole, numerator, denominator] = numbers;
        let signed = f64::from(i32::MIN)..=f64::from(i32::MAX);
        let unsigned = 0.0..=f64::from(u32::MAX);
        let is_in_range = signed.contains(&whole)
            && unsigned.contains(&numerator)
            && unsigned.contains(&denominator);
        let form = if shape.count == 3 && is_in_range {
            shape.form
        } else if shape.count == 0 {
            Form::Null
        } else {
            Form::Other
        };
        let value = if denominator == 0.0 {
            whole
        } else {
            whole + numerator / denominator
        };
        self.put(Beat {
            value: clamp_magnitude(value),
            form,
            has_zero_denominator: shape.count > 1 && denominator == 0.0,
        })
    }

    visit_number!(Number);
    visit_null!(Number::NULL.into());
}
