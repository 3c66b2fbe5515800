//! Reads info.yml, which is Phira's info file.

use super::model::{Info, NamedFormat, PhiraSwitches};
use crate::format::error::{FormatError, Result};
use crate::format::metadata::Metadata;
use crate::format::text::{parse_number, without_padding};
use crate::format::yaml::{Entry, Mapping, Value};
use crate::{Message, msg};

pub fn read(text: &str) -> Result<Info> {
    // An interrupted save can leave NULs at the end.
    let mapping = Mapping::read(text.trim_end_matches('\0'));
    if mapping.entries.is_empty() && !mapping.invalid_rows.is_empty() {
        return Err(FormatError::InfoWithoutKeys);
    }
    let mut values = TypedValues {
        entries: &mapping.entries,
        complaints: Vec::new(),
    };
    Ok(Info {
        chart: values.text("chart"),
        metadata: Metadata {
            name: values.text("name"),
            level: values.text("level"),
            charter: values.text("charter"),
            composer: values.text("composer"),
            illustrator: values.text("illustrator"),
            music: values.text("music"),
            illustration: values.text("illustration"),
        },
        offset: values.number("offset"),
        aspect_ratio: values.number("aspectRatio"),
        background_dim: values.number("backgroundDim"),
        difficulty: values.number("difficulty"),
        blank_keys: values.blank_among(&["composer", "charter", "illustrator", "level"]),
        phira: PhiraSwitches {
            format: values
                .text("format")
                .and_then(|word| NamedFormat::from_word(&word)),
            hold_partial_cover: values.flag("holdPartialCover"),
            note_uniform_scale: values.flag("noteUniformScale"),
            eases_speed: values.flag("useRpe170Speed"),
            line_length: values.number("lineLength"),
        },
        complaints: values.complaints,
    })
}

/// Takes typed values from the entries. One of the wrong type is left out, with a complaint.
struct TypedValues<'a> {
    entries: &'a [Entry],
    complaints: Vec<Message>,
}

impl<'a> TypedValues<'a> {
    /// If a key is repeated, its last value counts.
    fn entry(&self, key: &str) -> Option<&'a Entry> {
        self.entries.iter().rfind(|entry| &*entry.key == key)
    }

    fn text(&mut self, key: &str) -> Option<String> {
        let entry = self.entry(key)?;
        match &entry.value {
            Value::Empty | Value::Null => None,
            Value::Plain(text) | Value::Quoted(text) => without_padding(text).map(str::to_owned),
            Value::ListOfScalars | Value::Collection => {
                let complaint = msg!("info-needs-text", row = entry.row, key = key);
                self.complaints.push(complaint);
                None
            }
        }
    }

    fn blank_among(&self, keys: &[&'static str]) -> Vec<&'static str> {
        let is_blank = |key: &&str| match self.entry(key).map(|entry| &entry.value) {
            Some(Value::Empty | Value::Null) => true,
            Some(Value::Plain(text) | Value::Quoted(text)) => without_padding(text).is_none(),
            Some(Value::ListOfScalars | Value::Collection) | None => false,
        };
        keys.iter().copied().filter(is_blank).collect()
    }

    fn number(&mut self, key: &str) -> Option<f64> {
        let entry = self.entry(key)?;
        let number = match &entry.value {
            Value::Empty | Value::Null => return None,
            Value::Plain(text) | Value::Quoted(text) => parse_number(without_padding(text)?),
            Value::ListOfScalars | Value::Collection => None,
        };
        if number.is_none() {
            let complaint = msg!("info-needs-number", row = entry.row, key = key);
            self.complaints.push(complaint);
        }
        number
    }

    /// A flag that is left out is off.
    fn flag(&mut self, key: &str) -> bool {
        let Some(entry) = self.entry(key) else {
            return false;
        };
        let flag = match &entry.value {
            Value::Empty | Value::Null => return false,
            Value::Plain(text) | Value::Quoted(text) => parse_flag(text),
            Value::ListOfScalars | Value::Collection => None,
        };
        if flag.is_none() {
            let complaint = msg!("info-needs-flag", row = entry.row, key = key);
            self.complaints.push(complaint);
        }
        flag.unwrap_or(false)
    }
}

fn parse_flag(text: &str) -> Option<bool> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "yes" | "y" | "on" => Some(true),
        "false" | "no" | "n" | "off" => Some(false),
        _ => None,
    }
}
