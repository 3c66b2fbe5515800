//! JSON as editors write it: null and `[]` for a default, numbers in quotes, repeated keys.
//!
//! Each value keeps its spelling, because Phira refuses some spellings that we take.

mod objects;
mod split;
mod values;

pub(crate) use objects::object;
pub use objects::{Key, List, Object, Oddities};
use serde::de::{Deserialize, DeserializeSeed, Deserializer, IgnoredAny};
pub use split::ChartText;
pub use values::{Beat, Number, Numbers, Text};

use crate::format::error::{FormatError, JsonError, JsonProblem, Result};

/// Parses a whole file. An error gives the JSON path, the line and the column.
pub fn parse<'a, T: Deserialize<'a>>(text: &'a str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| {
        // Keeping track of the path doubles the time, so only a failed parse is repeated with it.
        let tracked =
            serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_str(text));
        let path = tracked
            .err()
            .map(|error| error.path().to_string())
            .filter(|path| path != "." && path != "?");
        describe(text, &error, path)
    })
}

pub fn without_position(error: &serde_json::Error) -> String {
    let words = error.to_string();
    words
        .rsplit_once(" at line ")
        .map_or(&*words, |(detail, _)| detail)
        .to_owned()
}

fn describe(text: &str, error: &serde_json::Error, path: Option<String>) -> FormatError {
    let detail = without_position(error);
    let problem = match error.classify() {
        serde_json::error::Category::Eof => JsonProblem::CutShort,
        serde_json::error::Category::Syntax => JsonProblem::Syntax(detail),
        _ => JsonProblem::BadValue(detail),
    };
    // serde_json counts bytes, and editors count characters.
    let row = text
        .split('\n')
        .nth(error.line().saturating_sub(1))
        .unwrap_or("");
    let (line, column) = (
        error.line(),
        row[..row.floor_char_boundary(error.column())]
            .chars()
            .count()
            .max(1),
    );
    FormatError::Json(Box::new(JsonError {
        path: path.map(|path| path.trim_end_matches(".?").to_owned()),
        line,
        column,
        problem,
    }))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Form {
    #[default]
    Absent,
    Null,
    /// An integer for a number; for anything else, the type that belongs there.
    Plain,
    Decimal,
    Boolean,
    /// Such as a number in quotes.
    Odd,
}

impl Form {
    pub fn is_given(self) -> bool {
        !matches!(self, Self::Absent | Self::Null)
    }
}

/// A value that is read into the place where it stays. Returning each number and record up through serde instead
/// costs a quarter of the load time in copies.
pub trait Field<'de>: Default {
    /// Replaces all that was there.
    fn fill<D: Deserializer<'de>>(&mut self, deserializer: D) -> std::result::Result<(), D::Error>;
}

/// The seed and the visitor that read into a `T`.
pub struct Reader<'a, T>(pub &'a mut T);

impl<'de, T: Field<'de>> DeserializeSeed<'de> for Reader<'_, T> {
    type Value = ();

    #[inline]
    fn deserialize<D: Deserializer<'de>>(
        self,
        deserializer: D,
    ) -> std::result::Result<(), D::Error> {
        self.0.fill(deserializer)
    }
}

impl<T> Reader<'_, T> {
    #[inline]
    pub fn put<E>(self, value: T) -> std::result::Result<(), E> {
        *self.0 = value;
        Ok(())
    }
}

impl<'de, T: Deserialize<'de>> Field<'de> for Option<T> {
    fn fill<D: Deserializer<'de>>(&mut self, deserializer: D) -> std::result::Result<(), D::Error> {
        Reader(self).put(Self::deserialize(deserializer)?)
    }
}

impl<'de> Field<'de> for IgnoredAny {
    fn fill<D: Deserializer<'de>>(&mut self, deserializer: D) -> std::result::Result<(), D::Error> {
        Self::deserialize(deserializer).map(drop)
    }
}

/// Implements the visits that mean "the default": null and, where given, the empty list.
macro_rules! visit_nothing {
    ($value:expr) => {
        fn visit_unit<E>(self) -> std::result::Result<(), E> {
            self.put($value)
        }
    };
    ($value:expr, or an empty list) => {
        $crate::format::json::visit_nothing!($value);

        fn visit_seq<A: serde::de::SeqAccess<'de>>(
            self,
            mut list: A,
        ) -> std::result::Result<(), A::Error> {
            match list.next_element::<serde::de::IgnoredAny>()? {
                None => self.put($value),
                Some(_) => Err(serde::de::Error::invalid_type(
                    serde::de::Unexpected::Seq,
                    &self,
                )),
            }
        }
    };
}
pub(crate) use visit_nothing;

/// Makes a type whose [`Reader`] is a visitor a [`Field`], and `Deserialize`.
macro_rules! read_by_visiting {
    ([$($generics:tt)*] $name:ty) => {
        impl<'de, $($generics)*> $crate::format::json::Field<'de> for $name {
            #[inline]
            fn fill<D: serde::Deserializer<'de>>(&mut self, deserializer: D) -> std::result::Result<(), D::Error> {
                deserializer.deserialize_any(Reader(self))
            }
        }

        impl<'de, $($generics)*> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
                let mut value = Self::default();
                $crate::format::json::Field::fill(&mut value, deserializer).map(|()| value)
            }
        }
    };
}
pub(crate) use read_by_visiting;
