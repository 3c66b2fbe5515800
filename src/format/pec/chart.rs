//! Reads a whole PEC chart.

use rayon::prelude::*;

use super::line::{BuiltLine, build_line};
use super::parse::parse;
use crate::chart::{Chart, Rules, Tempo};
use crate::format::chart_file::ChartFile;
use crate::format::error::{FormatError, Result};
use crate::format::kind::Format;
use crate::format::metadata::Metadata;

pub fn read(text: &str) -> Result<ChartFile> {
    let commands = parse(text)?;
    let tempo = Tempo::new(commands.tempos).ok_or(FormatError::NoTempo { list: "bp" })?;

    let line_count = commands.lines.len();
    let built_lines: Vec<BuiltLine> = commands
        .lines
        .into_par_iter()
        .enumerate()
        .map(|(index, line)| build_line(line, &tempo, index, line_count))
        .collect();

    let mut findings = Vec::new();
    let mut lines = Vec::with_capacity(line_count);
    for built in built_lines {
        lines.push(built.line);
        findings.extend(built.findings);
    }
    let chart = Chart::new(lines, tempo, commands.offset_seconds, Rules::Rpe);
    ChartFile::new(chart, Format::Pec, Metadata::default(), findings)
}
