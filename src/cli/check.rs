//! `phiscope check`

use std::path::PathBuf;
use std::process::ExitCode;

use rayon::prelude::*;
use serde::Serialize;

use super::loading::{LoadRequest, Media};
use super::terminal::{self, BOLD, GUTTER, style_of};
use crate::check::{check, location};
use crate::package::{DiskView, Package};
use crate::report::{Finding, Language, Level, printable};
use crate::{Result, shell, tr};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "CHART", required = true, help = tr!("cli-chart"))]
    paths: Vec<PathBuf>,
    #[arg(long, help = tr!("cli-all"))]
    all: bool,
    #[arg(long, help = tr!("cli-json"))]
    json: bool,
    #[arg(long, value_name = "LEVEL", default_value = "error", help = tr!("cli-fail-on"))]
    fail_on: Level,
}

#[derive(Serialize)]
struct Entry<'a> {
    file: &'a str,
    rule: &'static str,
    level: &'static str,
    message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    line: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    line_name: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    layer: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    from: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<&'a str>,
}

pub fn run(arguments: Arguments, chart: Option<String>) -> Result<ExitCode> {
    let mut status = 0;
    // Charts that lie in one folder share its listing.
    let disk = DiskView::default();
    for path in &arguments.paths {
        let request = LoadRequest::new(path.clone(), chart.clone(), Media::PicturesAndSound);
        let loaded = match request.load_quietly(&disk) {
            Ok(loaded) => loaded,
            Err(error) => {
                terminal::error(&error);
                status = terminal::FAILURE;
                continue;
            }
        };
        let package = &*loaded.package;
        package.choice_notice.iter().for_each(terminal::warning);
        let findings = check(&loaded).findings;
        status = status.max(
            findings
                .iter()
                .any(|finding| finding.level >= arguments.fail_on)
                .into(),
        );
        let file = path.to_string_lossy();
        if arguments.paths.len() > 1 && !arguments.json {
            terminal::print(format!(
                "\n{GUTTER}==>{GUTTER:#} {BOLD}{}{BOLD:#}\n",
                printable(&file)
            ))?;
        }
        terminal::print(match arguments.json {
            true => findings
                .par_iter()
                .map(|finding| json(package, &file, finding))
                .collect(),
            false => text(package, &file, &findings, arguments.all),
        })?;
    }
    Ok(status.into())
}

fn json(package: &Package, file: &str, finding: &Finding) -> String {
    let music_time =
        |time: f64| (package.chart.offset.music_time(time).seconds() * 1e6).round() / 1e6 + 0.0;
    terminal::json_line(&Entry {
        file,
        rule: finding.rule.name(),
        level: finding.level.name(),
        message: finding.sentence().words(Language::English),
        line: finding.line,
        line_name: finding
            .line
            .map(|line| package.chart.lines[line].name.as_str()),
        layer: finding.layer,
        note: finding.note,
        from: finding.span.map(|span| music_time(span.from)),
        to: finding.span.map(|span| music_time(span.to)),
        path: finding.path.as_deref(),
    })
}

fn text(package: &Package, file: &str, findings: &[Finding], all: bool) -> String {
    /// Keeps the summary of a real chart on one screen.
    const MAX_EXAMPLES: usize = 8;
    let groups: Vec<&[Finding]> = findings
        .chunk_by(|a, b| (a.level, a.rule) == (b.level, b.rule))
        .collect();
    let (mut text, mut shown, mut spare) =
        (String::new(), 0, MAX_EXAMPLES.saturating_sub(groups.len()));
    for group in groups {
        let examples = if all {
            group.iter().collect()
        } else {
            examples(group, 1 + spare.min(2))
        };
        spare = spare.saturating_sub(examples.len() - 1);
        shown += examples.len();
        let style = style_of(group[0].level);
        let count = if group.len() > 1 {
            format!(" ×{}", group.len())
        } else {
            String::new()
        };
        text += &format!(
            "{style}{}[{}]{count}{style:#}",
            group[0].level.label(),
            group[0].rule.name()
        );
        let describe = |(place, finding): (usize, &&Finding)| {
            let lead = if place == 0 { ": " } else { "  " };
            format!(
                "{lead}{BOLD}{}{BOLD:#}\n{}",
                finding.sentence(),
                whereabouts(package, finding)
            )
        };
        text += &examples
            .par_iter()
            .enumerate()
            .map(describe)
            .collect::<String>();
    }
    let [errors, warnings, notes] =
        Level::MOST_SEVERE_FIRST.map(|level| findings.iter().filter(|f| f.level == level).count());
    let summary = match findings.len() {
        0 => tr!("check-clean", file = file),
        _ => tr!(
            "check-summary",
            file = file,
            errors = errors,
            warnings = warnings,
            notes = notes
        ),
    };
    let hint = if shown < findings.len() {
        format!(" {}", tr!("check-use-all"))
    } else {
        String::new()
    };
    format!("{text}{BOLD}{summary}{BOLD:#}{hint}\n")
}

/// One finding of each kind in a group, up to `most`, preferring those that a player would notice.
fn examples(group: &[Finding], most: usize) -> Vec<&Finding> {
    let mut examples: Vec<&Finding> = Vec::new();
    for finding in group
        .iter()
        .filter(|finding| !finding.is_harmless)
        .chain(group)
    {
        if examples.len() < most
            && examples
                .iter()
                .all(|example| example.message.id() != finding.message.id())
        {
            examples.push(finding);
        }
    }
    examples
}

fn whereabouts(package: &Package, finding: &Finding) -> String {
    let mut rows = String::new();
    let parts: Vec<String> = location(package, finding)
        .into_iter()
        .chain(finding.path.as_deref().map(|path| printable(path).into()))
        .collect();
    if !parts.is_empty() {
        rows += &format!("  {GUTTER}-->{GUTTER:#} {}\n", parts.join(" · "));
    }
    if let Some(time) = finding.time() {
        let command = shell::reopen_command(
            &package.source,
            package.chart.offset.music_time(time),
            &["--xray".to_owned()],
        );
        rows += &format!("    {GUTTER}${GUTTER:#} {command}\n");
    }
    rows
}
