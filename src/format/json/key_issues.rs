//! Keys that an object repeats, or that we do not read.

use serde::de::MapAccess;
use serde_json::value::RawValue;

/// These keys change playback, and we do not play them.
const UNSUPPORTED_KEYS: [&str; 4] = [
    "trajectory",
    "customEasing",
    "blockAreaList",
    "globalEvents",
];

/// What may need reporting about one object's keys.
#[derive(Clone, Copy, Debug, Default)]
pub struct KeyIssues {
    /// Has one bit for each of [`UNSUPPORTED_KEYS`] that the object uses.
    unsupported_bits: u8,
    /// Has one bit for each of the object's own keys that it has more than once.
    repeated_bits: u32,
    /// Whether a key that we do not read has a value that is not a number.
    pub has_unknown_non_number: bool,
}

impl KeyIssues {
    #[inline]
    pub fn has_unsupported_key(self) -> bool {
        self.unsupported_bits != 0
    }

    #[cold]
    pub fn unsupported_keys(self) -> Vec<&'static str> {
        keys_with_bits(&UNSUPPORTED_KEYS, self.unsupported_bits.into())
    }

    #[inline]
    pub fn has_repeated_key(self) -> bool {
        self.repeated_bits != 0
    }

    /// `keys` are the object's [`KEYS`](super::Object::KEYS).
    #[cold]
    pub fn repeated_keys(self, keys: &[&'static str]) -> Vec<&'static str> {
        keys_with_bits(keys, self.repeated_bits)
    }

    /// Records that `key`, which is one of `keys`, has come again.
    #[cold]
    pub fn add_repeated_key(&mut self, key: &str, keys: &[&str]) {
        if let Some(bit) = keys.iter().position(|name| *name == key) {
            self.repeated_bits |= 1 << bit;
        }
    }

    /// Skips the value of a key that the object has no field for, and records what it was.
    pub fn skip_value<'de, A: MapAccess<'de>>(
        &mut self,
        key: &str,
        map: &mut A,
    ) -> Result<(), A::Error> {
        let value = map.next_value::<&RawValue>()?.get();
        let is_number = value.starts_with(|first: char| first == '-' || first.is_ascii_digit());
        if !is_number {
            self.has_unknown_non_number = true;
        }
        if let Some(bit) = UNSUPPORTED_KEYS.iter().position(|name| *name == key)
            && !is_switched_off(value)
        {
            self.unsupported_bits |= 1 << bit;
        }
        Ok(())
    }
}

fn keys_with_bits(keys: &[&'static str], bits: u32) -> Vec<&'static str> {
    let mut chosen = Vec::new();
    for (bit, key) in keys.iter().enumerate() {
        if bits & (1 << bit) != 0 {
            chosen.push(*key);
        }
    }
    chosen
}

/// Whether this JSON is empty, null, false or 0, so that its key has no effect.
fn is_switched_off(json: &str) -> bool {
    let is_wrapping = |character: char| character.is_whitespace() || "[]{}\"".contains(character);
    matches!(json.trim_matches(is_wrapping), "" | "null" | "false" | "0")
}
