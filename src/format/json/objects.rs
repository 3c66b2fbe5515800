//! Objects, and lists of them.

use std::borrow::Cow;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::{Form, Reader, deserialize_by_visiting, visit_nothing};
use crate::{limits, tr};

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
        Self { items: Vec::new(), length: 0, form: Form::Absent }
    }
}

deserialize_by_visiting!([T: Object + Deserialize<'de>] List<T>);

impl<'de, T: Object + Deserialize<'de>> Visitor<'de> for Reader<List<T>> {
    type Value = List<T>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&tr!("expected-list"))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> std::result::Result<Self::Value, A::Error> {
        let (mut items, mut length) = (Vec::new(), 0);
        while let Some(mut item) = list.next_element::<T>()? {
            if item.place_at(length as u32) {
                items.push(item);
            }
            length += 1;
            limits::within(length, T::LIMIT.0, T::LIMIT.1).map_err(de::Error::custom)?;
        }
        Ok(List { items, length, form: Form::Plain })
    }

    visit_nothing!(List { items: Vec::new(), length: 0, form: Form::Null });
}

pub struct Key<'a>(pub Cow<'a, str>);

impl<'de> Deserialize<'de> for Key<'de> {
    #[inline]
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_str(Reader::<Self>(PhantomData))
    }
}

impl<'de> Visitor<'de> for Reader<Key<'de>> {
    type Value = Key<'de>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&tr!("expected-text"))
    }

    fn visit_borrowed_str<E>(self, key: &'de str) -> std::result::Result<Self::Value, E> {
        Ok(Key(key.into()))
    }

    fn visit_str<E>(self, key: &str) -> std::result::Result<Self::Value, E> {
        Ok(Key(key.to_owned().into()))
    }
}

/// What an object had besides its fields' values.
#[derive(Clone, Copy, Debug, Default)]
pub struct Oddities {
    /// A place in [`UNSUPPORTED_KEYS`].
    pub unsupported: Option<u8>,
    pub has_repeated_key: bool,
    pub has_unknown_non_number: bool,
}

/// Keys from RPE Next that change playback and that we do not play.
pub const UNSUPPORTED_KEYS: [&str; 4] = ["trajectory", "customEasing", "blockAreaList", "globalEvents"];

impl Oddities {
    pub fn skip_value<'de, A: MapAccess<'de>>(&mut self, key: &str, map: &mut A) -> std::result::Result<(), A::Error> {
        let value = map.next_value::<&RawValue>()?.get();
        self.has_unknown_non_number |= !value.starts_with(|c: char| c == '-' || c.is_ascii_digit());
        if let Some(known) = UNSUPPORTED_KEYS.iter().position(|name| *name == key) {
            let content = value.trim_matches(|c: char| c.is_whitespace() || "[]{}\"".contains(c));
            if !matches!(content, "" | "null" | "false" | "0") {
                self.unsupported = Some(known as u8);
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

            json::deserialize_by_visiting!([$($value: Default + serde::Deserialize<'de>)?] $name $(<$value>)?);

            impl<'de, $($value: Default + serde::Deserialize<'de>)?> serde::de::Visitor<'de> for Reader<$name $(<$value>)?> {
                type Value = $name $(<$value>)?;

                fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                    formatter.write_str(&$crate::tr!("expected-object"))
                }

                #[inline]
                fn visit_map<A: serde::de::MapAccess<'de>>(self, mut map: A) -> std::result::Result<Self::Value, A::Error> {
                    let mut object = $name { form: Form::Plain, ..Default::default() };
                    $(let mut $field = false;)*
                    while let Some(Key(key)) = map.next_key()? {
                        match &*key {
                            $($key => {
                                object.$field = map.next_value()?;
                                object.oddities.has_repeated_key |= std::mem::replace(&mut $field, true);
                            })*
                            other => object.oddities.skip_value(other, &mut map)?,
                        }
                    }
                    Ok(object)
                }

                json::visit_nothing!($name { form: Form::Null, ..Default::default() }, or an empty list);
            }
        };
    };
}
pub(crate) use object;
