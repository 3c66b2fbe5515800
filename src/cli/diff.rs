//! `phiscope diff` lists what plays differently in two versions of a chart.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;

use super::terminal::{self, BOLD, GUTTER};
use crate::compare::{Change, Version, diff, passages, summary};
use crate::package::{DiskView, Package, Source, is_autosave};
use crate::report::Language;
use crate::{Result, timecode, tr};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "OLD", help = tr!("cli-diff-old"))]
    old: PathBuf,
    #[arg(value_name = "NEW", help = tr!("cli-diff-new"))]
    new: PathBuf,
    #[arg(long, help = tr!("cli-diff-all"))]
    all: bool,
    #[arg(long, help = tr!("cli-json"))]
    json: bool,
}

/// One change as `--json` prints it.
#[derive(Serialize)]
struct Entry {
    change: &'static str,
    what: &'static str,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<f64>,
}

/// The exit status when the versions differ.
const FOUND_CHANGES: u8 = 1;
/// This many changes, and the total, fit a terminal of 24 rows.
const MAX_ROWS: usize = 20;
/// The summary of a passage may take two rows.
const MAX_PASSAGES: usize = 10;

struct Versions {
    old: Version,
    new: Version,
}

pub fn run(arguments: Arguments, chart: Option<String>) -> Result<ExitCode> {
    let versions = open_versions(&arguments, chart)?;
    for version in [&versions.old, &versions.new] {
        if let Some(notice) = &version.package.choice_notice {
            terminal::warning(notice);
        }
    }
    let changes = diff(&versions.old, &versions.new).changes;
    if arguments.json {
        let rows: String = changes
            .par_iter()
            .map(|change| versions.json_row(change))
            .collect();
        terminal::print(rows)?;
    } else {
        terminal::print(versions.report(&changes, arguments.all))?;
    }
    let status = if changes.is_empty() { 0 } else { FOUND_CHANGES };
    // The process is about to end, and freeing two huge charts first would only delay that.
    std::mem::forget((versions, changes));
    Ok(status.into())
}

/// An autosave is opened after the other version, whose files it may share.
fn open_versions(arguments: &Arguments, chart: Option<String>) -> Result<Versions> {
    let source_of = |path: &PathBuf| Source {
        path: Some(path.clone()),
        chart: chart.clone(),
    };
    let old_source = source_of(&arguments.old);
    let new_source = source_of(&arguments.new);
    let disk = DiskView::default();
    let old;
    let new;
    if is_autosave(&arguments.old) {
        new = Package::open_with(&new_source, &disk)?;
        old = new.open_version(&old_source, &disk)?;
    } else {
        old = Package::open_with(&old_source, &disk)?;
        new = old.open_version(&new_source, &disk)?;
    }
    let (old, new) = rayon::join(|| Version::of(Arc::new(old)), || Version::of(Arc::new(new)));
    Ok(Versions { old, new })
}

impl Versions {
    fn json_row(&self, change: &Change) -> String {
        let place = change.place();
        let span = change.music_span(&self.old.package.chart, &self.new.package.chart);
        terminal::json_line(&Entry {
            change: change.kind.name(),
            what: change.what.name(),
            message: change.message.words(Language::English),
            line: place.line,
            note: place.note,
            from: span.map(|span| terminal::json_seconds(span.from)),
            to: span.map(|span| terminal::json_seconds(span.to)),
        })
    }

    fn report(&self, changes: &[Change], lists_all: bool) -> String {
        if changes.is_empty() {
            return tr!("diff-same") + "\n";
        }
        let total = format!("{BOLD}{}{BOLD:#}", tr!("diff-total", count = changes.len()));
        if lists_all || changes.len() <= MAX_ROWS {
            let rows: String = changes.par_chunks(1).map(|one| self.row(one)).collect();
            return format!("{rows}{total}\n");
        }
        let mut rows = String::new();
        for passage in passages(changes, MAX_PASSAGES) {
            rows += &self.row(&changes[passage.changes]);
        }
        format!("{rows}{total} {}\n", tr!("diff-use-all"))
    }

    /// When the first of these changes comes in the new version, and then its sentence or their summary.
    fn row(&self, changes: &[Change]) -> String {
        let offset = self.new.package.chart.offset;
        let time = match changes[0].span_in_new {
            Some(span) => timecode::clock(offset.music_time(span.from)),
            None => String::new(),
        };
        match changes {
            [only] => format!("{GUTTER}{time:>9}{GUTTER:#}  {}\n", only.message),
            _ => format!("{GUTTER}{time:>9}{GUTTER:#}  {}\n", summary(changes)),
        }
    }
}
