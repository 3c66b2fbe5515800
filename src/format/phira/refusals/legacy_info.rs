//! What Phira refuses in info.txt and info.csv. It reads them only where there is no info.yml.

use crate::format::text::decode;
use crate::{Message, msg};

/// The keys whose values must be numbers, with no blanks around them.
const NUMBER_KEYS: [&str; 2] = ["AspectRatio", "BackgroundDim"];

pub fn of_info_txt(bytes: &[u8]) -> Vec<Message> {
    let text = decode(bytes);
    let mut rows = text
        .lines()
        .zip(1_usize..)
        .filter(|(row_text, _)| !row_text.is_empty());
    if rows.next().is_none_or(|(first_row, _)| first_row != "#") {
        return vec![msg!("phira-txt-first-row")];
    }
    let mut messages = Vec::new();
    for (row_text, row) in rows {
        match row_text.split_once(": ") {
            Some((key, value)) => messages.extend(value_fault(key, value)),
            None => messages.push(msg!("phira-txt-row", row = row)),
        }
    }
    messages
}

/// Phira pairs the first row with the last, and skips blank cells.
pub fn of_info_csv(bytes: &[u8]) -> Vec<Message> {
    let text = decode(bytes);
    let reader = csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut records = reader.into_records().map_while(Result::ok);
    let (Some(header), Some(last)) = (records.next(), records.last()) else {
        return vec![msg!("phira-csv-no-rows")];
    };
    let mut messages = Vec::new();
    for (key, value) in header.iter().zip(&last) {
        if !value.trim().is_empty() {
            messages.extend(value_fault(key, value));
        }
    }
    messages
}

fn value_fault(key: &str, value: &str) -> Option<Message> {
    let key = key.trim();
    if NUMBER_KEYS.contains(&key) && value.parse::<f32>().is_err() {
        return Some(msg!("phira-info-number", key = key, value = value));
    }
    None
}
