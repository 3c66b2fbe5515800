//! Turns bytes into text, and takes text apart in the ways that several formats need.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::report::limits;

/// An interrupted save can leave NULs at a file's end, and old DOS tools leave a Ctrl+Z.
pub const SAVE_LEFTOVERS: [char; 2] = ['\0', '\u{1a}'];

/// Decodes UTF-8, UTF-16 with a BOM, or a legacy encoding. When in doubt, it takes GBK.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    /// The detector reads a few megabytes a second, and a chart can have hundreds.
    const SAMPLE_BYTES: usize = 64 * 1024;
    if let Ok(text) = simdutf8::basic::from_utf8(bytes) {
        return text.trim_start_matches('\u{feff}').into();
    }
    let ascii_length = encoding_rs::Encoding::ascii_valid_up_to(bytes);
    let sample_length = bytes.len().min(ascii_length + SAMPLE_BYTES);
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..sample_length], sample_length == bytes.len());
    let encoding = detector.guess(Some(b"cn"), Utf8Detection::Allow);
    let (text, _used_encoding, _had_errors) = encoding.decode(bytes);
    text
}

/// Splits at LF, or at CR in a file that has no LF. A row may keep a CR at its end.
pub fn rows(text: &str) -> impl Iterator<Item = &str> {
    let separator = if text.contains('\n') { '\n' } else { '\r' };
    text.split(separator)
}

/// The text without the NULs and blanks around it, or `None` if nothing is left.
pub fn without_padding(text: &str) -> Option<&str> {
    let text = text.trim_matches(|character: char| character == '\0' || character.is_whitespace());
    if text.is_empty() { None } else { Some(text) }
}

/// Reads a finite number, and clamps it to [`limits::MAGNITUDE`].
#[inline]
pub fn parse_number(text: &str) -> Option<f64> {
    let number: f64 = text.parse().ok()?;
    if !number.is_finite() {
        return None;
    }
    Some(limits::clamp_magnitude(number))
}

/// Whether the text is a number that is too large for an f32. Few texts need parsing to tell.
#[inline]
pub fn is_past_f32(text: &str) -> bool {
    /// The digits of the largest f32.
    const MIN_DIGITS: usize = 39;
    if text.len() < MIN_DIGITS && !text.bytes().any(|byte| matches!(byte, b'e' | b'E')) {
        return false;
    }
    text.parse().is_ok_and(f32::is_infinite)
}
