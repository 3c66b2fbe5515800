//! Reads an opened package's chart again, by other rules.

use std::sync::Arc;

use super::error::Result;
use super::opened::Package;
use crate::chart::{Extra, Rules};
use crate::format::{self, Info, PhiraSwitches};
use crate::time::Offset;

impl Package {
    /// The same package, played by those rules. It does not go back to the disk.
    pub fn under(&self, rules: Rules) -> Result<Self> {
        self.read_again(self.chart_bytes.clone(), rules, self.info.phira)
    }

    /// The package as Phira would play it if info.yml had those switches.
    pub fn under_phira_with(&self, switches: PhiraSwitches) -> Result<Self> {
        self.read_again(self.chart_bytes.clone(), Rules::Phira, switches)
    }

    /// The package with `chart_bytes` as its chart's file.
    pub(super) fn read_again(
        &self,
        chart_bytes: Arc<Vec<u8>>,
        rules: Rules,
        switches: PhiraSwitches,
    ) -> Result<Self> {
        let document = format::read_under(&chart_bytes, rules, &switches)?;
        let mut chart = document.chart;
        chart.offset = chart.offset + Offset::from_seconds(self.info.offset.unwrap_or(0.0));
        let mut extra = match &self.extra_bytes {
            Some(bytes) => format::read_extra(bytes, &chart.tempo, rules)?.extra,
            None => Extra::default(),
        };
        extra.add_effects_of_chart(document.effects);
        Ok(Self {
            extra,
            chart,
            chart_findings: document.findings,
            info: Info {
                phira: switches,
                ..self.info.clone()
            },
            source: self.source.clone(),
            files: self.files.clone(),
            named_chart: self.named_chart.clone(),
            prefix: self.prefix.clone(),
            chart_name: self.chart_name.clone(),
            chart_choices: self.chart_choices.clone(),
            chart_bytes,
            is_loose_file: self.is_loose_file,
            music: self.music.clone(),
            illustration: self.illustration.clone(),
            extra_bytes: self.extra_bytes.clone(),
            findings: self.findings.clone(),
            music_finding: self.music_finding.clone(),
            illustration_finding: self.illustration_finding.clone(),
            choice_notice: self.choice_notice.clone(),
            format: document.format,
            info_file: self.info_file,
            takes_extra: self.takes_extra,
        })
    }
}
