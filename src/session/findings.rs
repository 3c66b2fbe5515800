//! A chart's findings, arranged for the timeline, the list and the keys.

use std::sync::Arc;

use foldhash::HashMap;

use super::action::Direction;
use super::steps::next_item;
use crate::chart::Chart;
use crate::check::{CheckReport, line_title};
use crate::report::{Finding, Level, Rule};
use crate::scene::{NegativeSpan, Quantity};
use crate::time::{ChartTime, Span};
use crate::tr;

/// A finding that the keys step to, and that the timeline marks.
#[derive(Clone, Copy, Debug)]
pub struct Stop {
    pub time: ChartTime,
    pub level: Level,
    /// An index in the findings.
    pub finding: usize,
}

/// What is worked out once for each load, away from the frame loop.
pub struct FindingsIndex {
    /// The most severe come first.
    pub all: Vec<Finding>,
    /// Where a negative alpha hides notes. The spans are sorted and apart.
    pub alpha_band: Vec<Span<ChartTime>>,
    /// Where a line with notes to come has negative speed. The spans are sorted and apart.
    pub speed_band: Vec<Span<ChartTime>>,
    /// Where Phira visibly differs from RPE. The spans are sorted and apart.
    pub phira_band: Vec<Span<ChartTime>>,
    /// Sorted by time. At one time, the most severe comes first.
    pub stops: Vec<Stop>,
    /// Indexed by [`Level`].
    counts: [usize; 3],
}

/// What the user has chosen to see in the list.
#[derive(Default)]
pub struct FindingsFilter {
    pub search: String,
    pub hidden_levels: Vec<Level>,
}

/// The findings as the list shows them.
#[derive(Default)]
pub struct FindingsList {
    /// `None` until the chart has been checked.
    pub index: Option<Arc<FindingsIndex>>,
    pub filter: FindingsFilter,
    /// The indices of the findings that pass the filter, sorted.
    pub listed: Vec<usize>,
    /// The index of the finding that was last gone to.
    pub current: Option<usize>,
}

impl FindingsIndex {
    pub fn new(report: CheckReport) -> Self {
        let mut counts = [0; 3];
        for finding in &report.findings {
            counts[finding.level as usize] += 1;
        }
        Self {
            alpha_band: negative_band(&report.negative_spans, Quantity::Alpha),
            speed_band: negative_band(&report.negative_spans, Quantity::Speed),
            phira_band: phira_band(&report.findings),
            stops: stops(&report.findings),
            counts,
            all: report.findings,
        }
    }

    pub fn count(&self, level: Level) -> usize {
        self.counts[level as usize]
    }

    /// The visible differences in Phira that reach into `span`, with the most severe first.
    pub fn differences_during(&self, span: Span<ChartTime>) -> Vec<&Finding> {
        let overlaps = |own: Span| own.from <= span.to.seconds() && span.from.seconds() <= own.to;
        let mut differences = Vec::new();
        for finding in &self.all {
            if is_measured_difference(finding) && finding.span.is_some_and(overlaps) {
                differences.push(finding);
            }
        }
        differences
    }
}

/// Whether it is a difference in Phira that shows at some time, unlike one read from the file.
pub(super) fn is_measured_difference(finding: &Finding) -> bool {
    finding.rule == Rule::PhiraDiffers && finding.span.is_some()
}

fn negative_band(negative_spans: &[NegativeSpan], quantity: Quantity) -> Vec<Span<ChartTime>> {
    let mut spans = Vec::new();
    for span in negative_spans {
        if span.quantity == quantity && span.matters {
            spans.push(Span::new(span.from, span.to));
        }
    }
    band(spans)
}

fn phira_band(findings: &[Finding]) -> Vec<Span<ChartTime>> {
    let differences = findings
        .iter()
        .filter(|finding| is_measured_difference(finding));
    band(differences.filter_map(|finding| finding.span).collect())
}

/// Sorts the spans, and joins those that meet.
pub(super) fn band(mut spans: Vec<Span>) -> Vec<Span<ChartTime>> {
    spans.sort_by(|a, b| a.from.total_cmp(&b.from));
    let mut band: Vec<Span<ChartTime>> = Vec::new();
    for span in spans {
        let next = Span::new(ChartTime(span.from), ChartTime(span.to));
        match band.last_mut() {
            Some(last) if next.from <= last.to => last.to = last.to.max(next.to),
            _ => band.push(next),
        }
    }
    band
}

