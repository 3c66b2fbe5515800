//! Reads the root of an official chart, and gathers its lines.

use super::line::{Version, read_line};
use super::raw;
use crate::chart::Chart;
use crate::format::chart_file::ChartFile;
use crate::format::error::{FormatError, Result};
use crate::format::json::ChartText;
use crate::format::kind::Format;
use crate::format::metadata::Metadata;
use crate::format::rpe::Root;
use crate::msg;
use crate::report::{Finding, Rule};

/// Some charts give this as their `formatVersion`. They are laid out as version 3.
const ALIAS_OF_VERSION_3: f64 = 3473.0;

pub fn read(text: &ChartText, root: &Root) -> Result<ChartFile> {
    let version = match root.official_version.or(0.0) {
        1.0 => Version::One,
        3.0 | ALIAS_OF_VERSION_3 => Version::Three,
        other => return Err(FormatError::UnknownOfficialVersion(other)),
    };
    let outcomes = text.lines(|raw: raw::Line, position| read_line(&raw, position, version))?;
    let timed_lines = outcomes.into_iter().collect::<Result<Vec<_>>>()?;

    // Each line has its own tempo. The chart takes the first line's, and the others get a factor.
    let Some(first) = timed_lines.first() else {
        return Err(FormatError::NoTempo {
            list: "judgeLineList",
        });
    };
    let tempo = first.tempo.clone();
    let mut findings = check_root(root);
    let mut lines = Vec::with_capacity(timed_lines.len());
    for mut timed in timed_lines {
        timed.line.bpm_factor = tempo.bpm(0.0) / timed.tempo.bpm(0.0);
        lines.push(timed.line);
        findings.extend(timed.findings);
    }

    let mut offset_seconds = root.official_offset.or(0.0);
    if offset_seconds.is_nan() {
        offset_seconds = 0.0;
    }
    let chart = Chart::new(lines, tempo, offset_seconds);
    ChartFile::new(chart, Format::Official, Metadata::default(), findings)
}

fn check_root(root: &Root) -> Vec<Finding> {
    let mut findings = Vec::new();
    if root.official_version.or(0.0) == ALIAS_OF_VERSION_3 {
        let message = msg!("phira-official-version", version = ALIAS_OF_VERSION_3);
        findings.push(Finding::new(Rule::PhiraRefuses, message).at_path("formatVersion"));
    }
    for key in root.key_issues.unsupported_keys() {
        let message = msg!("unsupported-official-key", key = key);
        findings.push(Finding::new(Rule::Unsupported, message).at_path(key));
    }
    findings
}
