//! Why Phira would refuse a package's info file or its extra.json.

use super::error::PackageError;
use super::opened::Package;
use super::side_files::EXTRA_NAME;
use crate::format::refusals;
use crate::report::{Finding, Rule, limits};

impl Package {
    /// This reads the two files again, so that merely playing a chart does not pay for it.
    pub fn side_file_refusals(&self) -> Vec<Finding> {
        let mut findings = self.info_refusals();
        if self.takes_extra
            && let Some(bytes) = self.read_as_phira(EXTRA_NAME, limits::EXTRA_BYTES)
        {
            findings.extend(refusals::of_extra(&bytes, self.chart.lines.len()));
        }
        findings
    }

    fn info_refusals(&self) -> Vec<Finding> {
        /// A file with more mistakes than this is easier to write again than to mend.
        const MAX_LISTED: usize = 20;
        let Some(name) = self.info_file else {
            return Vec::new();
        };
        let Some(bytes) = self.read_as_phira(name, limits::INFO_BYTES) else {
            return Vec::new();
        };
        let messages = match name {
            "info.yml" => refusals::of_info_yml(&bytes),
            "info.txt" => refusals::of_info_txt(&bytes),
            _ => refusals::of_info_csv(&bytes),
        };
        let mut findings = Vec::new();
        for message in messages.into_iter().take(MAX_LISTED) {
            findings.push(Finding::new(Rule::PhiraRefuses, message).at_path(name));
        }
        findings
    }

    /// Phira minds a name's letter case, and does not take an empty file for none.
    fn read_as_phira(&self, name: &str, max_bytes: usize) -> Option<Vec<u8>> {
        if self.files.resolve(name)? != name {
            return None;
        }
        match self.files.read_within(name, max_bytes) {
            Ok(bytes) => Some(bytes),
            Err(PackageError::Empty) => Some(Vec::new()),
            Err(_) => None,
        }
    }
}
