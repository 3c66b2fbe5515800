//! Says in words where a finding is.

use crate::chart::Chart;
use crate::format::line_beat;
use crate::package::Package;
use crate::report::{Finding, shortened};
use crate::time::Span;
use crate::{timecode, tr};

const MAX_NAME_CHARS: usize = 40;

/// The time, the beat and the line of a finding, as far as it has them.
pub fn location(package: &Package, finding: &Finding) -> Vec<String> {
    let chart = &package.chart;
    let mut parts = Vec::new();
    if let Some(span) = finding.span {
        parts.push(music_times(chart, span));
        let beat = line_beat(chart, finding.line, span.from);
        parts.push(tr!("at-beat", beat = package.format.spell_beat(beat)));
    }
    if let Some(line) = finding.line {
        parts.push(line_title(chart, line));
    }
    parts
}

/// Both ends of the span, or only its start if it has no length to show.
fn music_times(chart: &Chart, span: Span) -> String {
    let first = timecode::clock(chart.offset.music_time(span.from));
    let last = timecode::clock(chart.offset.music_time(span.to));
    if first == last || span.to < span.from {
        first
    } else {
        format!("{first}–{last}")
    }
}

/// The line's number, and its name if it has one of its own.
pub fn line_title(chart: &Chart, line: usize) -> String {
    match chart.lines[line].name.as_str() {
        "" | "Untitled" => tr!("line-numbered", line = line),
        name => tr!(
            "line-named",
            line = line,
            name = shortened(name, MAX_NAME_CHARS)
        ),
    }
}
