//! Reads one judge line.

use super::controls::read_controls;
use super::events::{read_layers, read_track};
use super::line_reader::LineReader;
use super::look::read_look;
use super::motion::read_motion;
use super::notes::read_notes;
use super::raw;
use super::record::Record;
use super::reporter::Reporter;
use crate::chart::{Line, SpeedEra, SpeedTrack, Tempo, TrackKind};
use crate::format::clock::Clock;
use crate::format::extra::{WrittenEffect, effects_in_paint_events};
use crate::format::json::LinePosition;
use crate::format::next::PathBudget;
use crate::msg;
use crate::report::{Finding, Rule};

/// From this `RPEVersion` on, a line turns with its father unless it says otherwise.
const ROTATES_WITH_FATHER_SINCE: f64 = 163.0;

/// A line that is complete but for the link to its father.
pub struct UnlinkedLine {
    pub line: Line,
    /// The line's `father` as the file gives it, which is -1 for none.
    pub father_number: f64,
    pub findings: Vec<Finding>,
    pub effects: Vec<WrittenEffect>,
}

/// `version` is the chart's `RPEVersion`.
pub fn read_line(
    raw: &raw::Line,
    position: LinePosition,
    tempo: &Tempo,
    version: f64,
    path_budget: &PathBudget,
) -> UnlinkedLine {
    let mut reporter = Reporter::for_line(position);
    check_keys(raw, &mut reporter);
    let bpm_factor = read_bpm_factor(raw, &mut reporter);
    let mut reader = LineReader {
        index: position.index,
        clock: Clock { tempo, bpm_factor },
        reporter,
        path_budget,
    };

    let mut line = Line::plain();
    line.name = raw.name.name().unwrap_or_default().to_owned();
    line.bpm_factor = bpm_factor;
    line.covers = raw.is_cover.or(1.0) == 1.0;
    line.rotates_with_father = match raw.rotates_with_father.given() {
        Some(flag) => flag != 0.0,
        None => version >= ROTATES_WITH_FATHER_SINCE,
    };
    line.look = read_look(&mut reader, raw);
    read_tracks(&mut reader, raw, speed_era(version), &mut line);
    line.controls = read_controls(&mut reader.reporter, raw);
    read_notes(&mut reader, &raw.notes.items, &mut line);

    UnlinkedLine {
        line,
        effects: effects_in_paint_events(&raw.extended.paint, position.index),
        father_number: raw.father.or(-1.0),
        findings: reader.reporter.findings.into_findings(),
    }
}

fn speed_era(version: f64) -> SpeedEra {
    match version {
        170.0.. => SpeedEra::EasedSpeed,
        162.0.. => SpeedEra::EasedFloor,
        _ => SpeedEra::Linear,
    }
}

/// Fills in the tracks of the event layers, and the incline.
fn read_tracks(reader: &mut LineReader, raw: &raw::Line, era: SpeedEra, line: &mut Line) {
    let layers = &raw.layers.items;
    for layer in layers {
        read_motion(reader, layer, line);
    }
    line.alpha = read_layers(reader, layers, TrackKind::Alpha, |layer| &layer.alpha);
    let speeds = read_layers(reader, layers, TrackKind::Speed, |layer| &layer.speed);
    line.speed = speeds
        .into_iter()
        .map(|track| SpeedTrack::new(track, era))
        .collect();
    line.incline = read_track(reader, &raw.extended.incline, TrackKind::Incline, 0, 0.0);
}

/// Leaves the reporter at the line itself.
fn check_keys(raw: &raw::Line, reporter: &mut Reporter) {
    for layer in &raw.layers.items {
        reporter.enter(Record::Layer { index: layer.index });
        reporter.check_keys(layer.key_issues);
    }
    reporter.enter(Record::Extended);
    reporter.check_keys(raw.extended.key_issues);

    reporter.enter(Record::Line);
    reporter.check_keys(raw.key_issues);
}

/// A factor that is not above 0 is reported, and 1 is used instead.
fn read_bpm_factor(raw: &raw::Line, reporter: &mut Reporter) -> f64 {
    let factor = raw.bpm_factor.or(1.0);
    if factor > 0.0 {
        return factor;
    }
    let message = msg!("bad-bpm-factor", value = factor);
    reporter.report(Rule::BadValue, "bpmfactor", message);
    1.0
}
