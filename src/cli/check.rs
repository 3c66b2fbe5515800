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
use crate::report::{
    Argument, CauseGroup, Finding, Language, Level, Rule, group_by_cause, printable,
};
use crate::{Result, msg, tr};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "CHART", required = true, help = tr!("cli-chart"))]
    paths: Vec<PathBuf>,
    #[arg(long, help = tr!("cli-all"))]
    all: bool,
    #[arg(long, value_name = "RULE", value_delimiter = ',', help = tr!("cli-ignore"))]
    #[arg(value_parser = parse_rule)]
    ignore: Vec<Rule>,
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
    cause: String,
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

fn parse_rule(name: &str) -> Result<Rule> {
    let rules = Rule::ALL.iter().copied();
    let known = rules.clone().find(|rule| rule.name() == name);
    known.ok_or_else(|| msg!("bad-rule", rules = Argument::list(rules.map(Rule::name))))
}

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
        let mut findings = check(&loaded).findings;
        findings.retain(|finding| !arguments.ignore.contains(&finding.rule));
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
    let mut left_out = findings.len();
    for group in group_by_cause(findings) {
        let shown = if arguments.all { group.places.len() } else { 1 };
        text += &group_text(package, findings, &group, shown);
        left_out -= shown;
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
        cause: finding.cause_name(),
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

/// The cause with its count, and the first `shown` of its places.
fn group_text(package: &Package, findings: &[Finding], group: &CauseGroup, shown: usize) -> String {
    let level = findings[group.places[0]].level;
    let mut heading = format!("{}[{}]", level.label(), group.rule.name());
    if group.places.len() > 1 {
        heading += &format!(" ×{}", group.places.len());
    }
    let place_text = |&index: &usize| {
        let finding = &findings[index];
        let text = finding_text(package, finding);
        if finding.level == level {
            return text;
        }
        let style = style_of(finding.level);
        format!("{style}{}{style:#}: {text}", finding.level.label())
    };
    let texts: Vec<String> = group.places[..shown].par_iter().map(place_text).collect();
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
