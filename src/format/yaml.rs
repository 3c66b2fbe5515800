//! YAML as people type it. A line that is broken costs no other line.

use std::rc::Rc;

use foldhash::HashMap;
use serde_saphyr::granit_parser::{Event, Parser, ScalarStyle};

use super::decode;
use super::text::rows;
use crate::format::error::{FormatError, Result};
use crate::report::limits;

/// Reads YAML that must be valid throughout. Of a repeated key the last counts, and an error gives
/// its line and column.
pub fn parse_yaml<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    limits::within(bytes.len(), limits::INFO_BYTES, "limit-bytes")?;
    let options = serde_saphyr::options! {
        duplicate_keys: serde_saphyr::DuplicateKeyPolicy::LastWins,
        with_snippet: false,
    };
    serde_saphyr::from_str_with_options(&decode(bytes), options)
        .map_err(|error| FormatError::Yaml(error.to_string()))
}

#[derive(Clone)]
pub enum Value {
    Null,
    /// Text, a number or a flag, as it is written. Aliases share it.
    Scalar(Rc<str>),
    /// A list or a mapping.
    Collection,
}

impl Value {
    fn unquoted(text: &str) -> Self {
        match text {
            "" | "~" | "null" | "Null" | "NULL" => Self::Null,
            _ => Self::Scalar(text.into()),
        }
    }
}

pub struct Entry {
    pub key: Rc<str>,
    pub value: Value,
    /// The key's line in the file, from 1.
    pub row: usize,
}

/// A line that is not valid YAML.
#[derive(Clone, Debug, PartialEq)]
pub struct InvalidRow {
    pub row: usize,
    /// If the line has a key, the rest of it was taken as that key's value.
    pub key: Option<String>,
}

/// The keys at the top of a file.
#[derive(Default)]
pub struct Mapping {
    pub entries: Vec<Entry>,
    pub invalid_rows: Vec<InvalidRow>,
}

impl Mapping {
    pub fn read(text: &str) -> Self {
        let error_row = match parse_entries(text, 1) {
            Ok(entries) => {
                return Self {
                    entries,
                    invalid_rows: Vec::new(),
                };
            }
            Err(error) => error.row,
        };
        let mut mapping = Self::default();
        for block in split_into_blocks(text) {
            match parse_entries(&block.text, block.row) {
                Ok(entries) => mapping.entries.extend(entries),
                Err(_) => mapping.take_as_written(&block),
            }
        }
        // Each key is valid alone, so the fault lies between them, as with a stray indent.
        if mapping.invalid_rows.is_empty() {
            mapping.invalid_rows.push(InvalidRow {
                row: error_row,
                key: None,
            });
        }
        mapping
    }

    /// For what needed quotes, such as `name: Re: Zero`, or lacks the space after its colon.
    fn take_as_written(&mut self, block: &Block) {
        let row = block.row;
        let first_row = block.text.lines().next().unwrap_or_default();
        let Some((key, rest)) = split_key(first_row) else {
            self.invalid_rows.push(InvalidRow { row, key: None });
            return;
        };
        self.entries.push(Entry {
            key: key.into(),
            value: Value::unquoted(without_quotes_or_comment(rest)),
            row,
        });
        let key = Some(key.to_owned());
        self.invalid_rows.push(InvalidRow { row, key });
    }
}

struct SyntaxError {
    row: usize,
}

/// Reads valid YAML that is a mapping or is empty. `first_row` is its place in the file.
fn parse_entries(text: &str, first_row: usize) -> std::result::Result<Vec<Entry>, SyntaxError> {
    let mut entries = Vec::new();
    let mut anchors: HashMap<usize, Value> = HashMap::default();
    let mut pending_key: Option<(Value, usize)> = None;
    let mut depth = 0;
    for parsed in Parser::new_from_str(text) {
        let (event, span) = parsed.map_err(|error| SyntaxError {
            row: first_row + error.marker().line() - 1,
        })?;
        let row = first_row + span.start.line() - 1;
        let own_depth = depth;
        let value = match &event {
            Event::Scalar {
                value,
                style,
                anchor_id,
                ..
            } => {
                let value = if matches!(style, ScalarStyle::Plain { .. }) {
                    Value::unquoted(value)
                } else {
                    Value::Scalar(value.as_ref().into())
                };
                anchors.insert(*anchor_id, value.clone());
                value
            }
            Event::Alias { anchor_id, .. } => {
                anchors.get(anchor_id).cloned().unwrap_or(Value::Collection)
            }
            Event::MappingStart { .. } | Event::SequenceStart { .. } => {
                depth += 1;
                Value::Collection
            }
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } => {
                depth -= 1;
                continue;
            }
            _ => continue,
        };
        if own_depth == 0 {
            if !matches!(event, Event::MappingStart { .. }) && !matches!(value, Value::Null) {
                return Err(SyntaxError { row });
            }
        } else if own_depth == 1 {
            match pending_key.take() {
                None => pending_key = Some((value, row)),
                Some((Value::Scalar(key), row)) => entries.push(Entry { key, value, row }),
                Some(_) => {}
            }
        }
    }
    Ok(entries)
}

/// A line that starts a key, with the lines that continue its value.
struct Block {
    text: String,
    row: usize,
    indent: usize,
    /// Whether lines below may belong to its value although they look like keys.
    is_open: bool,
}

fn split_into_blocks(text: &str) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    for (row_text, row) in rows(text).zip(1..) {
        let content = row_text.trim();
        let indent = row_text.len() - row_text.trim_start().len();
        let key_and_rest = split_key(content);
        if let Some(block) = blocks.last_mut() {
            let is_filler = content.is_empty() || content.starts_with('#');
            let is_item = block.is_open && content.starts_with("- ");
            let is_inside = indent > block.indent && (block.is_open || key_and_rest.is_none());
            if is_filler || is_item || is_inside {
                block.text.push('\n');
                block.text.push_str(row_text);
                continue;
            }
        }
        blocks.push(Block {
            text: content.to_owned(),
            row,
            indent,
            is_open: key_and_rest.is_some_and(|(_, rest)| opens_value(rest)),
        });
    }
    blocks
}

/// Whether a value that begins so goes on below: it is nested, a block of text, or an open quote.
fn opens_value(rest: &str) -> bool {
    match rest.chars().next() {
        None | Some('#' | '|' | '>') => true,
        Some(quote @ ('"' | '\'')) => !rest[1..].contains(quote),
        Some(_) => false,
    }
}

/// The key that a line starts with, and what follows its colon.
fn split_key(row: &str) -> Option<(&str, &str)> {
    // A Chinese input method types a full-width colon.
    let (key, rest) = row.split_once([':', '：'])?;
    let key = key.trim().trim_matches(['"', '\'']);
    let is_name = !key.is_empty() && key.chars().all(|c| c.is_alphanumeric() || c == '_');
    is_name.then_some((key, rest.trim()))
}

fn without_quotes_or_comment(text: &str) -> &str {
    for quote in ['"', '\''] {
        if let Some(inside) = text
            .strip_prefix(quote)
            .and_then(|rest| rest.strip_suffix(quote))
        {
            return inside;
        }
    }
    text.split_once(" #")
        .map_or(text, |(value, _)| value.trim_end())
}
