//! `phiscope offset` measures how far the song's onsets lie from the notes.

use std::path::PathBuf;
use std::process::ExitCode;

use serde::Serialize;

use super::loading::{LoadRequest, Media};
use super::terminal::{self, BOLD, GUTTER};
use crate::chart::Rules;
use crate::media::Sound;
use crate::package::{DiskView, Package};
use crate::sync::{PRECISION_MS, SongSync, mp3_warning};
use crate::{Result, msg, timecode, tr};

#[derive(clap::Args)]
pub struct Arguments {
    #[arg(value_name = "CHART", help = tr!("cli-chart"))]
    path: PathBuf,
    #[arg(long, value_name = "rpe|phira", default_value = "rpe", help = tr!("cli-rules"))]
    #[arg(value_enum, hide_possible_values = true, hide_default_value = true)]
    rules: Rules,
    #[arg(long, help = tr!("cli-json"))]
    json: bool,
}

#[derive(Serialize)]
struct Entry {
    shift_ms: i64,
    offset_ms: i64,
    confident: bool,
    sections: Vec<SectionEntry>,
}

#[derive(Serialize)]
struct SectionEntry {
    from: f64,
    to: f64,
    shift_ms: i64,
}

pub fn run(arguments: Arguments, chart: Option<String>) -> Result<ExitCode> {
    let request =
        LoadRequest::new(arguments.path.clone(), chart, Media::Sound).under(arguments.rules);
    let loaded = request.load_quietly(&DiskView::default())?;
    let package = &loaded.package;
    let Some(song) = &loaded.sounds.song else {
        let cause = loaded.why_no_song().unwrap_or(msg!("sync-song-unnamed"));
        return Err(msg!("sync-needs-song", cause = cause).in_file(arguments.path.as_path()));
    };
    for warning in package.choice_notice.iter().chain(&loaded.sound_warnings()) {
        terminal::warning(warning);
    }
    let sync = SongSync::measure(&package.chart, song);
    terminal::print(if arguments.json {
        json(package, &sync)
    } else {
        report(package, song, &sync)
    })?;
    Ok(ExitCode::SUCCESS)
}

fn json(package: &Package, sync: &SongSync) -> String {
    let mut sections = Vec::new();
    for section in &sync.sections {
        sections.push(SectionEntry {
            from: terminal::json_seconds(section.span.from),
            to: terminal::json_seconds(section.span.to),
            shift_ms: section.shift_ms,
        });
    }
    terminal::json_line(&Entry {
        shift_ms: sync.shift_ms,
        offset_ms: package.offset_trial(sync.shift_ms as f64).own_ms().round() as i64,
        confident: sync.is_confident(),
        sections,
    })
}

fn report(package: &Package, song: &Sound, sync: &SongSync) -> String {
    let mut text = format!("{BOLD}{}{BOLD:#}\n", sync.verdict());
    let mut remarks = Vec::new();
    if let Some(drift) = sync.drift() {
        remarks.push(drift.message(&package.chart));
    } else if sync.is_confident() && sync.shift_ms.abs() > PRECISION_MS {
        remarks.push(sync.advice(package));
        remarks.extend(sync.rivals_warning());
    }
    remarks.extend(mp3_warning(song));
    for remark in remarks {
        text += &format!("{remark}\n");
    }
    if sync.sections.len() > 1 {
        text += &format!("\n{}\n", tr!("sync-sections"));
        for section in &sync.sections {
            let [from, to] = [section.span.from, section.span.to].map(timecode::clock);
            text += &format!(
                "  {GUTTER}{from}–{to}{GUTTER:#}  {:+4} ms\n",
                section.shift_ms
            );
        }
    }
    text
}
