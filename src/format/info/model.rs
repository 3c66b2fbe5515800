//! What an info file says about one chart.

use crate::Message;
use crate::format::metadata::Metadata;
use crate::format::yaml::InvalidRow;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Info {
    /// The name of the chart's file.
    pub chart: Option<String>,
    pub metadata: Metadata,
    /// In seconds. It is added to the chart's own offset.
    pub offset: Option<f64>,
    pub aspect_ratio: Option<f64>,
    pub background_dim: Option<f64>,
    pub phira: PhiraSwitches,
    /// There is one for each value that was left out, with its key and its line.
    pub complaints: Vec<Message>,
    /// The lines of info.yml that were read leniently. Phira refuses them.
    pub invalid_rows: Vec<InvalidRow>,
}

/// These count only under Phira's rules.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PhiraSwitches {
    /// Whether the file gives a `format`.
    pub names_format: bool,
    pub hold_partial_cover: bool,
    pub note_uniform_scale: bool,
    /// The file calls this `useRpe170Speed`.
    pub eases_speed: bool,
    /// The length of a plain line, in stage widths.
    pub line_length: Option<f64>,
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
