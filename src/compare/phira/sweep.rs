//! Plays a whole chart under both rules, and lists the visible differences.

use rayon::prelude::*;

use super::cause::DifferenceCause;
use super::pair::{ChartPair, Subject};
use super::runs::{MIN_SECONDS, Run, RunCollector};
use super::visible::Scratch;
use crate::package::Package;
use crate::scene::MAX_SEARCHED_DEPTH;
use crate::time::Span;

/// How many poses one measurement may cost. Past that, samples are further apart.
const MAX_POSES: f64 = 2e6;
/// How many notes the samples may examine. Past that, a crowded line skips samples.
const MAX_EXAMINED_NOTES: f64 = 6e6;
/// How many runs may be followed to their exact ends, at some 40 samples each.
const MAX_EXACT_RUNS: f64 = 4e4;
/// Differences of one line and cause are one, unless they are further apart than this.
const MAX_GAP_SECONDS: f64 = 0.25;

/// Which lines to compare.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    AllLines,
    /// This is enough to try one of info.yml's switches, which change only notes.
    LinesWithNotes,
}

/// A time in which one line, or some of its notes, look different for one cause.
#[derive(Clone, Debug, PartialEq)]
pub struct Difference {
    pub line: usize,
    pub cause: DifferenceCause,
    /// In chart seconds.
    pub span: Span,
    /// A chart time at which it is sure to be seen.
    pub best_time: f64,
    /// The notes that differ, by their slots under RPE's rules, in order.
    pub slots: Vec<usize>,
    /// The sum of the times for which each of those notes differs.
    pub note_seconds: f64,
}

#[derive(Debug, Default)]
pub struct Measurement {
    /// They are sorted by line.
    pub differences: Vec<Difference>,
    /// Whether the chart is so large that a brief difference may have been missed.
    pub is_coarse: bool,
}

/// When the samples are taken.
#[derive(Clone, Copy)]
struct Schedule {
    window: Span,
    step: f64,
}

/// `rpe` and `phira` must be two readings of one package. `window` is in chart seconds.
pub fn measure(rpe: &Package, phira: &Package, window: Span, scope: Scope) -> Measurement {
    let chart = &rpe.chart;
    let mut measurement = Measurement::default();
    let mut indices = Vec::new();
    let mut poses_per_sample = 0;
    for (index, line) in chart.lines.iter().enumerate() {
        if line.depth > MAX_SEARCHED_DEPTH {
            // `check` says of its own accord that it leaves these out.
            continue;
        }
        // Every line counts, so that a narrower scope has the same samples.
        poses_per_sample += line.pose_cost();
        if scope == Scope::AllLines || !line.notes().is_empty() {
            indices.push(index);
        }
    }
    let step = (window.seconds() * poses_per_sample.max(16) as f64 / MAX_POSES).max(MIN_SECONDS);
    measurement.is_coarse |= step > MIN_SECONDS;
    let schedule = Schedule { window, step };
    let of_lines: Vec<Measurement> = indices
        .par_iter()
        // Each task makes two caches as long as the chart, so there must not be too many tasks.
        .with_min_len(indices.len() / 64)
        .map_init(
            || ChartPair::new(rpe, phira),
            |charts, &index| LineSweep::new(charts, index).measure(schedule),
        )
        .collect();
    for of_line in of_lines {
        measurement.differences.extend(of_line.differences);
        measurement.is_coarse |= of_line.is_coarse;
    }
    measurement
}

struct LineSweep<'a, 'charts> {
    charts: &'a mut ChartPair<'charts>,
    index: usize,
    scratch: Scratch,
    /// The line's share of what the whole measurement may cost.
    share: f64,
    is_coarse: bool,
}

impl<'a, 'charts> LineSweep<'a, 'charts> {
    fn new(charts: &'a mut ChartPair<'charts>, index: usize) -> Self {
        let chart = charts.rpe;
        let note_share = chart.lines[index].notes().len() as f64 / chart.note_count().max(1) as f64;
        Self {
            share: note_share.midpoint(1.0 / chart.lines.len() as f64),
            charts,
            index,
            scratch: Scratch::default(),
            is_coarse: false,
        }
    }

