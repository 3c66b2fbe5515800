//! Lists of objects.

use std::fmt;

use serde::de::{self, SeqAccess, Visitor};

use super::field::{Field, Form, InPlace, impl_field, visit_null};
use super::object::Object;
use crate::report::limits;
use crate::tr;

/// An object that can be in a [`List`].
pub trait ListItem: Object {
    /// A longer list is refused.
    const MAX_COUNT: usize;
    /// The id of the message that names these objects in that refusal.
    const UNIT: &str;
}

/// A list of objects, without its nulls. Each object knows its own `index`.
#[derive(Clone, Debug)]
pub struct List<T> {
    pub items: Vec<T>,
    /// The length in the file, with nulls counted.
    pub length: usize,
    /// Whether one of those nulls is written `[]`.
    pub has_empty_item: bool,
    pub form: Form,
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self {
            items: Vec::new(),
            length: 0,
            has_empty_item: false,
            form: Form::Absent,
        }
    }
}

impl_field!([T: ListItem + Field<'de>] List<T>);

impl<'de, T: ListItem + Field<'de>> Visitor<'de> for InPlace<'_, List<T>> {
    type Value = ();

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&tr!("expected-list"))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        // There is always a spare item at the end, and the next one is read straight into it.
        let mut items = vec![T::default()];
        let mut length = 0;
        let mut has_empty_item = false;
        while let Some(spare) = items.last_mut() {
            let element = list.next_element_seed(InPlace::new(spare))?;
            if element.is_none() {
                break;
            }
            if spare.is_given() {
                spare.set_index(length as u32);
                items.push(T::default());
            } else if spare.form() == Form::Empty {
                has_empty_item = true;
            }
            length += 1;
            limits::within(length, T::MAX_COUNT, T::UNIT).map_err(de::Error::custom)?;
        }
        items.pop();
        self.put(List {
            items,
            length,
            has_empty_item,
            form: Form::Plain,
        })
    }

    visit_null!(List {
        form: Form::Null,
        ..List::default()
    });
}
