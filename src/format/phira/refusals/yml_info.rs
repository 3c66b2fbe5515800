//! What Phira refuses in info.yml. It knows each key's type, and ignores the keys of others.

use super::fields::unknown_word;
use crate::format::info::NamedFormat;
use crate::format::text::decode;
use crate::format::yaml::{Entry, InvalidRow, Mapping, Value};
use crate::{Message, msg};

#[derive(Clone, Copy, PartialEq)]
enum ValueType {
    Text,
    Number,
    Integer,
    Flag,
    Format,
    Timestamp,
    ListOfTexts,
}

/// The type of each key that Phira reads.
fn type_of(key: &str) -> Option<ValueType> {
    let value_type = match key {
        "name" | "level" | "charter" | "composer" | "illustrator" | "intro" | "tip" | "chart"
        | "music" | "illustration" | "unlockVideo" => ValueType::Text,
        "difficulty" | "previewStart" | "previewEnd" | "aspectRatio" | "backgroundDim"
        | "lineLength" | "offset" => ValueType::Number,
        "id" | "uploader" => ValueType::Integer,
        "holdPartialCover" | "noteUniformScale" | "forceAspectRatio" | "useRpe170Speed"
        | "useAttachUiFix" => ValueType::Flag,
        "format" => ValueType::Format,
        "created" | "updated" | "chartUpdated" => ValueType::Timestamp,
        "tags" => ValueType::ListOfTexts,
        _ => return None,
    };
    Some(value_type)
}

fn may_be_null(key: &str, value_type: ValueType) -> bool {
    match value_type {
        // Where a text cannot be null, Phira takes the word itself.
        ValueType::Text | ValueType::Integer | ValueType::Format | ValueType::Timestamp => true,
        ValueType::Number => key == "previewEnd",
        ValueType::Flag => matches!(key, "useRpe170Speed" | "useAttachUiFix"),
        ValueType::ListOfTexts => false,
    }
}

pub fn of_info_yml(bytes: &[u8]) -> Vec<Message> {
    let text = decode(bytes);
    let mut messages = Vec::new();
    let without_nuls = text.trim_end_matches('\0');
    if without_nuls.len() < text.len() {
        messages.push(msg!("phira-trailing-bytes"));
    }
    let mapping = Mapping::read(without_nuls);
    messages.extend(mapping.invalid_rows.iter().map(syntax_fault));
    if let Some(row) = mapping.second_document_row {
        messages.push(msg!("phira-second-yaml-document", row = row));
    }
    let mut seen_keys: Vec<&str> = Vec::new();
    for entry in &mapping.entries {
        let Some(value_type) = type_of(&entry.key) else {
            continue;
        };
        if seen_keys.contains(&&*entry.key) {
            messages.push(in_row(
                entry,
                msg!("phira-repeated-key", field = &*entry.key),
            ));
            continue;
        }
        seen_keys.push(&entry.key);
        if let Some(fault) = value_fault(entry, value_type) {
            messages.push(in_row(entry, fault));
        }
    }
    messages
}

fn in_row(entry: &Entry, fault: Message) -> Message {
    msg!("phira-info-row", row = entry.row, fault = fault)
}

fn syntax_fault(invalid: &InvalidRow) -> Message {
    match &invalid.key {
        Some(key) => msg!("phira-invalid-yaml-value", row = invalid.row, key = key),
        None => msg!("phira-invalid-yaml", row = invalid.row),
    }
}

fn value_fault(entry: &Entry, value_type: ValueType) -> Option<Message> {
    let key = &*entry.key;
    let is_allowed_null = entry.value.is_null() && may_be_null(key, value_type);
    if is_allowed_null || has_type(&entry.value, value_type) {
        return None;
    }
    if entry.value.is_null() {
        return Some(msg!("phira-null-field", field = key));
    }
    let fault = match value_type {
        ValueType::Text => msg!("phira-needs-text", field = key),
        ValueType::Number => msg!("phira-needs-number", field = key),
        ValueType::Integer => msg!("phira-needs-integer", field = key),
        ValueType::Flag => msg!("phira-needs-boolean", field = key),
        ValueType::Timestamp => msg!("phira-needs-timestamp", field = key),
        ValueType::ListOfTexts => msg!("phira-needs-texts", field = key),
        ValueType::Format => {
            let word = entry.value.text().map_or("", |text| text);
            unknown_word(key, word, &NamedFormat::ALL.map(NamedFormat::word))
        }
    };
    Some(fault)
}

/// In quotes, a number or a flag is a text.
fn has_type(value: &Value, value_type: ValueType) -> bool {
    match (value_type, value) {
        (ValueType::Number, Value::Plain(text)) => text.parse().is_ok_and(f32::is_finite),
        (ValueType::Integer, Value::Plain(text)) => text.parse::<i32>().is_ok(),
        (ValueType::Flag, Value::Plain(text)) => {
            ["true", "True", "TRUE", "false", "False", "FALSE"].contains(&&**text)
        }
        (ValueType::ListOfTexts, Value::ListOfScalars | Value::Empty) => true,
        (ValueType::Text, Value::Plain(_) | Value::Quoted(_)) => true,
        (ValueType::Format, Value::Plain(text) | Value::Quoted(text)) => {
            NamedFormat::from_word(text).is_some()
        }
        (ValueType::Timestamp, Value::Plain(text) | Value::Quoted(text)) => is_timestamp(text),
        _ => false,
    }
}

/// Whether the text has a date, a time with seconds, and a time zone, as in RFC 3339.
fn is_timestamp(text: &str) -> bool {
    let Some((date, zoned_time)) = text.trim().split_once(['T', 't', ' ']) else {
        return false;
    };
    let Some((time, _zone)) = zoned_time.split_once(['Z', 'z', 'U', '+', '-']) else {
        return false;
    };
    has_three_numbers(date, '-') && has_three_numbers(time, ':')
}

fn has_three_numbers(text: &str, separator: char) -> bool {
    let mut parts = text.split(separator);
    parts.clone().count() == 3 && parts.all(|part| part.trim().parse::<f64>().is_ok())
}