    fn measure(mut self, schedule: Schedule) -> Measurement {
        let runs = self.find_runs(schedule);
        let exact_count = (MAX_EXACT_RUNS * self.share) as usize + 1;
        self.is_coarse |= runs.len() > exact_count;
        let mut differences = Vec::new();
        for (number, run) in runs.iter().enumerate() {
            if number < exact_count {
                differences.extend(self.exact_difference(run));
            } else if run.samples > 1 {
                differences.extend(self.difference_at(run.subject, run.sampled.to, run.sampled));
            }
        }
        Measurement {
            differences: merged(differences),
            is_coarse: self.is_coarse,
        }
    }

    fn find_runs(&mut self, schedule: Schedule) -> Vec<Run> {
        /// Events start on round times, where the two rules may differ for an instant.
        const PHASE: f64 = 0.371;
        let Schedule { window, step } = schedule;
        let sample_count = (window.seconds() / step) as usize;
        // Half of the budget is there at once, and the rest comes evenly.
        let mut notes_left = MAX_EXAMINED_NOTES * self.share / 2.0;
        let notes_per_sample = notes_left / sample_count.max(1) as f64;
        let mut runs = RunCollector::starting_at(window.from);
        for sample in 0..sample_count {
            let time = window.from + (sample as f64 + PHASE) * step;
            notes_left += notes_per_sample;
            if notes_left < 0.0 {
                self.is_coarse = true;
                continue;
            }
            if self.charts.may_show_anything(self.index, time) {
                let pair = self.charts.line_at(self.index, time);
                let examined =
                    pair.for_each_difference(&mut self.scratch, |subject| runs.add(subject, time));
                notes_left -= examined as f64;
            }
            runs.end_sample(time);
        }
        runs.finish(window.to)
    }

    fn exact_difference(&mut self, run: &Run) -> Option<Difference> {
        let mut differs = |time| {
            let pair = self.charts.line_at(self.index, time);
            pair.difference(run.subject, &mut self.scratch).is_some()
        };
        let best_time = run.lasting_moment(&mut differs)?;
        let span = run.exact_span(&mut differs);
        self.difference_at(run.subject, best_time, span)
    }

    fn difference_at(
        &mut self,
        subject: Subject,
        best_time: f64,
        span: Span,
    ) -> Option<Difference> {
        let cause = self
            .charts
            .cause_at(self.index, subject, best_time, &mut self.scratch)?;
        let mut difference = Difference {
            line: self.index,
            cause,
            span: Span::new(span.from.min(best_time), span.to.max(best_time)),
            best_time,
            slots: Vec::new(),
            note_seconds: 0.0,
        };
        if let Subject::Note(slot) = subject {
            difference.slots.push(slot);
            difference.note_seconds = span.seconds();
        }
        Some(difference)
    }
}

/// Joins the differences of one line that have one cause and follow each other.
fn merged(mut differences: Vec<Difference>) -> Vec<Difference> {
    differences.sort_by(|a, b| {
        let by_cause = a.cause.key().cmp(&b.cause.key());
        by_cause.then(a.span.from.total_cmp(&b.span.from))
    });
    let mut joined: Vec<Difference> = Vec::new();
    for next in differences {
        if let Some(last) = joined.last_mut()
            && last.cause.key() == next.cause.key()
            && next.span.from <= last.span.to + MAX_GAP_SECONDS
        {
            last.span.to = last.span.to.max(next.span.to);
            // A note says more than its line.
            if last.slots.is_empty() && !next.slots.is_empty() {
                last.best_time = next.best_time;
            }
            last.note_seconds += next.note_seconds;
            last.slots.extend(next.slots);
        } else {
            joined.push(next);
        }
    }
    for difference in &mut joined {
        difference.slots.sort_unstable();
        difference.slots.dedup();
    }
    joined
}
