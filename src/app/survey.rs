//! A chart's findings, arranged for the timeline and the keys.

use crate::check::Report;
use crate::finding::Level;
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
    pub report: Report,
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
    pub fn new(report: Report) -> Self {
        let band = |quantity| {
            let mut band: Vec<(f64, f64)> = Vec::new();
            for stretch in report.stretches.iter().filter(|stretch| stretch.quantity == quantity && stretch.matters) {
                match band.last_mut() {
                    Some((_, to)) if stretch.from <= *to => *to = to.max(stretch.to),
                    _ => band.push((stretch.from, stretch.to)),
                }
            }
            band
        };
        let pointed_out = report.findings.iter().enumerate().filter(|(_, finding)| !finding.is_harmless);
        let mut stops: Vec<Stop> = pointed_out
            .filter_map(|(place, f)| Some(Stop { time: f.span?.0, level: f.level, finding: place }))
            .collect();
        stops.sort_by(|a, b| a.time.total_cmp(&b.time));
        let counts = [Level::Note, Level::Warning, Level::Error]
            .map(|level| report.findings.iter().filter(|f| f.level == level).count());
        Self { alpha_band: band(Quantity::Alpha), speed_band: band(Quantity::Speed), stops, counts, report }
    }
}
