//! Keeps the number of findings bounded, however often a chart repeats a mistake.

use super::cause::Cause;
use super::finding::Finding;

/// Collects one line's findings. A generated chart can repeat a mistake a million times, so past a
/// quota for each cause they are only counted.
#[derive(Debug)]
pub struct FindingCollector {
    quota: usize,
    findings: Vec<Finding>,
    causes: Vec<ListedCause>,
}

#[derive(Debug)]
struct ListedCause {
    cause: Cause,
    listed: usize,
    /// The place in `findings` of its last finding, which counts those that are left out.
    latest: usize,
}

impl FindingCollector {
    /// Makes a collector for one of `line_count` lines, which share the chart's quota equally.
    pub fn sharing(line_count: usize) -> Self {
        const CHART_QUOTA: usize = 50_000;
        Self {
            quota: (CHART_QUOTA / line_count.max(1)).max(1),
            findings: Vec::new(),
            causes: Vec::new(),
        }
    }

    /// `finding` is called only if the finding will be listed.
    pub fn add(&mut self, cause: Cause, finding: impl FnOnce() -> Finding) {
        self.add_up_to(self.quota, cause, finding);
    }

    /// Lists only the first example. This is for a habit of the program that wrote the file.
    pub fn add_once(&mut self, cause: Cause, finding: impl FnOnce() -> Finding) {
        self.add_up_to(1, cause, finding);
    }

    #[inline]
    fn add_up_to(&mut self, quota: usize, cause: Cause, finding: impl FnOnce() -> Finding) {
        let next = self.findings.len();
        match self.causes.iter_mut().find(|known| known.cause == cause) {
            Some(known) if known.listed >= quota => {
                self.findings[known.latest].unlisted += 1;
                return;
            }
            Some(known) => {
                known.listed += 1;
                known.latest = next;
            }
            None => self.causes.push(ListedCause {
                cause,
                listed: 1,
                latest: next,
            }),
        }
        let mut finding = finding();
        finding.cause = Some(cause);
        self.findings.push(finding);
    }

    pub fn into_findings(self) -> Vec<Finding> {
        self.findings
    }
}
