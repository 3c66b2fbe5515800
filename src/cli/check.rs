//! `phiscope check` lists the findings of one or more charts.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::LazyLock;

use rayon::prelude::*;
use serde::Serialize;

use super::loading::{LoadRequest, Media};
use super::terminal::{self, BOLD, GUTTER, style_of};
use super::wildcards::{expand_wildcards, is_pattern};
use crate::check::{check, location};
use crate::package::{DiskView, Package};
use crate::reopen_command::CommandWriter;
use crate::report::{Finding, Language, Level, Rule, printable};
use crate::{Result, msg, tr};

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

/// One finding as `--json` prints it.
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

/// The exit status when a finding is as severe as `--fail-on` says.
const FOUND_PROBLEMS: u8 = 1;
/// This many examples keep the report of a real chart on one screen.
const MAX_EXAMPLES: usize = 8;

pub fn run(mut arguments: Arguments, chart: Option<String>) -> Result<ExitCode> {
    arguments.paths = expand_wildcards(arguments.paths);
    let mut status = 0;
    // Charts that lie in one folder share its listing.
    let disk = DiskView::default();
    for path in &arguments.paths {
        if is_pattern(path) {
            let pattern = path.to_string_lossy().into_owned();
            terminal::error(&msg!("no-file-matches", pattern = pattern));
            status = terminal::FAILURE;
            continue;
        }
        let request = LoadRequest::new(path.clone(), chart.clone(), Media::PicturesAndSound);
        let loaded = match request.load_quietly(&disk) {
            Ok(loaded) => loaded,
            Err(error) => {
                terminal::error(&error);
                status = terminal::FAILURE;
                continue;
            }
        };
        if let Some(notice) = &loaded.package.choice_notice {
            terminal::warning(notice);
        }
        let findings = check(&loaded).findings;
        if findings
            .iter()
            .any(|finding| finding.level >= arguments.fail_on)
        {
            status = status.max(FOUND_PROBLEMS);
        }
        let file = path.to_string_lossy();
        print_report(&arguments, &loaded.package, &file, &findings)?;
    }
    Ok(status.into())
}

fn print_report(
    arguments: &Arguments,
    package: &Package,
    file: &str,
    findings: &[Finding],
) -> Result<()> {
    if arguments.json {
        let rows: String = findings
            .par_iter()
            .map(|finding| json_row(package, file, finding))
            .collect();
        return terminal::print(rows);
    }
    let mut text = String::new();
    if arguments.paths.len() > 1 {
        let file = printable(file);
        text += &format!("\n{GUTTER}==>{GUTTER:#} {BOLD}{file}{BOLD:#}\n");
    }
    let mut groups = Group::all(findings);
    if !arguments.all {
        keep_only_examples(&mut groups);
    }
    let mut left_out = findings.len();
    for group in &groups {
        text += &group_text(package, group);
        left_out -= group.shown.len();
    }
    text += &format!("{BOLD}{}{BOLD:#}", summary(file, findings));
    if left_out > 0 {
        text += &format!(" {}", tr!("check-use-all", count = left_out));
    }
    terminal::print(text + "\n")
}

fn json_row(package: &Package, file: &str, finding: &Finding) -> String {
    let chart = &package.chart;
    terminal::json_line(&Entry {
        file,
        rule: finding.rule.name(),
        level: finding.level.name(),
        message: finding.sentence().words(Language::English),
        line: finding.line,
        line_name: finding.line.map(|line| chart.lines[line].name.as_str()),
        layer: finding.layer,
        note: finding.note,
        from: finding
            .span
            .map(|span| terminal::json_seconds(chart.offset.music_time(span.from))),
        to: finding
            .span
            .map(|span| terminal::json_seconds(chart.offset.music_time(span.to))),
        path: finding.path.as_deref(),
    })
}

