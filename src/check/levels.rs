//! What is only worth knowing in a chart of the game itself, and what another finding already says.

use foldhash::HashSet;

use crate::format::Format;
use crate::report::{Finding, Level, Rule};

/// The game's own charts play as their makers meant, whatever their notes and events look like.
pub fn lower_for_official_chart(findings: &mut [Finding], format: Format) {
    if format != Format::Official {
        return;
    }
    for finding in findings {
        if matches!(
            finding.rule,
            Rule::ReversedTime
                | Rule::EventsOverlap
                | Rule::NoteNeverVisible
                | Rule::HitOffStage
                | Rule::EmptyHold
        ) {
            finding.level = Level::Note;
        }
    }
}

/// A hold that ends before it starts plays with no length, but is not reported as empty too.
pub fn drop_repeats(findings: &mut Vec<Finding>) {
    let mut reversed = HashSet::default();
    for finding in findings.iter() {
        if finding.rule == Rule::ReversedTime {
            reversed.insert((finding.line, finding.note));
        }
    }
    findings.retain(|finding| {
        finding.rule != Rule::EmptyHold || !reversed.contains(&(finding.line, finding.note))
    });
}
