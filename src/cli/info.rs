//! `phiscope info` prints a chart's metadata, its counts and the files that were chosen.

use std::path::PathBuf;
use std::process::ExitCode;

use super::loading::{LoadRequest, Media};
use super::terminal::{self, BOLD};
use crate::chart::{Chart, NoteKind};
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
    let loaded = LoadRequest::new(arguments.path, chart, Media::None).load()?;
    let package = &loaded.package;
    if let Some(finding) = &package.music_finding {
        terminal::warning(&finding.message);
    }
    if let Some(finding) = &package.illustration_finding {
        terminal::warning(&finding.message);
    }
    let output = if arguments.json {
        json(package)
    } else {
        table(package)
    };
    terminal::print(output)?;
    Ok(ExitCode::SUCCESS)
}

fn json(package: &Package) -> String {
    let chart = &package.chart;
    let metadata = &package.info.metadata;
    // Rounding removes the noise of converting from milliseconds, and adding 0 turns -0 into 0.
    let offset = (chart.offset.seconds() * 1e9).round() / 1e9 + 0.0;
    let bpm = chart.bpm_range();
    let densest = chart.densest_second().map(|second| {
        let from = terminal::json_seconds(chart.offset.music_time(second.from));
        serde_json::json!({"from": from, "notes": second.notes})
    });
    terminal::json_line(&serde_json::json!({
        "format": package.format.name(),
        "name": metadata.name,
        "level": metadata.level,
        "charter": metadata.charter,
        "composer": metadata.composer,
        "illustrator": metadata.illustrator,
        "offset": offset,
        "lines": chart.lines.len(),
        "notes": chart.note_count(),
        "real_notes": chart.hits.full_combo(),
        "taps": chart.count_of(NoteKind::Tap),
        "holds": chart.count_of(NoteKind::Hold),
        "flicks": chart.count_of(NoteKind::Flick),
        "drags": chart.count_of(NoteKind::Drag),
        "bpm_min": rounded_bpm(bpm.min),
        "bpm_max": rounded_bpm(bpm.max),
        "densest_second": densest,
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
    let chart = &package.chart;
    let metadata = &package.info.metadata;
    let mut table = Table::default();
    table.add_if_given(&tr!("info-name"), metadata.name.as_deref());
    table.add_if_given(&tr!("info-level"), metadata.level.as_deref());
    table.add_if_given(&tr!("info-charter"), metadata.charter.as_deref());
    table.add_if_given(&tr!("info-composer"), metadata.composer.as_deref());
    table.add_if_given(&tr!("info-illustrator"), metadata.illustrator.as_deref());
    table.add(&tr!("info-format"), package.format.name());
    table.add(&tr!("info-lines"), &chart.lines.len().to_string());

    let fakes = chart.note_count() - chart.hits.full_combo();
    let notes = tr!("info-note-count", count = chart.note_count(), fakes = fakes);
    table.add(&tr!("info-notes"), &notes);
    add_statistics(&mut table, chart);
    table.add(&tr!("info-duration"), &timecode::clock(package.chart_end()));
    let offset_ms = short_number(chart.offset.seconds() * 1e3);
    table.add(&tr!("info-offset"), &format!("{offset_ms} ms"));

    let effects = package.extra.effects.len();
    let videos = package.extra.videos.len();
    if effects + videos > 0 {
        let counts = tr!("info-extra", effects = effects, videos = videos);
        table.add("extra.json", &counts);
    }

    table.add(&tr!("info-chart"), &package.path_of(&package.chart_name));
    let music = path_or_none(package, package.music.as_deref());
    table.add(&tr!("info-music"), &music);
    let illustration = path_or_none(package, package.illustration.as_deref());
    table.add(&tr!("info-illustration"), &illustration);
    table.text
}

/// A tempo has been through a division and back.
fn rounded_bpm(bpm: f64) -> f64 {
    (bpm * 1e6).round() / 1e6
}

fn add_statistics(table: &mut Table, chart: &Chart) {
    let kinds = tr!(
        "info-kind-counts",
        taps = chart.count_of(NoteKind::Tap),
        holds = chart.count_of(NoteKind::Hold),
        flicks = chart.count_of(NoteKind::Flick),
        drags = chart.count_of(NoteKind::Drag)
    );
    table.add(&tr!("info-kinds"), &kinds);
    if let Some(second) = chart.densest_second() {
        let time = timecode::clock(chart.offset.music_time(second.from));
        table.add(
            &tr!("info-densest"),
            &tr!("info-densest-second", notes = second.notes, time = time),
        );
    }
    let bpm = chart.bpm_range();
    let mut tempo = short_number(bpm.min);
    if short_number(bpm.max) != tempo {
        tempo += &format!("–{}", short_number(bpm.max));
    }
    table.add("BPM", &tempo);
}

fn path_or_none(package: &Package, name: Option<&str>) -> String {
    match name {
        Some(name) => package.path_of(name),
        None => tr!("info-none"),
    }
}

/// Rows of a label and a value, with the values lined up.
#[derive(Default)]
struct Table {
    text: String,
}

impl Table {
    const LABEL_COLUMNS: usize = 14;

    fn add(&mut self, label: &str, value: &str) {
        let padding = " ".repeat(Self::LABEL_COLUMNS.saturating_sub(columns_of(label)));
        self.text += &format!("{BOLD}{label}{BOLD:#}{padding}{}\n", printable(value));
    }

    fn add_if_given(&mut self, label: &str, value: Option<&str>) {
        if let Some(value) = value {
            self.add(label, value);
        }
    }
}

/// The width of a label in a terminal, where a Chinese character takes two columns.
fn columns_of(label: &str) -> usize {
    let mut columns = 0;
    for character in label.chars() {
        columns += if character.is_ascii() { 1 } else { 2 };
    }
    columns
}
