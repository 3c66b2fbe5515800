//! Objects, and lists of them.

use std::borrow::Cow;
use std::fmt;

use serde::Deserialize;
use serde::de::{self, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::{Field, Form, Reader, read_by_visiting, visit_nothing};
use crate::report::limits;
use crate::tr;

/// An object declared with [`object!`].
pub trait Object {
    /// How many fit in one list, and the message id that names them.
    const LIMIT: (usize, &'static str);

    /// Records the object's place in its list. False if it was a null.
    fn place_at(&mut self, index: u32) -> bool;

    fn index(&self) -> usize;
}

/// A list of objects, without its nulls. Each object knows its `index`.
#[derive(Clone, Debug)]
pub struct List<T> {
    pub items: Vec<T>,
    /// Nulls included.
    pub length: usize,
    pub form: Form,
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            length: 0,
            form: Form::Absent,
        }
    }
}

read_by_visiting!([T: Object + Field<'de>] List<T>);

impl<'de, T: Object + Field<'de>> Visitor<'de> for Reader<'_, List<T>> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&tr!("expected-list"))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        let (mut items, mut length) = (vec![T::default()], 0);
        // The last item is the room for the next to be read.
        while let Some(room) = items.last_mut()
            && list.next_element_seed(Reader(room))?.is_some()
        {
            if room.place_at(length as u32) {
                items.push(T::default());
            }
            length += 1;
            limits::within(length, T::LIMIT.0, T::LIMIT.1).map_err(de::Error::custom)?;
        }
        items.pop();
        self.put(List {
            items,
            length,
            form: Form::Plain,
        })
    }

    visit_nothing!(List {
        form: Form::Null,
        ..List::default()
    });
}

/// Borrowed from the file, unless it has escapes.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct Key<'a>(#[serde(borrow)] pub Cow<'a, str>);

/// What an object had besides its fields' values.
#[derive(Clone, Copy, Debug, Default)]
pub struct Oddities {
    /// One bit for each of [`UNSUPPORTED_KEYS`] that the object uses.
    unsupported: u8,
    pub has_repeated_key: bool,
    pub has_unknown_non_number: bool,
}

/// Keys that change playback and that we do not play.
const UNSUPPORTED_KEYS: [&str; 4] = [
    "trajectory",
    "customEasing",
    "blockAreaList",
    "globalEvents",
];

impl Oddities {
    #[inline]
    pub fn has_unsupported_key(self) -> bool {
        self.unsupported != 0
    }

    pub fn unsupported_keys(self) -> impl Iterator<Item = &'static str> {
        (0..UNSUPPORTED_KEYS.len())
            .filter(move |bit| self.unsupported & (1 << bit) != 0)
            .map(|bit| UNSUPPORTED_KEYS[bit])
    }

    pub fn skip_value<'de, A: MapAccess<'de>>(
        &mut self,
        key: &str,
        map: &mut A,
    ) -> std::result::Result<(), A::Error> {
        let value = map.next_value::<&RawValue>()?.get();
        self.has_unknown_non_number |= !value.starts_with(|c: char| c == '-' || c.is_ascii_digit());
        if let Some(known) = UNSUPPORTED_KEYS.iter().position(|name| *name == key) {
            let content = value.trim_matches(|c: char| c.is_whitespace() || "[]{}\"".contains(c));
            if !matches!(content, "" | "null" | "false" | "0") {
                self.unsupported |= 1 << known;
            }
        }
        Ok(())
    }
}

/// Declares a struct that is read from a JSON object: every field is optional, unknown keys are ignored, and of a
/// repeated key the last counts. serde's derive refuses repeated keys, which real charts have.
macro_rules! object {
    ($(#[$meta:meta])* $name:ident $(<$value:ident>)?, at most $limit:expr, $what:literal; $($key:literal => $field:ident: $type:ty,)*) => {
        $(#[$meta])*
        #[derive(Debug, Default)]
        pub struct $name $(<$value>)? {
            $(pub $field: $type,)*
            pub index: u32,
            pub form: $crate::format::json::Form,
            pub oddities: $crate::format::json::Oddities,
        }

        const _: () = {
            use $crate::format::json::{self, Form, Key, Reader};

            impl $(<$value>)? json::Object for $name $(<$value>)? {
                const LIMIT: (usize, &'static str) = ($limit, $what);

                fn place_at(&mut self, index: u32) -> bool {
                    self.index = index;
                    self.form.is_given()
                }

                fn index(&self) -> usize {
                    self.index as usize
                }
            }

            json::read_by_visiting!([$($value: json::Field<'de>)?] $name $(<$value>)?);

            impl<'de, $($value: json::Field<'de>)?> serde::de::Visitor<'de> for Reader<'_, $name $(<$value>)?> {
                type Value = ();

                fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                    formatter.write_str(&$crate::tr!("expected-object"))
                }

                #[inline]
                fn visit_map<A: serde::de::MapAccess<'de>>(self, mut map: A) -> std::result::Result<(), A::Error> {
                    let object = self.0;
                    if object.form.is_given() {
                        *object = Default::default();
                    }
                    object.form = Form::Plain;
                    $(let mut $field = false;)*
                    while let Some(Key(key)) = map.next_key()? {
                        match &*key {
                            $($key => {
                                map.next_value_seed(Reader(&mut object.$field))?;
                                object.oddities.has_repeated_key |= std::mem::replace(&mut $field, true);
                            })*
                            other => object.oddities.skip_value(other, &mut map)?,
                        }
                    }
                    Ok(())
                }

                json::visit_nothing!($name { form: Form::Null, ..Default::default() }, or an empty list);
            }
        };
    };
}
pub(crate) use object;
