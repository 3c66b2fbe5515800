//! Reads each value straight into the place where it will stay.
//!
//! serde's usual way is to return every number and object up through its callers, and those copies
//! cost a quarter of the load time.

use serde::de::{Deserialize, DeserializeSeed, Deserializer, IgnoredAny};

/// How a value was written in the file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    #[default]
    Absent,
    Null,
    /// `[]` or `""` where another type belongs, which we take as null.
    Empty,
    /// The JSON type that belongs there. For a number, this means an integer.
    Plain,
    /// A number with a decimal point or an exponent.
    Decimal,
    Boolean,
    /// Anything else that we can make sense of, such as a number in quotes.
    Other,
}

impl Form {
    pub fn is_given(self) -> bool {
        !matches!(self, Self::Absent | Self::Null | Self::Empty)
    }
}

/// A value that can be read in place.
pub trait Field<'de>: Default {
    /// Replaces the whole of the previous value.
    fn fill<D: Deserializer<'de>>(&mut self, deserializer: D) -> Result<(), D::Error>;
}

/// The serde seed and visitor that read into an existing `T`.
pub struct InPlace<'a, T> {
    pub target: &'a mut T,
}

impl<'a, T> InPlace<'a, T> {
    #[inline]
    pub fn new(target: &'a mut T) -> Self {
        Self { target }
    }

    /// Stores the value. It returns a `Result` so that a visit can end with it.
    #[inline]
    pub fn put<E>(self, value: T) -> Result<(), E> {
        *self.target = value;
        Ok(())
    }
}

impl<'de, T: Field<'de>> DeserializeSeed<'de> for InPlace<'_, T> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<(), D::Error> {
        self.target.fill(deserializer)
    }
}

impl<'de, T: Deserialize<'de>> Field<'de> for Option<T> {
    fn fill<D: Deserializer<'de>>(&mut self, deserializer: D) -> Result<(), D::Error> {
        *self = Self::deserialize(deserializer)?;
        Ok(())
    }
}

/// An `Option` that tells null from a key that is left out.
#[derive(Debug)]
pub struct Nullable<T> {
    pub value: Option<T>,
    pub form: Form,
}

impl<T> Default for Nullable<T> {
    fn default() -> Self {
        Self {
            value: None,
            form: Form::Absent,
        }
    }
}

impl<'de, T: Deserialize<'de>> Field<'de> for Nullable<T> {
    fn fill<D: Deserializer<'de>>(&mut self, deserializer: D) -> Result<(), D::Error> {
        self.value.fill(deserializer)?;
        self.form = match self.value {
            Some(_) => Form::Plain,
            None => Form::Null,
        };
        Ok(())
    }
}

impl<'de> Field<'de> for IgnoredAny {
    fn fill<D: Deserializer<'de>>(&mut self, deserializer: D) -> Result<(), D::Error> {
        Self::deserialize(deserializer)?;
        Ok(())
    }
}

/// Inside a visitor of [`InPlace`], makes null read as `$value`.
macro_rules! visit_null {
    ($value:expr) => {
        fn visit_unit<E>(self) -> std::result::Result<(), E> {
            self.put($value)
        }
    };
}
pub(crate) use visit_null;

/// Inside a visitor of [`InPlace`], makes `[]` read as null does. Any other list is an error.
macro_rules! visit_empty_list {
    () => {
        fn visit_seq<A>(self, mut list: A) -> std::result::Result<(), A::Error>
        where
            A: serde::de::SeqAccess<'de>,
        {
            use serde::de::{Error, IgnoredAny, Unexpected};
            if list.next_element::<IgnoredAny>()?.is_some() {
                return Err(Error::invalid_type(Unexpected::Seq, &self));
            }
            *self.target = Default::default();
            self.target.form = $crate::format::json::Form::Empty;
            Ok(())
        }
    };
}
pub(crate) use visit_empty_list;

/// Implements [`Field`] and `Deserialize` for a type whose [`InPlace`] is a visitor. The type's
/// generic parameters go in the square brackets.
macro_rules! impl_field {
    ([$($generics:tt)*] $name:ty) => {
        impl<'de, $($generics)*> $crate::format::json::Field<'de> for $name {
            #[inline]
            fn fill<D>(&mut self, deserializer: D) -> std::result::Result<(), D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                deserializer.deserialize_any($crate::format::json::InPlace::new(self))
            }
        }

        impl<'de, $($generics)*> serde::Deserialize<'de> for $name {
            fn deserialize<D>(deserializer: D) -> std::result::Result<Self, D::Error>
            where
                D: serde::Deserializer<'de>,
            {
                let mut value = Self::default();
                $crate::format::json::Field::fill(&mut value, deserializer)?;
                Ok(value)
            }
        }
    };
}
pub(crate) use impl_field;
