//! Structs that are read from JSON objects.

use std::borrow::Cow;

use serde::Deserialize;

use super::field::Form;
use super::key_issues::KeyIssues;

/// What every struct declared with [`object!`] can do.
pub trait Object {
    /// The keys that it has fields for. There may be 32.
    const KEYS: &[&str];

    fn form(&self) -> Form;

    fn key_issues(&self) -> KeyIssues;

    /// Whether the file has an object here, rather than null or nothing.
    fn is_given(&self) -> bool;

    /// The object's place in its list, with nulls counted.
    fn index(&self) -> usize;

    fn set_index(&mut self, index: u32);
}

/// An object's key. It is borrowed from the file, unless it has escapes.
#[derive(Deserialize)]
#[serde(transparent)]
pub struct Key<'a> {
    #[serde(borrow)]
    pub name: Cow<'a, str>,
}

/// Declares a struct that is read from a JSON object, with `"key" => field: Type` for each field.
///
/// Every field is optional, unknown keys are skipped, and if a key is repeated its last value
/// counts. serde's derive would refuse repeated keys, which real charts have.
///
/// The struct also gets the fields `index`, `form`, `key_issues` and `rare`.
macro_rules! object {
    (
        $(#[$meta:meta])*
        struct $name:ident $(<$generic:ident>)? {
            $($key:literal => $field:ident: $type:ty,)*
        }
    ) => {
        $(#[$meta])*
        #[derive(Debug, Default)]
        pub struct $name $(<$generic>)? {
            $(pub $field: $type,)*
            pub index: u32,
            pub form: $crate::format::json::Form,
            pub key_issues: $crate::format::json::KeyIssues,
            #[allow(dead_code, reason = "most objects have no rare keys")]
            pub rare: $crate::format::json::RareValues,
        }

        // The block keeps these imports out of the module that uses the macro.
        const _: () = {
            use $crate::format::json::{self, Form, InPlace, Key};

            impl $(<$generic>)? json::Object for $name $(<$generic>)? {
                const KEYS: &[&str] = &[$($key),*];

                #[inline]
                fn form(&self) -> Form {
                    self.form
                }

                #[inline]
                fn key_issues(&self) -> json::KeyIssues {
                    self.key_issues
                }

                #[inline]
                fn is_given(&self) -> bool {
                    self.form.is_given()
                }

                fn index(&self) -> usize {
                    self.index as usize
                }

                #[inline]
                fn set_index(&mut self, index: u32) {
                    self.index = index;
                }
            }

            json::impl_field!([$($generic: json::Field<'de>)?] $name $(<$generic>)?);

            impl<'de, $($generic: json::Field<'de>)?> serde::de::Visitor<'de>
                for InPlace<'_, $name $(<$generic>)?>
            {
                type Value = ();

                fn expecting(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
                    formatter.write_str(&$crate::tr!("expected-object"))
                }

                #[inline]
                fn visit_map<A>(self, mut map: A) -> std::result::Result<(), A::Error>
                where
                    A: serde::de::MapAccess<'de>,
                {
                    /// Which keys have been read so far.
                    #[derive(Default)]
                    struct Seen {
                        $($field: bool,)*
                    }

                    let object = self.target;
                    // A repeated key has already filled it, and that value must not show through.
                    if object.form.is_given() {
                        *object = Default::default();
                    }
                    object.form = Form::Plain;
                    let keys = <$name $(<$generic>)? as json::Object>::KEYS;
                    let mut seen = Seen::default();
                    while let Some(key) = map.next_key::<Key>()? {
                        match &*key.name {
                            $($key => {
                                map.next_value_seed(InPlace::new(&mut object.$field))?;
                                if seen.$field {
                                    object.key_issues.add_repeated_key($key, keys);
                                }
                                seen.$field = true;
                            })*
                            unknown => {
                                let value = map.next_value::<&serde_json::value::RawValue>()?;
                                object.key_issues.add_unknown_key(unknown, value.get());
                                object.rare.keep(unknown, value);
                            }
                        }
                    }
                    Ok(())
                }

                json::visit_null!($name { form: Form::Null, ..Default::default() });
                json::visit_empty_list!();
            }
        };
    };
}
pub(crate) use object;
