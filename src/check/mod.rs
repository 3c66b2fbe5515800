//! Findings: what an author would want to know before publishing. docs/checks.md has the rules.

mod negative_spans;
mod notes;
mod phira;
mod tracks;
mod visibility;

use rayon::prelude::*;

use crate::chart::{Chart, Line, Note, TrackKind};
use crate::format::{line_beat, track_key};
use crate::package::{Loaded, Package};
use crate::report::{Cause, Finding, FindingCollector, Rule, shortened};
use crate::scene::{MAX_SEARCHED_DEPTH, NegativeSpan, PoseCache, negative_spans};
use crate::time::{MusicTime, Span};
use crate::{Message, msg, timecode, tr};

#[derive(Debug, Default)]
pub struct CheckReport {
    /// Most severe first, then by rule and time.
    pub findings: Vec<Finding>,
    /// Those behind the `negative-alpha` and `negative-speed` findings. The timeline shows the same.
    pub negative_spans: Vec<NegativeSpan>,
}

/// The findings about media are complete only if `loaded` has all its media.
pub fn check(loaded: &Loaded) -> CheckReport {
    let package = &*loaded.package;
    let song_end = loaded
        .sounds
        .song
        .as_ref()
        .map(|song| MusicTime(song.seconds()));
    let chart = &package.chart;
    let spans = negative_spans(chart);
    let check_line = |poses: &mut PoseCache, (index, line): (usize, &Line)| {
        let mut checker = LineChecker {
            package,
            index,
            line,
            collector: FindingCollector::sharing(chart.lines.len()),
        };
        checker.tracks();
        checker.notes_outside_music(song_end);
        checker.overlapping_notes();
        checker.differences_in_phira();
        if line.depth <= MAX_SEARCHED_DEPTH {
            checker.hits_off_stage(poses);
            checker.visibility(poses);
        }
        checker.collector.into_findings()
    };
    let lines = chart
        .lines
        .par_iter()
        .enumerate()
        .with_min_len(chart.lines.len() / 64);
    let mut findings: Vec<Finding> = lines
        .map_init(|| PoseCache::new(chart, 1.0), check_line)
        .flatten_iter()
        .collect();
    findings.extend(loaded.findings().cloned());
    findings.extend(phira::unrecognised_file(package));
    findings.extend(phira::invalid_info(package));
    findings.extend(
        spans
            .iter()
            .map(|stretch| negative_spans::finding(package, stretch)),
    );

    let skipped = chart
        .lines
        .iter()
        .filter(|line| line.depth > MAX_SEARCHED_DEPTH && !line.notes().is_empty())
        .count();
    if skipped > 0 {
        findings.push(Finding::new(
            Rule::CheckIncomplete,
            msg!(
                "check-too-deep",
                count = skipped,
                depth = MAX_SEARCHED_DEPTH
            ),
        ));
    }
    let start = |finding: &Finding| finding.span.map_or(f64::NEG_INFINITY, |span| span.from);
    findings.sort_by(|a, b| {
        (b.level, a.rule)
            .cmp(&(a.level, b.rule))
            .then(start(a).total_cmp(&start(b)))
    });
    CheckReport {
        findings,
        negative_spans: spans,
    }
}

/// The time, the beat and the line of a finding, as far as it has them.
pub fn location(package: &Package, finding: &Finding) -> Vec<String> {
    let chart = &package.chart;
    let mut parts = Vec::new();
    if let Some(Span { from, to }) = finding.span {
        let [first, last] = [from, to].map(|time| timecode::clock(chart.offset.music_time(time)));
        parts.push(if first == last || to < from {
            first
        } else {
            format!("{first}–{last}")
        });
        let beat = line_beat(chart, finding.line, from);
        parts.push(tr!("at-beat", beat = package.format.spell_beat(beat)));
    }
    parts.extend(finding.line.map(|line| line_title(chart, line)));
    parts
}

/// Its number, and its name if it has one of its own.
pub fn line_title(chart: &Chart, line: usize) -> String {
    match chart.lines[line].name.as_str() {
        "" | "Untitled" => tr!("line-numbered", line = line),
        name => tr!("line-named", line = line, name = shortened(name, 40)),
    }
}

/// Each family of rules adds its methods in a file of its own.
struct LineChecker<'a> {
    package: &'a Package,
    index: usize,
    line: &'a Line,
    collector: FindingCollector,
}

impl LineChecker<'_> {
    fn about_note(&self, rule: Rule, message: Message, note: &Note) -> Finding {
        self.package
            .format
            .about_note(rule, message, self.index, note)
    }

    fn about_event(
        &self,
        rule: Rule,
        message: Message,
        (kind, layer): (TrackKind, u32),
        origin: u32,
    ) -> Finding {
        let path = self
            .package
            .format
            .event_path(self.index, kind, layer, origin);
        Finding {
            layer: kind.is_layered().then_some(layer),
            ..Finding::new(rule, message)
                .on_line(self.index)
                .at_path(path)
        }
    }

    fn add(&mut self, finding: Finding) {
        self.collector.add(Cause::of(&finding.message), || finding);
    }

    /// For what is true of a whole line.
    fn add_once(&mut self, finding: Finding) {
        self.collector
            .add_once(Cause::of(&finding.message), || finding);
    }

    /// For a finding that names a list of events. Other lists are counted apart.
    fn add_in_list(&mut self, kind: TrackKind, finding: Finding) {
        let cause = Cause::in_list(track_key(kind), &finding.message);
        self.collector.add(cause, || finding);
    }

    /// For what is true of a whole list of events.
    fn add_once_in_list(&mut self, kind: TrackKind, finding: Finding) {
        let cause = Cause::in_list(track_key(kind), &finding.message);
        self.collector.add_once(cause, || finding);
    }
}
