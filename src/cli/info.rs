//! `phiscope info`

use std::fmt::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use super::loading::{LoadRequest, Media};
use super::terminal::{self, BOLD};
use crate::package::Package;
use crate::report::{printable, short_number};
use crate::{Result, timecode, tr};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "CHART", help = tr!("cli-chart"))]
    path: PathBuf,
    #[arg(long, help = tr!("cli-json"))]
    json: bool,
}

pub fn run(arguments: Arguments, chart: Option<String>) -> Result<ExitCode> {
    let package = LoadRequest::new(arguments.path, chart, Media::None)
        .load()?
        .package;
    for finding in package
        .music_finding
        .iter()
        .chain(&package.illustration_finding)
    {
        terminal::warning(&finding.message);
    }
    terminal::print(if arguments.json {
        json(&package)
    } else {
        table(&package)
    })?;
    Ok(ExitCode::SUCCESS)
}

fn json(package: &Package) -> String {
    let (chart, metadata) = (&package.chart, &package.info.metadata);
    terminal::json_line(&serde_json::json!({
        "format": package.format.name(),
        "name": metadata.name,
        "level": metadata.level,
        "charter": metadata.charter,
        "composer": metadata.composer,
        "illustrator": metadata.illustrator,
        "offset": (chart.offset.seconds() * 1e9).round() / 1e9 + 0.0,
        "lines": chart.lines.len(),
        "notes": chart.note_count(),
        "real_notes": chart.hits.full_combo(),
        "duration": package.chart_end().seconds(),
        "aspect_ratio": package.aspect_ratio(),
        "effects": package.extra.effects.len(),
        "videos": package.extra.videos.len(),
        "chart": package.path_of(&package.chart_name),
        "charts": package.chart_choices,
        "music": package.music.as_ref().map(|name| package.path_of(name)),
        "illustration": package.illustration.as_ref().map(|name| package.path_of(name)),
    }))
}

fn table(package: &Package) -> String {
    let (chart, metadata) = (&package.chart, &package.info.metadata);
    let file = |name: &Option<String>| match name {
        Some(name) => Some(package.path_of(name)),
        None => Some(tr!("info-none")),
    };
    let (effects, videos) = (package.extra.effects.len(), package.extra.videos.len());
    let rows = [
        (tr!("info-name"), metadata.name.clone()),
        (tr!("info-level"), metadata.level.clone()),
        (tr!("info-charter"), metadata.charter.clone()),
        (tr!("info-composer"), metadata.composer.clone()),
        (tr!("info-illustrator"), metadata.illustrator.clone()),
        (tr!("info-format"), Some(package.format.name().to_owned())),
        (tr!("info-lines"), Some(chart.lines.len().to_string())),
        (
            tr!("info-notes"),
            Some(tr!(
                "info-note-count",
                count = chart.note_count(),
                fakes = chart.note_count() - chart.hits.full_combo()
            )),
        ),
        (
            tr!("info-duration"),
            Some(timecode::clock(package.chart_end())),
        ),
        (
            tr!("info-offset"),
            Some(format!("{} ms", short_number(chart.offset.seconds() * 1e3))),
        ),
        (
            "extra.json".to_owned(),
            (effects + videos > 0).then(|| tr!("info-extra", effects = effects, videos = videos)),
        ),
        (
            tr!("info-chart"),
            Some(package.path_of(&package.chart_name)),
        ),
        (tr!("info-music"), file(&package.music)),
        (tr!("info-illustration"), file(&package.illustration)),
    ];
    let mut text = String::new();
    for (label, value) in rows
        .iter()
        .filter_map(|(label, value)| Some((label, value.as_ref()?)))
    {
        // A Chinese character takes two columns.
        let padding = 14_usize.saturating_sub(
            label
                .chars()
                .map(|c| if c.is_ascii() { 1 } else { 2 })
                .sum(),
        );
        writeln!(
            text,
            "{BOLD}{label}{BOLD:#}{:padding$}{}",
            "",
            printable(value)
        )
        .expect("writing to a String cannot fail");
    }
    text
}