/// The findings of one rule come in time order. Those on one line that run into each other make
/// one stop, except for differences in Phira, which have causes of their own.
fn stops(findings: &[Finding]) -> Vec<Stop> {
    let mut stops = Vec::new();
    let mut busy_until = HashMap::default();
    for (index, finding) in findings.iter().enumerate() {
        let (Some(span), Some(best_time)) = (finding.span, finding.time()) else {
            continue;
        };
        if finding.is_harmless {
            continue;
        }
        let key = (finding.rule.name(), finding.line);
        let until = busy_until.entry(key).or_insert(f64::NEG_INFINITY);
        if span.from > *until || is_measured_difference(finding) {
            let is_negative_span = matches!(
                finding.rule,
                Rule::NegativeAlpha | Rule::AccidentalNegativeAlpha | Rule::NegativeSpeed
            );
            stops.push(Stop {
                time: if is_negative_span {
                    ChartTime(span.from)
                } else {
                    best_time
                },
                level: finding.level,
                finding: index,
            });
        }
        *until = until.max(span.to);
    }
    stops.sort_by(|a, b| a.time.seconds().total_cmp(&b.time.seconds()));
    stops
}

impl FindingsFilter {
    pub fn shows_level(&self, level: Level) -> bool {
        !self.hidden_levels.contains(&level)
    }

    pub(super) fn toggle_level(&mut self, level: Level) {
        if self.shows_level(level) {
            self.hidden_levels.push(level);
        } else {
            self.hidden_levels.retain(|&hidden| hidden != level);
        }
    }

    /// The indices of the findings that pass.
    fn apply(&self, chart: &Chart, findings: &[Finding]) -> Vec<usize> {
        /// Putting more findings than this into words would stall the typing, so then only the
        /// names of rules and lines are searched.
        const MAX_SEARCHED_IN_FULL: usize = 5_000;
        let search = self.search.trim().to_lowercase();
        let contains_search = |text: &str| text.to_lowercase().contains(&search);
        let named_line = line_number_in(&search);
        let mut line_matches = Vec::new();
        for line in 0..chart.lines.len() {
            line_matches.push(match named_line {
                Some(number) => line == number,
                None => search.is_empty() || contains_search(&line_title(chart, line)),
            });
        }
        let searches_words = named_line.is_none() && findings.len() <= MAX_SEARCHED_IN_FULL;

        let mut listed = Vec::new();
        for (index, finding) in findings.iter().enumerate() {
            let matches = finding.rule.name().contains(&search)
                || finding.line.is_some_and(|line| line_matches[line])
                || (searches_words && contains_search(&finding.sentence().to_string()));
            if matches && self.shows_level(finding.level) {
                listed.push(index);
            }
        }
        listed
    }
}

/// A number, alone or written as lines are titled, means that line and no other.
fn line_number_in(search: &str) -> Option<usize> {
    let digits: String = search.chars().filter(char::is_ascii_digit).collect();
    let line: usize = digits.parse().ok()?;
    if search == digits || search == tr!("line-numbered", line = line) {
        Some(line)
    } else {
        None
    }
}

impl FindingsList {
    /// Call this after the findings or the filter have changed.
    pub(super) fn refresh(&mut self, chart: Option<&Chart>) {
        self.listed = match (chart, &self.index) {
            (Some(chart), Some(index)) => self.filter.apply(chart, &index.all),
            _ => Vec::new(),
        };
    }

    /// Makes the first finding of that rule the current one, and drops a filter that hides it.
    pub(super) fn reveal_first(&mut self, rule: Rule, chart: Option<&Chart>) {
        let Some(index) = &self.index else {
            return;
        };
        let Some(first) = index.all.iter().position(|finding| finding.rule == rule) else {
            return;
        };
        self.current = Some(first);
        if self.listed.binary_search(&first).is_err() {
            self.filter = FindingsFilter::default();
            self.refresh(chart);
        }
    }

    /// Returns the findings that it had.
    pub(super) fn clear(&mut self) -> Option<Arc<FindingsIndex>> {
        self.listed.clear();
        self.current = None;
        self.index.take()
    }

    pub fn get(&self, index: usize) -> Option<&Finding> {
        self.index.as_ref()?.all.get(index)
    }

    /// The next stop whose finding passes the filter.
    pub(super) fn next_stop(&self, time: ChartTime, direction: Direction) -> Option<Stop> {
        let mut stops = self.index.as_ref()?.stops.clone();
        stops.retain(|stop| self.listed.binary_search(&stop.finding).is_ok());
        next_item(
            &stops,
            |stop| stop.time.seconds(),
            time.seconds(),
            direction,
        )
        .copied()
    }
}
