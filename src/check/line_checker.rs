//! What the rules about one line have in common.

use crate::Message;
use crate::chart::{Line, Note, TrackId, TrackKind};
use crate::format::track_key;
use crate::package::Package;
use crate::report::{Cause, Finding, FindingCollector, Rule};
use crate::scene::{LineState, PoseCache};

/// Two spellings of one beat can differ by a rounding error.
pub const SAME_TIME_SECONDS: f64 = 1e-6;

/// Collects the findings of one line. Each family of rules adds its methods in a file of its own.
pub struct LineChecker<'a> {
    pub package: &'a Package,
    pub index: usize,
    pub line: &'a Line,
    collector: FindingCollector,
}

impl<'a> LineChecker<'a> {
    pub fn new(package: &'a Package, index: usize) -> Self {
        let lines = &package.chart.lines;
        Self {
            package,
            index,
            line: &lines[index],
            collector: FindingCollector::sharing(lines.len()),
        }
    }

    pub fn into_findings(self) -> Vec<Finding> {
        self.collector.into_findings()
    }

    pub fn line_state(&self, time: f64, poses: &mut PoseCache) -> LineState<'a> {
        LineState::of(&self.package.chart, self.index, time, poses)
    }

    pub fn about_note(&self, rule: Rule, message: Message, note: &Note) -> Finding {
        self.package
            .format
            .about_note(rule, message, self.index, note)
    }

    /// `origin` is where the file has the event.
    pub fn about_event(
        &self,
        rule: Rule,
        message: Message,
        track: TrackId,
        origin: u32,
    ) -> Finding {
        let format = self.package.format;
        let path = format.event_path(self.index, track.kind, track.layer, origin);
        let mut finding = Finding::new(rule, message)
            .on_line(self.index)
            .at_path(path);
        if track.kind.is_layered() {
            finding.layer = Some(track.layer);
        }
        finding
    }

    pub fn add(&mut self, finding: Finding) {
        self.collector.add(Cause::of(&finding.message), || finding);
    }

    /// Adds a finding that is true of the whole line, so its repeats are only counted.
    pub fn add_once(&mut self, finding: Finding) {
        self.collector
            .add_once(Cause::of(&finding.message), || finding);
    }

    /// Adds a finding that names a list of events. Those of other lists are counted apart.
    pub fn add_in_list(&mut self, kind: TrackKind, finding: Finding) {
        let cause = Cause::in_list(track_key(kind), &finding.message);
        self.collector.add(cause, || finding);
    }
}