/// The findings of one rule at one level.
struct Group<'a> {
    findings: &'a [Finding],
    /// Those that are printed. There is always at least one.
    shown: Vec<&'a Finding>,
}

impl<'a> Group<'a> {
    /// `findings` must be sorted by level and rule. At first each group shows all of its own.
    fn all(findings: &'a [Finding]) -> Vec<Self> {
        findings
            .chunk_by(|a, b| a.level == b.level && a.rule == b.rule)
            .map(|findings| Self {
                findings,
                shown: findings.iter().collect(),
            })
            .collect()
    }

    /// A finding whose cause has no example yet. One that a player would notice comes first.
    fn next_example(&self) -> Option<&'a Finding> {
        let noticeable = self.findings.iter().filter(|finding| !finding.is_harmless);
        let mut candidates = noticeable.chain(self.findings);
        candidates.find(|finding| {
            !self
                .shown
                .iter()
                .any(|shown| have_same_cause(shown, finding))
        })
    }
}

fn have_same_cause(first: &Finding, second: &Finding) -> bool {
    if first.cause.is_some() {
        first.cause == second.cause
    } else {
        first.message == second.message
    }
}

/// Leaves one example of each cause, as far as there is room. Every group gets its first example,
/// and then they take turns, so that one rule with many causes does not crowd the others out.
fn keep_only_examples(groups: &mut [Group]) {
    for group in groups.iter_mut() {
        group.shown.clear();
    }
    let mut room = MAX_EXAMPLES.max(groups.len());
    for _ in 0..MAX_EXAMPLES {
        for group in groups.iter_mut() {
            if room > 0
                && let Some(example) = group.next_example()
            {
                group.shown.push(example);
                room -= 1;
            }
        }
    }
}

fn group_text(package: &Package, group: &Group) -> String {
    let Finding { level, rule, .. } = group.findings[0];
    let mut heading = format!("{}[{}]", level.label(), rule.name());
    if group.findings.len() > 1 {
        heading += &format!(" ×{}", group.findings.len());
    }
    let texts: Vec<String> = group
        .shown
        .par_iter()
        .map(|finding| finding_text(package, finding))
        .collect();
    // The first finding follows the heading, and the others are indented under it.
    let style = style_of(level);
    format!("{style}{heading}{style:#}: {}", texts.join("  "))
}

/// The finding's sentence, its location, and the command that opens the window there.
fn finding_text(package: &Package, finding: &Finding) -> String {
    let mut rows = format!("{BOLD}{}{BOLD:#}\n", finding.sentence());
    let mut parts = location(package, finding);
    if let Some(path) = &finding.path {
        parts.push(printable(path).into());
    }
    if !parts.is_empty() {
        rows += &format!("  {GUTTER}-->{GUTTER:#} {}\n", parts.join(" · "));
    }
    if let Some(time) = finding.time() {
        let time = package.chart.offset.music_time(time);
        let command = COMMAND_WRITER.reopen(&package.source, time, &flags_to_see(finding));
        rows += &format!("    {GUTTER}${GUTTER:#} {command}\n");
    }
    rows
}

/// The flags with which the window shows what the finding is about.
fn flags_to_see(finding: &Finding) -> Vec<String> {
    match finding.rule {
        Rule::PhiraDiffers | Rule::PhiraRefuses => vec!["--rules".to_owned(), "both".to_owned()],
        _ => vec!["--xray".to_owned()],
    }
}

fn summary(file: &str, findings: &[Finding]) -> String {
    if findings.is_empty() {
        return tr!("check-clean", file = file);
    }
    let count = |level| {
        findings
            .iter()
            .filter(|finding| finding.level == level)
            .count()
    };
    tr!(
        "check-summary",
        file = file,
        errors = count(Level::Error),
        warnings = count(Level::Warning),
        notes = count(Level::Note)
    )
}

static COMMAND_WRITER: LazyLock<CommandWriter> = LazyLock::new(CommandWriter::for_this_program);
