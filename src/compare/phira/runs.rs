//! Turns the samples at which something differs into exact spans of time.

use foldhash::HashMap;

use super::pair::Subject;
use crate::chart::bisect;
use crate::time::Span;

/// A difference that is shorter than this does not count.
pub const MIN_SECONDS: f64 = 0.05;
const PRECISION_SECONDS: f64 = 5e-4;
/// A difference must be there at every step of this length.
const PROBE_SECONDS: f64 = 0.01;

/// Samples in a row at which one line or note differs.
#[derive(Clone, Copy, Debug)]
pub struct Run {
    pub subject: Subject,
    /// From the first such sample to the last.
    pub sampled: Span,
    /// From the sample before those to the one after them.
    pub outer: Span,
    pub samples: usize,
}

/// Takes one line's samples in order.
pub struct RunCollector {
    open: HashMap<Subject, Run>,
    closed: Vec<Run>,
    previous_time: f64,
}

impl RunCollector {
    pub fn starting_at(time: f64) -> Self {
        Self {
            open: HashMap::default(),
            closed: Vec::new(),
            previous_time: time,
        }
    }

    pub fn add(&mut self, subject: Subject, time: f64) {
        let run = self.open.entry(subject).or_insert(Run {
            subject,
            sampled: Span::new(time, time),
            outer: Span::new(self.previous_time, time),
            samples: 0,
        });
        run.sampled.to = time;
        run.samples += 1;
    }

    /// Ends the runs of all that was not added at this time.
    #[inline]
    pub fn end_sample(&mut self, time: f64) {
        self.previous_time = time;
        if self.open.is_empty() {
            return;
        }
        for (_, mut run) in self.open.extract_if(|_, run| run.sampled.to < time) {
            run.outer.to = time;
            self.closed.push(run);
        }
    }

    /// The runs by their starts. Those that are still open end at `end`.
    pub fn finish(mut self, end: f64) -> Vec<Run> {
        for mut run in self.open.into_values() {
            run.outer.to = end;
            self.closed.push(run);
        }
        self.closed.sort_by(|a, b| {
            let by_start = a.sampled.from.total_cmp(&b.sampled.from);
            by_start.then(a.subject.cmp(&b.subject))
        });
        self.closed
    }
}

impl Run {
    /// A run of one sample, which is followed only as far as it takes to tell that it lasts.
    pub fn at(subject: Subject, time: f64) -> Self {
        Self {
            subject,
            sampled: Span::new(time, time),
            outer: Span::new(time - MIN_SECONDS, time + MIN_SECONDS),
            samples: 1,
        }
    }

    /// A time in the middle of at least [`MIN_SECONDS`] in which it differs without a break. A
    /// flicker can be there at every sample and have no such time.
    pub fn lasting_moment(&self, differs: &mut impl FnMut(f64) -> bool) -> Option<f64> {
        /// The shares of the run at which to look, the likeliest first.
        const SHARES: [f64; 7] = [0.5, 0.25, 0.75, 0.125, 0.875, 0.0, 1.0];
        let mut tried = Vec::new();
        for share in SHARES {
            let gaps = (self.samples - 1).max(1) as f64;
            let time = self.sampled.from + self.sampled.seconds() * (share * gaps).round() / gaps;
            if tried.contains(&time) {
                continue;
            }
            tried.push(time);
            if !differs(time) {
                continue;
            }
            let from = self.edge_near(time, -PROBE_SECONDS, differs);
            let to = self.edge_near(time, PROBE_SECONDS, differs);
            if to - from >= MIN_SECONDS - PRECISION_SECONDS {
                return Some(from.midpoint(to));
            }
        }
        None
    }

    /// Where the difference stops, going from `time` by `step` for at most [`MIN_SECONDS`].
    fn edge_near(&self, time: f64, step: f64, differs: &mut impl FnMut(f64) -> bool) -> f64 {
        let mut inside = time;
        for _ in 0..(MIN_SECONDS / PROBE_SECONDS).round() as u32 {
            let next = (inside + step).max(self.outer.from).min(self.outer.to);
            if !differs(next) {
                return edge_between(inside, next, differs);
            }
            inside = next;
        }
        inside
    }

    /// From when to when it differs, to about a millisecond.
    pub fn exact_span(&self, differs: &mut impl FnMut(f64) -> bool) -> Span {
        let mut span = self.outer;
        // A run that touches an end of the chart has no sample beyond it.
        if !differs(span.from) {
            span.from = edge_between(self.sampled.from, span.from, differs);
        }
        if !differs(span.to) {
            span.to = edge_between(self.sampled.to, span.to, differs);
        }
        span
    }
}

fn edge_between(inside: f64, outside: f64, differs: &mut impl FnMut(f64) -> bool) -> f64 {
    bisect(
        inside.min(outside),
        inside.max(outside),
        PRECISION_SECONDS,
        differs,
    )
}
