//! Whole files that Phira refuses.

use crate::msg;
use crate::package::Package;
use crate::report::{Finding, Rule};

/// Unless info.yml names the format, Phira guesses it from the chart's first bytes.
pub fn unrecognised_file(package: &Package) -> Option<Finding> {
    if package.is_bare_utf8 || package.info.phira.names_format {
        return None;
    }
    let message = msg!("phira-not-bare-utf8");
    Some(Finding::new(Rule::PhiraRefuses, message))
}

pub fn invalid_info(package: &Package) -> Vec<Finding> {
    /// A file with more mistakes than this is easier to write again than to mend.
    const MAX_LISTED: usize = 20;
    let mut findings = Vec::new();
    for invalid in package.info.invalid_rows.iter().take(MAX_LISTED) {
        let message = match &invalid.key {
            Some(key) => msg!("phira-invalid-yaml-value", row = invalid.row, key = key),
            None => msg!("phira-invalid-yaml", row = invalid.row),
        };
        findings.push(Finding::new(Rule::PhiraRefuses, message).at_path("info.yml"));
    }
    findings
}
