//! Reads a PEC chart as Phira does.

use std::sync::Arc;

use rayon::prelude::*;

use super::floor::{FloorKeys, Run};
use super::keys::{Key, KeyedTrack};
use super::{look, refusals};
use crate::chart::{Chart, Easing, Line, Rules, SpeedEra, SpeedTrack, Tempo, Track};
use crate::format::chart_file::ChartFile;
use crate::format::error::{FormatError, Result};
use crate::format::info::PhiraSwitches;
use crate::format::kind::Format;
use crate::format::metadata::Metadata;
use crate::format::pec::{Command, LineCommands, UNITS_PER_Y, parse};

/// Phira takes 150 in the first row for no offset, where RPE takes 175.
pub const PEC_DELAY_IN_PHIRA_MS: f64 = 25.0;
/// Stage units that notes travel in a second at `cv` 1.
const UNITS_PER_CV: f64 = 450.0 / 5.85;
/// A PEC line is this share of the usual length.
const LENGTH_SHARE: f32 = 3.91 / 6.0;

pub fn read(text: &str, switches: &PhiraSwitches) -> Result<ChartFile> {
    let (commands, mut findings) = rayon::join(|| parse(text), || refusals::of_pec_rows(text));
    let mut commands = commands?;
    findings.extend(refusals::of_pec_lines(&commands));
    let Some(tempo) = Tempo::in_file_order(&commands.tempos) else {
        return Err(FormatError::NoTempo { list: "bp" });
    };
    let mut latest = 0.0;
    for line in &mut commands.lines {
        latest = convert_to_seconds(line, &tempo).max(latest);
    }
    let note_rules = look::note_rules(switches).with_alpha_codes(Arc::new(tempo.clone()));
    let mut plain = look::plain_line(switches, note_rules);
    plain.look.bar.length *= LENGTH_SHARE;
    let lines = commands
        .lines
        .into_par_iter()
        .map(|line| build_line(line, plain.clone(), latest + 1.0))
        .collect();
    let offset_seconds = commands.offset_seconds + PEC_DELAY_IN_PHIRA_MS / 1e3;
    let chart = Chart::new(lines, tempo, offset_seconds, Rules::Phira);
    ChartFile::new(chart, Format::Pec, Metadata::default(), findings)
}

/// Returns the latest end of a command or start of a note.
fn convert_to_seconds(line: &mut LineCommands, tempo: &Tempo) -> f64 {
    let mut latest: f64 = 0.0;
    for track in line.tracks_mut() {
        for command in track {
            command.start = tempo.seconds(command.start);
            command.end = tempo.seconds(command.end);
            latest = latest.max(command.end);
        }
    }
    for note in &mut line.notes {
        note.start = tempo.seconds(note.start);
        note.end = tempo.seconds(note.end);
        latest = latest.max(note.start);
    }
    latest
}

/// The floor stops at `end`.
fn build_line(mut commands: LineCommands, mut line: Line, end: f64) -> Line {
    // Phira divides only an alpha that is not negative by 255.
    for command in &mut commands.alpha {
        if command.target < 0.0 {
            command.target *= 255.0;
        }
    }
    line.x.extend(build_track(&mut commands.x));
    line.y.extend(build_track(&mut commands.y));
    line.rotation.extend(build_track(&mut commands.rotation));
    line.alpha.extend(build_track(&mut commands.alpha));
    line.speed.extend(build_floor(&commands.speed, end));
    line.set_notes(commands.notes);
    line
}

fn build_track(commands: &mut [Command]) -> Option<Track<f32>> {
    commands.sort_by(Command::play_order);
    let mut track = KeyedTrack::with_capacity(commands.len());
    let mut previous_end = f64::NEG_INFINITY;
    for command in commands {
        let start = command.start.max(previous_end);
        if start != command.end {
            let from = track.latest_key().map_or(0.0, |key| key.value);
            let easing = Easing::Whole(command.curve().in_phira());
            track.push(Key::eased(start, from, easing, command.row));
        }
        track.push(Key::holding(
            command.end,
            command.target as f32,
            command.row,
        ));
        previous_end = command.end;
    }
    track.finish(0)
}

/// `cv` commands stay in the file's order.
fn build_floor(speeds: &[Command], end: f64) -> Option<SpeedTrack> {
    let first = speeds.first()?;
    let mut floor = FloorKeys::new(SpeedEra::Linear);
    if first.start > 0.0 {
        floor.push(0.0, Run::steady(0.0, first.start, first.row));
    }
    for (index, speed) in speeds.iter().enumerate() {
        let until = speeds.get(index + 1).map_or(end, |next| next.start);
        let run = Run::steady(speed.target, until - speed.start, speed.row);
        floor.push(speed.start, run);
    }
    floor.finish(end, 0, UNITS_PER_CV / UNITS_PER_Y)
}
