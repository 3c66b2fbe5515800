//! Keys that an object repeats, or that we do not read.

/// These keys change playback. A reader that plays one says so with [`KeyIssues::except`].
const UNSUPPORTED_KEYS: [&str; 12] = [
    "trajectory",
    "customEasing",
    "blockAreaList",
    "globalEvents",
    "effects",
    "shaderEvents",
    "shader",
    "integrateSpeedEasings",
    "scaleOnNotes",
    "appearanceOnAttach",
    "zIndex",
    "zIndexHitEffects",
];
/// For these, 0 and false are values like any other.
const KEYS_THAT_ONLY_NULL_SWITCHES_OFF: [&str; 3] =
    ["integrateSpeedEasings", "zIndex", "zIndexHitEffects"];

/// What may need reporting about one object's keys.
#[derive(Clone, Copy, Debug, Default)]
pub struct KeyIssues {
    /// Has one bit for each of [`UNSUPPORTED_KEYS`] that the object uses.
    unsupported_bits: u16,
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

    /// The same issues, but for keys that are played where this object stands.
    #[inline]
    pub fn except(mut self, played: &[&str]) -> Self {
        if self.has_unsupported_key() {
            for (bit, key) in UNSUPPORTED_KEYS.iter().enumerate() {
                if played.contains(key) {
                    self.unsupported_bits &= !(1 << bit);
                }
            }
        }
        self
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

    /// Records a key that the object has no field for. `json` is its value.
    pub fn add_unknown_key(&mut self, key: &str, json: &str) {
        let is_number = json.starts_with(|first: char| first == '-' || first.is_ascii_digit());
        if !is_number {
            self.has_unknown_non_number = true;
        }
        let Some(bit) = UNSUPPORTED_KEYS.iter().position(|name| *name == key) else {
            return;
        };
        let is_in_use = if KEYS_THAT_ONLY_NULL_SWITCHES_OFF.contains(&key) {
            json != "null"
        } else {
            !is_switched_off(json)
        };
        if is_in_use {
            self.unsupported_bits |= 1 << bit;
        }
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
pub(super) fn is_switched_off(json: &str) -> bool {
    let is_wrapping = |character: char| character.is_whitespace() || "[]{}\"".contains(character);
    matches!(json.trim_matches(is_wrapping), "" | "null" | "false" | "0")
}
