//! Reads the root of an official chart, and gathers its lines.

use super::clock::chart_tempo;
use super::line::read_line;
use super::raw;
use super::values::Version;
use crate::chart::{Chart, Rules};
use crate::format::chart_file::ChartFile;
use crate::format::error::Result;
use crate::format::json::ChartText;
use crate::format::kind::Format;
use crate::format::metadata::Metadata;
use crate::format::rpe::raw::Root;
use crate::msg;
use crate::report::{Cause, Finding, Rule};

pub fn read(text: &ChartText, root: &Root) -> Result<ChartFile> {
    let version = Version::of(root)?;
    let outcomes = text.lines(|raw: raw::Line, position| read_line(&raw, position, version))?;
    let timed_lines = outcomes.into_iter().collect::<Result<Vec<_>>>()?;

    let tempo = chart_tempo(timed_lines.first().map(|first| &first.clock))?;
    let mut findings = check_root(root);
    let mut lines = Vec::with_capacity(timed_lines.len());
    for mut timed in timed_lines {
        timed.line.bpm_factor = timed.clock.bpm_factor(&tempo);
        lines.push(timed.line);
        findings.extend(timed.findings);
    }

    let chart = Chart::new(lines, tempo, offset_seconds(root), Rules::Rpe);
    ChartFile::new(chart, Format::Official, Metadata::default(), findings)
}

/// An offset that is not a number counts as 0.
pub fn offset_seconds(root: &Root) -> f64 {
    let seconds = root.official_offset.or(0.0);
    if seconds.is_nan() { 0.0 } else { seconds }
}

fn check_root(root: &Root) -> Vec<Finding> {
    let mut findings = Vec::new();
    for key in root
        .key_issues
        .except(&["blockAreaList"])
        .unsupported_keys()
    {
        let message = msg!("unsupported-official-key", key = key);
        let mut finding = Finding::new(Rule::Unsupported, message).at_path(key);
        finding.cause = Some(Cause::in_list(key, &finding.message));
        findings.push(finding);
    }
    findings
}
