//! The info files and extra.json: reading them, and telling whether they belong to a chart.

use std::sync::Arc;

use super::choose_chart::chart_named_by;
use super::choose_media::OpenedAs;
use super::error::{PackageError, Result};
use super::files::{Content, Files, fold};
use super::search::Search;
use crate::chart::{Chart, Extra};
use crate::format::{self, Info};
use crate::msg;
use crate::report::{Finding, Rule, limits};

pub const EXTRA_NAME: &str = "extra.json";

/// An info file's descriptions, split by the chart that they are for.
#[derive(Default)]
pub struct SplitInfos {
    pub own: Vec<Info>,
    pub others: Vec<Info>,
    /// Phira reads only a package's first info file. A loose chart has only those that name it.
    pub file_for_phira: Option<&'static str>,
}

/// What the info files of a folder say, in order of precedence.
#[derive(Default)]
pub struct InfoFiles {
    pub infos: Vec<Info>,
    /// The file that each of `infos` came from.
    file_names: Vec<&'static str>,
    unreadable: Vec<Finding>,
}

fn unreadable(name: &str, cause: &PackageError) -> Finding {
    let rule = cause.rule();
    Finding::new(rule, msg!("file-ignored", file = name, cause = cause)).at_path(name)
}

fn read_info_file(files: &Files, name: &str) -> Result<Vec<Info>> {
    let bytes = files.read_within(name, limits::INFO_BYTES)?;
    Ok(Info::read(name, &bytes)?)
}

impl InfoFiles {
    pub fn read(files: &Files) -> Self {
        /// Each description is matched against the package's files.
        const MAX_INFOS: usize = 64;
        let mut read = Self::default();
        for name in Info::FILE_NAMES {
            if !files.has(name) {
                continue;
            }
            match read_info_file(files, name) {
                Ok(infos) => read.infos.extend(infos),
                Err(cause) => read.unreadable.push(unreadable(name, &cause)),
            }
            read.infos.truncate(MAX_INFOS);
            read.file_names.resize(read.infos.len(), name);
        }
        read
    }

    /// Tells the chart's own descriptions from the others. It reports what is wrong in its own, and
    /// an info file that may have been meant for it but is not applied.
    pub fn split(
        self,
        files: &Files,
        chart_name: &str,
        opened: OpenedAs,
        findings: &mut Vec<Finding>,
    ) -> SplitInfos {
        const MAX_COMPLAINTS: usize = 8;
        findings.extend(self.unreadable);
        let mut split = SplitInfos::default();
        if opened == OpenedAs::Package {
            split.file_for_phira = Info::FILE_NAMES.into_iter().find(|name| files.has(name));
        }
        let mut unclaimed = None;
        for (info, file) in self.infos.into_iter().zip(self.file_names) {
            let is_own = match chart_named_by(&info, files) {
                Some(named) => fold(&named) == fold(chart_name),
                None if opened == OpenedAs::Package => true,
                // This is the chart that Phira takes when info.yml names none.
                None => info.chart.is_none() && fold(chart_name) == "chart.json",
            };
            if !is_own {
                if info.chart.is_none() {
                    unclaimed.get_or_insert(file);
                }
                split.others.push(info);
                continue;
            }
            for cause in info.complaints.iter().take(MAX_COMPLAINTS) {
                let message = msg!("value-ignored", file = file, cause = cause.clone());
                findings.push(Finding::new(Rule::Unsupported, message).at_path(file));
            }
            split.file_for_phira.get_or_insert(file);
            split.own.push(info);
        }
        if let Some(file) = unclaimed
            && split.own.is_empty()
        {
            let message = msg!("info-not-applied", file = file, name = chart_name);
            findings.push(Finding::new(Rule::Unsupported, message).at_path(file));
        }
        split
    }
}

/// Why the extra.json beside a loose chart may be another chart's, if it may.
pub fn why_extra_is_foreign(
    files: &Files,
    chart_name: &str,
    infos: &SplitInfos,
) -> Option<Finding> {
    if !files.has(EXTRA_NAME) {
        return None;
    }
    let mut other_charts = Search::new(files, Content::Chart).first(2);
    other_charts.retain(|name| fold(name) != fold(chart_name));
    if infos.own.is_empty() {
        other_charts.extend(infos.others.iter().filter_map(|info| info.chart.clone()));
    }
    let other = other_charts.first()?;
    // Once the other chart is gone, extra.json applies.
    files.resolve(other);
    let message = msg!("extra-not-applied", other = other, name = chart_name);
    Some(Finding::new(Rule::Unsupported, message).at_path(EXTRA_NAME))
}

/// extra.json as it was read, and its bytes, which are kept for a reading by other rules.
#[derive(Default)]
pub struct ReadExtra {
    pub extra: Extra,
    pub bytes: Option<Arc<Vec<u8>>>,
}

pub fn read_extra(files: &Files, chart: &Chart, findings: &mut Vec<Finding>) -> ReadExtra {
    if !files.has(EXTRA_NAME) {
        return ReadExtra::default();
    }
    try_read_extra(files, chart, findings).unwrap_or_else(|cause| {
        findings.push(unreadable(EXTRA_NAME, &cause));
        ReadExtra::default()
    })
}

fn try_read_extra(files: &Files, chart: &Chart, findings: &mut Vec<Finding>) -> Result<ReadExtra> {
    let bytes = files.read_within(EXTRA_NAME, limits::EXTRA_BYTES)?;
    let file = format::read_extra(&bytes, &chart.tempo, chart.rules)?;
    findings.extend(file.findings);
    Ok(ReadExtra {
        extra: file.extra,
        bytes: Some(Arc::new(bytes)),
    })
}
