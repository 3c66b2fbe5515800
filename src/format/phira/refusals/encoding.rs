//! Chart files whose bytes Phira misreads, or hands to the reader of another format.

use serde::de::IgnoredAny;

use crate::format::info::NamedFormat;
use crate::format::kind::Format;
use crate::format::text::SAVE_LEFTOVERS;
use crate::report::{Finding, Rule};
use crate::{Message, msg};

/// `format` is what the bytes really are, and `named` is what info.yml calls them.
pub fn of_encoding(bytes: &[u8], format: Format, named: Option<NamedFormat>) -> Vec<Finding> {
    let mut messages = Vec::from_iter(misreading(bytes, format, named.is_some()));
    if let Some(&last) = bytes.last()
        && SAVE_LEFTOVERS.contains(&char::from(last))
        && encoding_rs::Encoding::for_bom(bytes).is_none()
    {
        messages.push(msg!("phira-trailing-bytes"));
    }
    let mut findings = Vec::new();
    for message in messages {
        findings.push(Finding::new(Rule::PhiraRefuses, message));
    }
    let actual = NamedFormat::of(format);
    if let Some(named) = named
        && named != actual
    {
        let message = msg!(
            "phira-wrong-format",
            named = named.word(),
            actual = actual.word()
        );
        findings.push(Finding::new(Rule::PhiraRefuses, message).at_path("info.yml"));
    }
    findings
}

fn misreading(bytes: &[u8], format: Format, is_named: bool) -> Option<Message> {
    if encoding_rs::Encoding::for_bom(bytes).is_some() {
        return Some(msg!("phira-not-utf8"));
    }
    if simdutf8::basic::from_utf8(bytes).is_err() {
        if is_named && survives_as_utf8(bytes, format) {
            return None;
        }
        return Some(msg!("phira-not-utf8"));
    }
    if is_named || format == Format::Pec {
        return None;
    }
    if !bytes.starts_with(b"{") {
        return Some(msg!("phira-leading-blank"));
    }
    if format == Format::Official && memchr::memmem::find(bytes, b"\"META\"").is_some() {
        return Some(msg!("phira-official-with-meta"));
    }
    None
}

/// Phira replaces what is not UTF-8. That garbles a string, and it breaks the JSON if the second
/// byte of a character is a backslash.
fn survives_as_utf8(bytes: &[u8], format: Format) -> bool {
    format != Format::Pec
        && serde_json::from_str::<IgnoredAny>(&String::from_utf8_lossy(bytes)).is_ok()
}
