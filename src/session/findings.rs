//! A chart's findings, arranged once for the timeline, the list and the keys.

use foldhash::HashMap;

use crate::check::CheckReport;
use crate::report::{CauseGroup, Finding, Level, Rule, group_by_cause};
use crate::scene::{NegativeSpan, Quantity};
use crate::sync::SongSync;
use crate::time::{ChartTime, Span};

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
    /// The places of each are in time order.
    pub causes: Vec<CauseGroup>,
    /// How many of the causes are errors or warnings.
    pub serious_causes: usize,
    /// Where a negative alpha hides notes. The spans are sorted and apart.
    pub alpha_band: Vec<Span<ChartTime>>,
    /// Where a line with notes to come has negative speed. The spans are sorted and apart.
    pub speed_band: Vec<Span<ChartTime>>,
    /// Where Phira visibly differs from RPE. The spans are sorted and apart.
    pub phira_band: Vec<Span<ChartTime>>,
    /// Sorted by time. At one time, the most severe comes first.
    pub stops: Vec<Stop>,
    /// How the notes lie against the song, if there is one.
    pub sync: Option<SongSync>,
    /// Indexed by [`Level`].
    counts: [usize; 3],
}

impl FindingsIndex {
    pub fn new(report: CheckReport) -> Self {
        let mut counts = [0; 3];
        for finding in &report.findings {
            counts[finding.level as usize] += 1;
        }
        let start = |&index: &usize| {
            let span = report.findings[index].span;
            span.map_or(f64::NEG_INFINITY, |span| span.from)
        };
        let mut causes = group_by_cause(&report.findings);
        let mut serious_causes = 0;
        for cause in &mut causes {
            if report.findings[cause.places[0]].level > Level::Note {
                serious_causes += 1;
            }
            cause.places.sort_by(|a, b| start(a).total_cmp(&start(b)));
        }
        Self {
            causes,
            serious_causes,
            alpha_band: negative_band(&report.negative_spans, Quantity::Alpha),
            speed_band: negative_band(&report.negative_spans, Quantity::Speed),
            phira_band: phira_band(&report.findings),
            stops: stops(&report.findings),
            counts,
            sync: report.sync,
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
