//! Bytes to text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

/// UTF-8, UTF-16 with a BOM, or a legacy encoding. Where that is in doubt, GBK.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    /// The detector reads a few megabytes a second, and a chart can have hundreds.
    const SAMPLE_BYTES: usize = 64 * 1024;
    if let Ok(text) = simdutf8::basic::from_utf8(bytes) {
        return text.trim_start_matches('\u{feff}').into();
    }
    let sample = &bytes[..bytes
        .len()
        .min(encoding_rs::Encoding::ascii_valid_up_to(bytes) + SAMPLE_BYTES)];
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(sample, sample.len() == bytes.len());
    detector
        .guess(Some(b"cn"), Utf8Detection::Allow)
        .decode(bytes)
        .0
}

/// Splits at LF, or at CR in a file that has no LF. A row may keep a CR at its end.
pub fn rows(text: &str) -> impl Iterator<Item = &str> {
    text.split(if text.contains('\n') { '\n' } else { '\r' })
}
