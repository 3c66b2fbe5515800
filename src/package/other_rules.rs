//! Reads an opened package's chart again, by other rules.

use super::error::{PackageError, Result};
use super::opened::Package;
use crate::chart::{Extra, Rules};
use crate::format::{self, Info, PhiraSwitches};
use crate::time::Offset;

impl Package {
    /// The same package, played by those rules. It does not go back to the disk.
    pub fn under(&self, rules: Rules) -> Result<Self> {
        self.read_again(rules, self.info.phira)
    }

    /// The package as Phira would play it if info.yml had those switches.
    pub fn under_phira_with(&self, switches: PhiraSwitches) -> Result<Self> {
        self.read_again(Rules::Phira, switches)
    }

    fn read_again(&self, rules: Rules, switches: PhiraSwitches) -> Result<Self> {
        let document = format::read_under(&self.chart_bytes, rules, &switches)
            .map_err(|error| PackageError::from(error).in_file(self.path_of(&self.chart_name)))?;
        let mut chart = document.chart;
        chart.offset = chart.offset + Offset::from_seconds(self.info.offset.unwrap_or(0.0));
        let extra = match &self.extra_bytes {
            Some(bytes) => format::read_extra(bytes, &chart.tempo, rules)?.extra,
            None => Extra::default(),
        };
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
            chart_bytes: self.chart_bytes.clone(),
            music: self.music.clone(),
            illustration: self.illustration.clone(),
            extra_bytes: self.extra_bytes.clone(),
            findings: self.findings.clone(),
            music_finding: self.music_finding.clone(),
            illustration_finding: self.illustration_finding.clone(),
            choice_notice: self.choice_notice.clone(),
            format: self.format,
            info_file: self.info_file,
            takes_extra: self.takes_extra,
        })
    }
}
