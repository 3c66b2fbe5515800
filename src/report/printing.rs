//! Makes numbers and strangers' text fit to be shown.

use std::borrow::Cow;

/// Writes a number with at most three decimals, and no trailing zeros.
pub fn short_number(number: f64) -> String {
    if number.abs() >= 1e12 {
        return format!("{number:.2e}");
    }
    let rounded = (number * 1e3).round() / 1e3;
    without_negative_zero(rounded).to_string()
}

/// Negative zero would be printed as `-0`.
pub fn without_negative_zero(number: f64) -> f64 {
    if number == 0.0 { 0.0 } else { number }
}

/// Whether a terminal would obey `character` instead of showing it. That includes the marks that
/// reorder text.
pub fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Cuts `text` to `max_chars` characters, and makes it [`printable`].
pub fn shortened(text: &str, max_chars: usize) -> String {
    match text.char_indices().nth(max_chars) {
        Some((end, _)) => format!("{}…", printable(&text[..end])),
        None => printable(text).into_owned(),
    }
}

/// Spells out the control characters in `text`.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return Cow::Borrowed(text);
    }
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        if is_control(character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    Cow::Owned(escaped)
}
