//! The values of keys that few charts have. A field for each would slow down every other chart, and
//! Phira, which shares our objects, does not know them.

use serde::de::DeserializeOwned;
use serde_json::value::RawValue;

use super::key_issues::is_switched_off;
use super::parse::without_position;
use crate::format::error::{FormatError, Result};

const RARE_KEYS: [&str; 12] = [
    "customEasing",
    "trajectory",
    "inst",
    "hitSound",
    "effects",
    "shaderEvents",
    "shader",
    "vars",
    "global",
    "order",
    "blockAreaList",
    "noiseAreaLayers",
];

/// One object's rare values, still as JSON. Those that are empty, null, false or 0 are left out.
#[derive(Debug, Default)]
pub struct RareValues(Option<Box<Entry>>);

/// A linked list takes up only one pointer in the many objects that have none.
#[derive(Debug)]
struct Entry {
    key: &'static str,
    value: Option<Box<RawValue>>,
    next: RareValues,
}

impl RareValues {
    /// Keeps the value if its key is one of ours. Of a repeated key the last counts.
    pub fn keep(&mut self, key: &str, value: &RawValue) {
        let Some(&key) = RARE_KEYS.iter().find(|name| **name == key) else {
            return;
        };
        if is_switched_off(value.get()) {
            self.put(key, None);
        } else {
            self.put(key, Some(value.to_owned()));
        }
    }

    fn put(&mut self, key: &'static str, value: Option<Box<RawValue>>) {
        match &mut self.0 {
            Some(entry) if entry.key == key => entry.value = value,
            Some(entry) => entry.next.put(key, value),
            None if value.is_some() => {
                let next = Self::default();
                self.0 = Some(Box::new(Entry { key, value, next }));
            }
            None => {}
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    #[inline]
    pub fn get(&self, key: &str) -> Option<&RawValue> {
        let mut entry = self.0.as_ref()?;
        while entry.key != key {
            entry = entry.next.0.as_ref()?;
        }
        entry.value.as_deref()
    }
}

/// Parses a value that was set aside, so that a broken one spares the rest of its file.
pub fn parse_part<T: DeserializeOwned>(raw: &RawValue) -> Result<T> {
    serde_json::from_str(raw.get())
        .map_err(|error| FormatError::WrongType(without_position(&error)))
}
