//! A chart's findings, arranged for the timeline and the keys.

use crate::check::CheckReport;
use crate::report::{Level, Rule};
use crate::scene::Quantity;

/// A finding that PgUp and PgDn go to.
pub struct Stop {
    /// Chart seconds.
    pub time: f64,
    pub level: Level,
    /// A place in the report.
    pub finding: usize,
}

pub struct Survey {
    pub report: CheckReport,
    /// In chart seconds, sorted and apart: where a negative alpha hides notes.
    pub alpha_band: Vec<(f64, f64)>,
    /// Likewise, where a line with notes to come has negative speed.
    pub speed_band: Vec<(f64, f64)>,
    /// Sorted by time, and at one time the most severe first.
    pub stops: Vec<Stop>,
    /// Indexed by [`Level`].
    pub counts: [usize; 3],
}

impl Survey {
    pub fn new(report: CheckReport) -> Self {
        let band = |quantity| {
            let mut band: Vec<(f64, f64)> = Vec::new();
            for stretch in report
                .negative_spans
                .iter()
                .filter(|stretch| stretch.quantity == quantity && stretch.matters)
            {
                match band.last_mut() {
                    Some((_, to)) if stretch.from <= *to => *to = to.max(stretch.to),
                    _ => band.push((stretch.from, stretch.to)),
                }
            }
            band
        };
        let pointed_out = report
            .findings
            .iter()
            .enumerate()
            .filter(|(_, finding)| !finding.is_harmless);
        // Findings of one rule come in time order. Those of a line that run into each other make one stop.
        let (mut stops, mut busy_until) = (Vec::new(), foldhash::HashMap::default());
        for (place, finding) in pointed_out {
            let (Some((from, to)), Some(best)) = (finding.span, finding.time()) else {
                continue;
            };
            let until = busy_until
                .entry((finding.rule.name(), finding.line))
                .or_insert(f64::NEG_INFINITY);
            let is_stretch = matches!(
                finding.rule,
                Rule::NegativeAlpha | Rule::AccidentalNegativeAlpha | Rule::NegativeSpeed
            );
            if from > *until {
                stops.push(Stop {
                    time: if is_stretch { from } else { best },
                    level: finding.level,
                    finding: place,
                });
            }
            *until = until.max(to);
        }
        stops.sort_by(|a, b| a.time.total_cmp(&b.time));
        let counts = [Level::Note, Level::Warning, Level::Error]
            .map(|level| report.findings.iter().filter(|f| f.level == level).count());
        Self {
            alpha_band: band(Quantity::Alpha),
            speed_band: band(Quantity::Speed),
            stops,
            counts,
            report,
        }
    }
}
