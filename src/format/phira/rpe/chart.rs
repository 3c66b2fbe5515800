//! Reads the root of an RPE chart, and finishes its lines.

use rayon::prelude::*;

use super::beziers::{SharedBeziers, share_beziers};
use super::events::EventReader;
use super::line::{UnfinishedLine, read_line};
use super::speed::{eased_floor, linear_floor};
use crate::chart::{Chart, Rules, SpeedEra, Tempo};
use crate::format::chart_file::ChartFile;
use crate::format::error::{FormatError, Result};
use crate::format::info::PhiraSwitches;
use crate::format::json::ChartText;
use crate::format::kind::Format;
use crate::format::phira::refusals;
use crate::format::rpe::{link_fathers, raw, read_metadata, tempo_changes};

/// The `RPEVersion` that Phira assumes when a chart gives none.
const DEFAULT_VERSION: f64 = 160.0;

pub fn read(text: &ChartText, root: &raw::Root, switches: &PhiraSwitches) -> Result<ChartFile> {
    let Some(tempo) = Tempo::in_file_order(&tempo_changes(&root.tempos)?) else {
        return Err(FormatError::NoTempo { list: "BPMList" });
    };
    let mut unfinished = read_lines(text, &tempo, &SharedBeziers::default(), switches)?;
    let beziers = SharedBeziers::new(unfinished.iter().flat_map(|line| &line.beziers.all));
    // Which curve stands in for another is known only once all lines are read. In the rare case
    // that one of them has been evaluated by then, the lines are read again.
    let mut curves = unfinished.iter().flat_map(|line| &line.beziers.evaluated);
    if curves.any(|&points| beziers.get(points) != Some(points)) {
        unfinished = read_lines(text, &tempo, &beziers, switches)?;
    }

    let latest = unfinished
        .iter()
        .map(|line| line.latest)
        .fold(0.0, f64::max);
    let era = if !switches.eases_speed {
        SpeedEra::Linear
    } else if root.meta.version.or(DEFAULT_VERSION) >= 170.0 {
        SpeedEra::EasedSpeed
    } else {
        SpeedEra::EasedFloor
    };
    unfinished
        .par_iter_mut()
        .for_each(|line| finish_line(line, latest + 1.0, era, &beziers));

    let mut findings = refusals::of_rpe_root(root);
    let mut lines = Vec::with_capacity(unfinished.len());
    let mut father_numbers = Vec::with_capacity(unfinished.len());
    for line in unfinished {
        lines.push(line.line);
        father_numbers.push(line.father_number);
        findings.extend(line.refusals);
        findings.extend(line.crashes.findings.into_findings());
    }
    for bad in link_fathers(&mut lines, &father_numbers) {
        findings.push(refusals::of_bad_father(bad.line));
    }
    let offset_seconds = root.meta.offset.or(0.0) / 1e3;
    let chart = Chart::new(lines, tempo, offset_seconds, Rules::Phira);
    ChartFile::new(chart, Format::Rpe, read_metadata(&root.meta), findings)
}

fn read_lines(
    text: &ChartText,
    tempo: &Tempo,
    beziers: &SharedBeziers,
    switches: &PhiraSwitches,
) -> Result<Vec<UnfinishedLine>> {
    let reader = EventReader { tempo, beziers };
    text.lines(|raw: raw::Line, position| read_line(&raw, position, reader, switches))
}

/// Gives the line its floor, which stops at `end`, and then its notes.
fn finish_line(unfinished: &mut UnfinishedLine, end: f64, era: SpeedEra, beziers: &SharedBeziers) {
    share_beziers(&mut unfinished.line, beziers);
    let speeds = std::mem::take(&mut unfinished.speeds);
    let floor = if era == SpeedEra::Linear {
        linear_floor(&speeds, end)
    } else {
        eased_floor(speeds, end, era, beziers)
    };
    for event in &floor.crashes {
        unfinished.crashes.report_speed_event(event);
    }
    unfinished.line.speed = floor.layers;
    let notes = std::mem::take(&mut unfinished.notes);
    unfinished.line.set_notes(notes);
}
