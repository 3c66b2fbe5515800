//! A package's info.yml, info.txt or info.csv.

use serde::Deserialize;

use super::json::Number;
use super::{Metadata, decode};
use crate::{Message, Result, limits, msg};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Info {
    pub chart: Option<String>,
    pub metadata: Metadata,
    /// Seconds, added to the chart's own.
    pub offset: Option<f64>,
    pub aspect_ratio: Option<f64>,
    pub background_dim: Option<f64>,
    pub phira: PhiraSwitches,
    /// Values that were left out because they are no numbers.
    pub complaints: Vec<Message>,
}

/// These change what Phira does, and so what the checker reports. They never change how we play.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PhiraSwitches {
    pub names_format: bool,
    pub hold_partial_cover: bool,
    pub note_uniform_scale: bool,
    pub eases_speed: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Yaml {
    name: Option<String>,
    level: Option<String>,
    charter: Option<String>,
    composer: Option<String>,
    illustrator: Option<String>,
    chart: Option<String>,
    music: Option<String>,
    illustration: Option<String>,
    format: Option<String>,
    offset: Number,
    aspect_ratio: Number,
    background_dim: Number,
    hold_partial_cover: Option<bool>,
    note_uniform_scale: Option<bool>,
    use_rpe170_speed: Option<bool>,
}

/// Reads YAML. Of a repeated key the last counts, and an error gives its line and column.
pub fn parse_yaml<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    limits::within(bytes.len(), limits::INFO_BYTES, "limit-bytes")?;
    let options = serde_saphyr::options! {
        duplicate_keys: serde_saphyr::DuplicateKeyPolicy::LastWins,
        with_snippet: false,
    };
    serde_saphyr::from_str_with_options(&decode(bytes), options).map_err(Message::quoting)
}

fn filled(text: Option<String>) -> Option<String> {
    text.map(|text| {
        text.trim_matches(|c: char| c == '\0' || c.is_whitespace())
            .to_owned()
    })
    .filter(|text| !text.is_empty())
}

impl Info {
    /// In order of precedence.
    pub const FILE_NAMES: [&str; 3] = ["info.yml", "info.txt", "info.csv"];

    /// One `Info` for each chart that the file describes. `name` is one of [`Self::FILE_NAMES`].
    pub fn read(name: &str, bytes: &[u8]) -> Result<Vec<Self>> {
        limits::within(bytes.len(), limits::INFO_BYTES, "limit-bytes")?;
        match name {
            "info.yml" => Ok(vec![Self::from_yaml(
                parse_yaml::<Option<Yaml>>(bytes)?.unwrap_or_default(),
            )]),
            "info.txt" => Ok(Self::from_text(&decode(bytes))),
            _ => Self::from_csv(&decode(bytes)),
        }
    }

    fn from_yaml(yaml: Yaml) -> Self {
        Self {
            chart: filled(yaml.chart),
            metadata: Metadata {
                name: filled(yaml.name),
                level: filled(yaml.level),
                charter: filled(yaml.charter),
                composer: filled(yaml.composer),
                illustrator: filled(yaml.illustrator),
                music: filled(yaml.music),
                illustration: filled(yaml.illustration),
            },
            offset: yaml.offset.given(),
            aspect_ratio: yaml.aspect_ratio.given(),
            background_dim: yaml.background_dim.given(),
            phira: PhiraSwitches {
                names_format: yaml.format.is_some(),
                hold_partial_cover: yaml.hold_partial_cover == Some(true),
                note_uniform_scale: yaml.note_uniform_scale == Some(true),
                eases_speed: yaml.use_rpe170_speed == Some(true),
            },
            complaints: Vec::new(),
        }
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
        Err(msg!("csv-no-header"))
    }

    fn set(&mut self, key: &str, value: &str, row: usize) {
        let Some(value) = filled(Some(value.to_owned())) else {
            return;
        };
        let mut number = || {
            let number = value.parse().ok().filter(|number: &f64| number.is_finite());
            self.complaints.extend(number.is_none().then(|| {
                msg!(
                    "error-in-row",
                    row = row,
                    cause = msg!("not-a-number", text = &value)
                )
            }));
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
