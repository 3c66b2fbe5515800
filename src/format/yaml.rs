//! YAML as people type it. A line that is broken costs no other line.

use std::rc::Rc;

use foldhash::HashMap;
use serde_saphyr::granit_parser::{Event, Parser, ScalarStyle};

use super::error::{FormatError, Result};
use super::text::{decode, rows};
use crate::report::limits;

/// Reads YAML that must be valid throughout. If a key is repeated, its last value counts. An error
/// gives its line and column.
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
    /// Nothing follows the key.
    Empty,
    Null,
    /// Text, a number or a flag, as it is written. Aliases share it.
    Plain(Rc<str>),
    /// Text in quotes, or in a block.
    Quoted(Rc<str>),
    ListOfScalars,
    /// Any other list, or a mapping.
    Collection,
}

impl Value {
    fn unquoted(text: &str) -> Self {
        match text {
            "" => Self::Empty,
            "~" | "null" | "Null" | "NULL" => Self::Null,
            _ => Self::Plain(text.into()),
        }
    }

    pub fn is_null(&self) -> bool {
        matches!(self, Self::Empty | Self::Null)
    }

    /// Returns `None` for null, a list or a mapping.
    pub fn text(&self) -> Option<&Rc<str>> {
        match self {
            Self::Plain(text) | Self::Quoted(text) => Some(text),
            _ => None,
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
    /// Where a second document starts. Its keys are taken like the first one's.
    pub second_document_row: Option<usize>,
}

impl Mapping {
    pub fn read(text: &str) -> Self {
        match parse_entries(text, 1) {
            Ok(mapping) => mapping,
            Err(error) => Self::read_key_by_key(text, error.row),
        }
    }

    /// Reads a file that is not valid as a whole, and whose first error is in `error_row`.
    fn read_key_by_key(text: &str, error_row: usize) -> Self {
        let mut mapping = Self::default();
        for block in split_into_blocks(text) {
            match parse_entries(&block.text, block.row) {
                Ok(valid) => mapping.entries.extend(valid.entries),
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

    /// Rescues a value that needed quotes, as in `name: Re: Zero`, or a space after its colon.
    fn take_as_written(&mut self, block: &Block) {
        let row = block.row;
        let first_row = block.text.lines().next().unwrap_or_default();
        let Some(KeyedRow { key, rest }) = split_key(first_row) else {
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

/// A key or a value.
struct Node {
    value: Value,
    row: usize,
}

/// Reads valid YAML that is a mapping or is empty. `first_row` is its place in the file.
fn parse_entries(text: &str, first_row: usize) -> std::result::Result<Mapping, SyntaxError> {
    let mut mapping = Mapping::default();
    let mut document_count = 0;
    let mut anchors = HashMap::default();
    let mut pending_key: Option<Node> = None;
    // This is how many lists and mappings are open. The keys that we want are inside one.
    let mut depth = 0;
    for parsed in Parser::new_from_str(text) {
        let (event, span) = parsed.map_err(|error| SyntaxError {
            row: first_row + error.marker().line() - 1,
        })?;
        let row = first_row + span.start.line() - 1;
        if let Some(mut value) = value_started_by(&event, &mut anchors) {
            // The parser gives `~` for a value that is not there.
            if matches!(value, Value::Null) && span.is_empty() {
                value = Value::Empty;
            }
            let is_mapping = matches!(event, Event::MappingStart { .. });
            if depth == 0 && !is_mapping && !value.is_null() {
                return Err(SyntaxError { row });
            }
            if depth == 1 {
                match pending_key.take() {
                    None => pending_key = Some(Node { value, row }),
                    Some(key) => push_entry(&mut mapping.entries, key, value),
                }
            } else if matches!(value, Value::ListOfScalars | Value::Collection)
                && let Some(outer) = mapping.entries.last_mut()
                && matches!(outer.value, Value::ListOfScalars)
            {
                outer.value = Value::Collection;
            }
        }
        match event {
            Event::MappingStart { .. } | Event::SequenceStart { .. } => depth += 1,
            Event::MappingEnd { .. } | Event::SequenceEnd { .. } => depth -= 1,
            Event::DocumentStart { .. } => {
                document_count += 1;
                if document_count == 2 {
                    mapping.second_document_row = Some(row);
                }
            }
            _ => {}
        }
    }
    Ok(mapping)
}

/// A scalar or a list is also added to `anchors`, where a later alias finds it.
fn value_started_by(event: &Event, anchors: &mut HashMap<usize, Value>) -> Option<Value> {
    match event {
        Event::Scalar {
            value,
            style,
            anchor_id,
            ..
        } => {
            let value = if matches!(style, ScalarStyle::Plain { .. }) {
                Value::unquoted(value)
            } else {
                Value::Quoted(value.as_ref().into())
            };
            anchors.insert(*anchor_id, value.clone());
            Some(value)
        }
        Event::Alias { anchor_id, .. } => {
            Some(anchors.get(anchor_id).cloned().unwrap_or(Value::Collection))
        }
        Event::SequenceStart { anchor_id, .. } => {
            anchors.insert(*anchor_id, Value::ListOfScalars);
            Some(Value::ListOfScalars)
        }
        Event::MappingStart { .. } => Some(Value::Collection),
        _ => None,
    }
}

/// An entry whose key is null or a collection is left out.
fn push_entry(entries: &mut Vec<Entry>, key: Node, value: Value) {
    if let Some(name) = key.value.text() {
        entries.push(Entry {
            key: name.clone(),
            value,
            row: key.row,
        });
    }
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
        let keyed = split_key(content);
        if let Some(block) = blocks.last_mut() {
            let is_filler = content.is_empty() || content.starts_with('#');
            let is_item = block.is_open && content.starts_with("- ");
            let is_inside = indent > block.indent && (block.is_open || keyed.is_none());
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
            is_open: keyed.is_some_and(|keyed| opens_value(keyed.rest)),
        });
    }
    blocks
}

/// Whether a value that begins like this goes on in the lines below. It does if it is nested, is a
/// block of text, or has an open quote.
fn opens_value(rest: &str) -> bool {
    match rest.chars().next() {
        None | Some('#' | '|' | '>') => true,
        Some(quote @ ('"' | '\'')) => !rest[1..].contains(quote),
        Some(_) => false,
    }
}

/// A line that starts with a key.
struct KeyedRow<'a> {
    key: &'a str,
    /// What follows the colon.
    rest: &'a str,
}

fn split_key(row: &str) -> Option<KeyedRow<'_>> {
    // A Chinese input method types a full-width colon.
    let (key, rest) = row.split_once([':', '：'])?;
    let key = key.trim().trim_matches(['"', '\'']);
    let is_name_character = |character: char| character.is_alphanumeric() || character == '_';
    if key.is_empty() || !key.chars().all(is_name_character) {
        return None;
    }
    Some(KeyedRow {
        key,
        rest: rest.trim(),
    })
}

fn without_quotes_or_comment(text: &str) -> &str {
    for quote in ['"', '\''] {
        if let Some(rest) = text.strip_prefix(quote)
            && let Some(inside) = rest.strip_suffix(quote)
        {
            return inside;
        }
    }
    match text.split_once(" #") {
        Some((value, _comment)) => value.trim_end(),
        None => text,
    }
}
