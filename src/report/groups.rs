//! Gathers the findings that have one cause. The terminal, the window and a review all list these.

use std::cmp::Reverse;

use foldhash::HashMap;

use super::finding::Finding;
use super::rule::Rule;

/// The findings of one rule that have one cause.
#[derive(Clone, Debug, PartialEq)]
pub struct CauseGroup {
    pub rule: Rule,
    /// See [`Finding::cause_name`].
    pub cause: String,
    /// Indices in the findings, in their order. There is at least one.
    pub places: Vec<usize>,
}

/// `findings` must have the most severe first, so that a group's first place has its highest level.
/// The groups are sorted by that level and by rule, and a rule's harmless ones come last.
pub fn group_by_cause(findings: &[Finding]) -> Vec<CauseGroup> {
    let mut groups: Vec<CauseGroup> = Vec::new();
    let mut positions = HashMap::default();
    for (index, finding) in findings.iter().enumerate() {
        let key = (finding.rule, finding.cause_name());
        if let Some(&position) = positions.get(&key) {
            let group: &mut CauseGroup = &mut groups[position];
            group.places.push(index);
        } else {
            groups.push(CauseGroup {
                rule: finding.rule,
                cause: key.1.clone(),
                places: vec![index],
            });
            positions.insert(key, groups.len() - 1);
        }
    }
    groups.sort_by_key(|group| {
        let first = &findings[group.places[0]];
        (Reverse(first.level), first.rule, first.is_harmless)
    });
    groups
}
