//! A package's info.yml, info.txt or info.csv.

use super::yaml::{Entry, InvalidRow, Mapping, Value};
use super::{Metadata, decode};
use crate::format::error::{FormatError, Result};
use crate::report::limits;
use crate::{Message, msg};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Info {
    pub chart: Option<String>,
    pub metadata: Metadata,
    /// Seconds, added to the chart's own.
    pub offset: Option<f64>,
    pub aspect_ratio: Option<f64>,
    pub background_dim: Option<f64>,
    pub phira: PhiraSwitches,
    /// One for each value that was left out, with its key and its line.
    pub complaints: Vec<Message>,
    /// The lines of info.yml that were read leniently. Phira refuses them.
    pub invalid_rows: Vec<InvalidRow>,
}

/// These change what Phira does, and so what the checker reports. They never change how we play.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PhiraSwitches {
    pub names_format: bool,
    pub hold_partial_cover: bool,
    pub note_uniform_scale: bool,
    pub eases_speed: bool,
}

/// Takes typed values from info.yml. One of the wrong type is left out, with a complaint.
struct YamlValues<'a> {
    entries: &'a [Entry],
    complaints: Vec<Message>,
}

impl<'a> YamlValues<'a> {
    /// Of a repeated key the last counts.
    fn last(&self, key: &str) -> Option<&'a Entry> {
        self.entries.iter().rfind(|entry| &*entry.key == key)
    }

    fn text(&mut self, key: &str) -> Option<String> {
        let entry = self.last(key)?;
        match &entry.value {
            Value::Null => None,
            Value::Scalar(text) => filled(text),
            Value::Collection => {
                self.complaints
                    .push(msg!("info-needs-text", row = entry.row, key = key));
                None
            }
        }
    }

    fn number(&mut self, key: &str) -> Option<f64> {
        let entry = self.last(key)?;
        let number = match &entry.value {
            Value::Null => return None,
            Value::Scalar(text) => parse_number(&filled(text)?),
            Value::Collection => None,
        };
        if number.is_none() {
            self.complaints.push(needs_number(key, entry.row));
        }
        number
    }

    fn is_on(&mut self, key: &str) -> bool {
        let Some(entry) = self.last(key) else {
            return false;
        };
        match &entry.value {
            Value::Null => return false,
            Value::Scalar(text) => match &*text.to_ascii_lowercase() {
                "true" | "yes" | "y" | "on" => return true,
                "false" | "no" | "n" | "off" => return false,
                _ => {}
            },
            Value::Collection => {}
        }
        self.complaints
            .push(msg!("info-needs-flag", row = entry.row, key = key));
        false
    }
}

fn parse_number(text: &str) -> Option<f64> {
    let number = text
        .parse()
        .ok()
        .filter(|number: &f64| number.is_finite())?;
    Some(number.clamp(-limits::MAGNITUDE, limits::MAGNITUDE))
}

fn needs_number(key: &str, row: usize) -> Message {
    msg!("info-needs-number", row = row, key = key)
}

/// Without the NULs and blanks around it, unless nothing is left.
fn filled(text: &str) -> Option<String> {
    let text = text.trim_matches(|c: char| c == '\0' || c.is_whitespace());
    (!text.is_empty()).then(|| text.to_owned())
}

impl Info {
    /// In order of precedence.
    pub const FILE_NAMES: [&str; 3] = ["info.yml", "info.txt", "info.csv"];

    /// One `Info` for each chart that the file describes. `name` is one of [`Self::FILE_NAMES`].
    pub fn read(name: &str, bytes: &[u8]) -> Result<Vec<Self>> {
        limits::within(bytes.len(), limits::INFO_BYTES, "limit-bytes")?;
        match name {
            "info.yml" => Ok(vec![Self::from_yaml(&decode(bytes))?]),
            "info.txt" => Ok(Self::from_text(&decode(bytes))),
            _ => Self::from_csv(&decode(bytes)),
        }
    }

