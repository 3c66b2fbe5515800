//! What an info file says about one chart.

use crate::Message;
use crate::format::kind::Format;
use crate::format::metadata::Metadata;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Info {
    /// The name of the chart's file.
    pub chart: Option<String>,
    pub metadata: Metadata,
    /// In seconds. It is added to the chart's own offset.
    pub offset: Option<f64>,
    pub aspect_ratio: Option<f64>,
    pub background_dim: Option<f64>,
    pub difficulty: Option<f64>,
    /// The credits and the level that info.yml has a key for, but leaves empty.
    pub blank_keys: Vec<&'static str>,
    pub phira: PhiraSwitches,
    /// There is one for each value that was left out, with its key and its line.
    pub complaints: Vec<Message>,
}

/// These count only under Phira's rules.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PhiraSwitches {
    /// Without it, Phira guesses the format from the chart's content.
    pub format: Option<NamedFormat>,
    pub hold_partial_cover: bool,
    pub note_uniform_scale: bool,
    /// The file calls this `useRpe170Speed`.
    pub eases_speed: bool,
    /// The length of a plain line, in stage widths.
    pub line_length: Option<f64>,
}

/// A value of info.yml's `format`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NamedFormat {
    Rpe,
    Pec,
    Official,
    /// Phira's own binary format.
    Binary,
}

impl NamedFormat {
    pub const ALL: [Self; 4] = [Self::Rpe, Self::Pec, Self::Official, Self::Binary];

    pub fn of(format: Format) -> Self {
        match format {
            Format::Rpe => Self::Rpe,
            Format::Pec => Self::Pec,
            Format::Official => Self::Official,
        }
    }

    pub fn from_word(word: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|format| format.word() == word)
    }

    /// How info.yml spells it.
    pub fn word(self) -> &'static str {
        match self {
            Self::Rpe => "rpe",
            Self::Pec => "pec",
            Self::Official => "pgr",
            Self::Binary => "pbc",
        }
    }
}

impl Info {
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
