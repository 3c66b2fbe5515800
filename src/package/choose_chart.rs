//! Picks one of a package's charts.

use super::choose_media::is_same_path;
use super::error::{PackageError, Result};
use super::files::{Content, Files};
use super::locate::{Location, has_phira_binary_extension, inside, obstacle, wanted_chart};
use super::search::Search;
use crate::format::Info;
use crate::report::{Argument, Finding, Rule};
use crate::{Message, msg};

/// The chart that was on screen before a reload.
#[derive(Clone, Debug)]
pub struct PreviousChart {
    /// Its name in its folder.
    pub name: String,
    /// The [`Location::prefix`] of its folder, which changes as sibling folders come and go.
    pub prefix: String,
    /// The [`Files::full_path`] of its folder, which changes if a wrapping folder is renamed.
    pub folder: String,
    /// What the info files named then.
    pub named: Option<String>,
}

impl PreviousChart {
    pub fn full_path(&self) -> String {
        format!("{}{}", self.folder, self.name)
    }
}

pub struct ChartChoice {
    /// Its name in the location's folder.
    pub name: String,
    /// What to say when several charts made the choice uncertain.
    pub notice: Option<Message>,
    /// What to say when it stands in for the chart that the info files name.
    pub stand_in: Option<Finding>,
}

/// The file that an info file names as its chart, if that is there.
pub fn chart_named_by(info: &Info, files: &Files) -> Option<String> {
    Search::new(files, Content::Chart).named(info.chart.as_deref()?)
}

/// The first chart that the info files name.
pub fn first_named_chart(infos: &[Info]) -> Option<&String> {
    infos.iter().find_map(|info| info.chart.as_ref())
}

/// `wanted` is what the user asked for.
pub fn choose_chart(
    location: &Location,
    infos: &[Info],
    wanted: Option<&str>,
    previous: Option<&PreviousChart>,
) -> Result<ChartChoice> {
    const MAX_LISTED: usize = 20;
    let files = &location.files;
    let choices = &location.choices[..location.choices.len().min(MAX_LISTED)];
    if let Some(wanted) = wanted {
        let in_folder = inside(wanted, &location.prefix).unwrap_or(wanted);
        // A user who names only a folder leaves the choice within it to us.
        if !in_folder.is_empty() {
            let Some(name) = wanted_chart(files, in_folder) else {
                return Err(PackageError::WantedChartAbsent {
                    wanted: wanted.to_owned(),
                    charts: choices.to_vec(),
                });
            };
            return Ok(ChartChoice {
                name,
                notice: None,
                stand_in: None,
            });
        }
    }

    let named = first_named_chart(infos);
    let described = infos.iter().find_map(|info| chart_named_by(info, files));
    let name = if let Some(kept) = kept_chart(location, named, previous) {
        kept
    } else if let Some(name) = described.as_ref().or(location.charts.first()) {
        name.clone()
    } else {
        return Err(why_no_chart(files, named));
    };

    let has_rivals_here = described.is_none() && location.charts.len() > 1;
    let has_rivals_elsewhere = wanted.is_none() && location.choices.len() > location.charts.len();
    let mut choice = ChartChoice {
        name,
        notice: None,
        stand_in: None,
    };
    if has_rivals_here || has_rivals_elsewhere {
        let path = format!("{}{}", location.prefix, choice.name);
        choice.notice = Some(msg!(
            "several-charts",
            name = path,
            charts = Argument::list(choices)
        ));
    }
    let is_named_exactly = |info: &Info| match &info.chart {
        Some(named) => is_same_path(named, &choice.name),
        None => false,
    };
    if let Some(named) = named
        && !infos.iter().any(is_named_exactly)
    {
        let message = msg!("chart-stands-in", named = named, file = &choice.name);
        choice.stand_in = Some(Finding::new(Rule::MissingFile, message).as_warning());
    }
    Ok(choice)
}

/// A reload keeps to its chart, so that no other takes its place while its file is being written.
/// Only an info file that now names another chart changes it.
fn kept_chart(
    location: &Location,
    named: Option<&String>,
    previous: Option<&PreviousChart>,
) -> Option<String> {
    let previous = previous?;
    if named.is_some() && named != previous.named.as_ref() {
        return None;
    }
    if location.files.full_path() == previous.folder || location.prefix == previous.prefix {
        return Some(previous.name.clone());
    }
    // Its folder has no chart now. Reading this path fails, and the error names it.
    Some(previous.full_path())
}

fn why_no_chart(files: &Files, named: Option<&String>) -> PackageError {
    if let Some(cause) = obstacle(files) {
        return cause;
    }
    match named {
        Some(named) => PackageError::NamedChartAbsent(named.clone()),
        None => PackageError::NoChart,
    }
}

/// Whether a chart file that cannot be read is in Phira's binary format, which has no signature.
pub fn is_phira_binary(name: &str, bytes: &[u8], infos: &[Info]) -> bool {
    let is_declared = infos.iter().any(|info| info.phira.format.is_some());
    let is_binary = bytes.contains(&0) && encoding_rs::Encoding::for_bom(bytes).is_none();
    has_phira_binary_extension(name) || (is_declared && is_binary && !bytes.starts_with(b"{"))
}