    fn from_yaml(text: &str) -> Result<Self> {
        // An interrupted save can leave NULs at the end.
        let mapping = Mapping::read(text.trim_end_matches('\0'));
        if mapping.entries.is_empty() && !mapping.invalid_rows.is_empty() {
            return Err(FormatError::InfoWithoutKeys);
        }
        let mut values = YamlValues {
            entries: &mapping.entries,
            complaints: Vec::new(),
        };
        Ok(Self {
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
            phira: PhiraSwitches {
                names_format: values.text("format").is_some(),
                hold_partial_cover: values.is_on("holdPartialCover"),
                note_uniform_scale: values.is_on("noteUniformScale"),
                eases_speed: values.is_on("useRpe170Speed"),
            },
            complaints: values.complaints,
            invalid_rows: mapping.invalid_rows,
        })
    }

    /// Rows of `Key: Value`. A `#` starts each chart's block.
    fn from_text(text: &str) -> Vec<Self> {
        let mut blocks = vec![Self::default()];
        for (row, number) in super::text::rows(text).zip(1..) {
            if row.trim() == "#" {
                blocks.push(Self::default());
            } else if let (Some((key, value)), Some(block)) =
                (row.split_once([':', '：']), blocks.last_mut())
            {
                block.set(key, value, number);
            }
        }
        blocks.retain(|block| *block != Self::default());
        blocks
    }

    /// A header, often a second header in Chinese, then a row for each chart.
    fn from_csv(text: &str) -> Result<Vec<Self>> {
        let is_header = |row: &csv::StringRecord| {
            row.iter()
                .any(|cell| cell.trim().eq_ignore_ascii_case("chart"))
        };
        // A spreadsheet's separator follows its locale.
        for delimiter in [b',', b';', b'\t'] {
            let reader = csv::ReaderBuilder::new()
                .has_headers(false)
                .flexible(true)
                .delimiter(delimiter)
                .from_reader(text.as_bytes());
            let mut rows = reader
                .into_records()
                .map_while(std::result::Result::ok)
                .skip_while(|row| !is_header(row));
            let Some(header) = rows.next() else { continue };
            let mut infos = Vec::new();
            for row in rows
                .filter(|row| !is_header(row) && !row.iter().any(|cell| cell.trim() == "谱面"))
                .take(1000)
            {
                let mut info = Self::default();
                // After a CRLF, the library's position is still on the line before.
                let start = row
                    .position()
                    .map_or(0, |position| position.byte() as usize);
                let number = text
                    .bytes()
                    .take(start + 1)
                    .filter(|&byte| byte == b'\n')
                    .count()
                    + 1;
                header
                    .iter()
                    .zip(&row)
                    .for_each(|(key, value)| info.set(key, value, number));
                infos.extend(Some(info).filter(|info| *info != Self::default()));
            }
            return Ok(infos);
        }
        Err(FormatError::CsvWithoutHeader)
    }

    fn set(&mut self, key: &str, value: &str, row: usize) {
        let Some(value) = filled(value) else {
            return;
        };
        let mut number = || {
            let number = parse_number(&value);
            if number.is_none() {
                self.complaints.push(needs_number(key.trim(), row));
            }
            number
        };
        let metadata = &mut self.metadata;
        match &*key.trim().to_ascii_lowercase() {
            "chart" => self.chart = Some(value),
            "name" => metadata.name = Some(value),
            "level" => metadata.level = Some(value),
            "illustrator" => metadata.illustrator = Some(value),
            "song" | "music" => metadata.music = Some(value),
            "picture" | "image" => metadata.illustration = Some(value),
            "composer" | "artist" | "musician" => metadata.composer = Some(value),
            "charter" | "designer" => metadata.charter = Some(value),
            "aspectratio" => self.aspect_ratio = number(),
            "backgrounddim" => self.background_dim = number(),
            _ => {}
        }
    }

    /// Fills the gaps in `self` from `other`.
    pub fn or(self, other: Self) -> Self {
        Self {
            chart: self.chart.or(other.chart),
            metadata: self.metadata.or(other.metadata),
            offset: self.offset.or(other.offset),
            aspect_ratio: self.aspect_ratio.or(other.aspect_ratio),
            background_dim: self.background_dim.or(other.background_dim),
            ..self
        }
    }
}
