//! The listed findings as plain text, for a reviewer to paste into a message.

use super::findings_list::{FindingsList, ListedCause};
use crate::check::location;
use crate::package::Package;
use crate::report::{Finding, printable};
use crate::tr;

/// A review has to fit in a chat message.
const MAX_PLACES: usize = 10;
/// For a cause that is copied by itself.
const MAX_PLACES_OF_OPENED: usize = 1_000;

impl FindingsList {
    /// The causes that a review names: the opened one, or else all that a player could notice.
    pub fn causes_to_review(&self) -> Vec<&ListedCause> {
        if let Some(opened) = self.opened() {
            return vec![opened];
        }
        let matters = |cause: &&ListedCause| {
            let example = self.get(cause.example);
            example.is_some_and(|finding| !finding.is_harmless)
        };
        self.causes.iter().filter(matters).collect()
    }

    pub(super) fn review_text(&self, package: &Package) -> Option<String> {
        let findings = &self.index.as_ref()?.all;
        let max_places = if self.opened().is_some() {
            MAX_PLACES_OF_OPENED
        } else {
            MAX_PLACES
        };
        let level = package.info.metadata.level.as_deref().unwrap_or("");
        let chart = format!("{} {level}", package.title());
        let mut text = tr!("review-title", chart = chart.trim()) + "\n";
        for (number, cause) in (1_usize..).zip(self.causes_to_review()) {
            let example = &findings[cause.example];
            let heading = tr!(
                "review-cause",
                number = number,
                title = example.rule.title(),
                level = example.level.label(),
                rule = example.rule.name(),
                count = cause.places.len()
            );
            text += &format!("\n{heading}\n{}\n", example.sentence());
            for &place in cause.places.iter().take(max_places) {
                let parts = place_parts(package, &findings[place], example);
                if !parts.is_empty() {
                    text += &format!("- {}\n", parts.join(" · "));
                }
            }
            if cause.places.len() > max_places {
                text += &tr!("review-more", count = cause.places.len() - max_places);
                text += "\n";
            }
        }
        Some(text)
    }
}

/// A place with no time is told by its path, or by its own sentence if that says something new.
fn place_parts(package: &Package, finding: &Finding, example: &Finding) -> Vec<String> {
    let mut parts = location(package, finding);
    if let Some(span) = finding.span {
        let combo = package.chart.hits.combo(span.from);
        // It follows the time and the beat.
        parts.insert(2, tr!("review-combo", combo = combo));
    } else if finding.message != example.message {
        parts.push(finding.sentence().to_string());
    } else if let Some(path) = &finding.path {
        parts.push(printable(path).into_owned());
    }
    parts
}
