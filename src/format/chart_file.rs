//! The result of reading a chart file.

use super::error::Result;
use super::kind::Format;
use super::metadata::Metadata;
use crate::chart::{Chart, Effect};
use crate::report::{Finding, limits};

#[derive(Clone, Debug)]
pub struct ChartFile {
    pub chart: Chart,
    pub format: Format,
    pub metadata: Metadata,
    pub findings: Vec<Finding>,
    /// The shader effects that the chart's own file has.
    pub effects: Vec<Effect>,
}

impl ChartFile {
    pub(super) fn new(
        chart: Chart,
        format: Format,
        metadata: Metadata,
        findings: Vec<Finding>,
    ) -> Result<Self> {
        limits::within(chart.note_count(), limits::NOTES, "limit-notes")?;
        Ok(Self {
            chart,
            format,
            metadata,
            findings,
            effects: Vec::new(),
        })
    }
}
