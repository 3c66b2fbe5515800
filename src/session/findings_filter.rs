//! Which findings the user has chosen to see.

use super::findings::FindingsIndex;
use crate::chart::Chart;
use crate::check::line_title;
use crate::report::Level;
use crate::tr;

#[derive(Default)]
pub struct FindingsFilter {
    pub search: String,
    pub hidden_levels: Vec<Level>,
}

impl FindingsFilter {
    pub fn shows_level(&self, level: Level) -> bool {
        !self.hidden_levels.contains(&level)
    }

    pub(super) fn toggle_level(&mut self, level: Level) {
        if self.shows_level(level) {
            self.hidden_levels.push(level);
        } else {
            self.hidden_levels.retain(|&hidden| hidden != level);
        }
    }

    /// Whether each finding matches the search, whatever its level.
    pub(super) fn matches(&self, chart: &Chart, findings: &FindingsIndex) -> Vec<bool> {
        /// Putting more findings than this into words would stall the typing, so then only the
        /// first sentence of each cause is searched.
        const MAX_SEARCHED_IN_FULL: usize = 5_000;
        let search = self.search.trim().to_lowercase();
        let all = &findings.all;
        if search.is_empty() {
            return vec![true; all.len()];
        }
        if let Some(line) = line_number_in(&search) {
            return all
                .iter()
                .map(|finding| finding.line == Some(line))
                .collect();
        }
        let contains_search = |text: &str| text.to_lowercase().contains(&search);
        let sentence_matches = |index: usize| contains_search(&all[index].sentence().to_string());
        let mut line_matches = Vec::new();
        for line in 0..chart.lines.len() {
            line_matches.push(contains_search(&line_title(chart, line)));
        }
        let searches_each = all.len() <= MAX_SEARCHED_IN_FULL;

        let mut matches = vec![false; all.len()];
        for group in &findings.causes {
            let whole_group_matches = contains_search(group.rule.name())
                || contains_search(&group.cause)
                || contains_search(&group.rule.title().to_string())
                || (!searches_each && sentence_matches(group.places[0]));
            for &index in &group.places {
                matches[index] = whole_group_matches
                    || all[index].line.is_some_and(|line| line_matches[line])
                    || (searches_each && sentence_matches(index));
            }
        }
        matches
    }
}

/// A number, alone or written as lines are titled, means that line and no other.
fn line_number_in(search: &str) -> Option<usize> {
    let digits: String = search.chars().filter(char::is_ascii_digit).collect();
    let line: usize = digits.parse().ok()?;
    if search == digits || search == tr!("line-numbered", line = line) {
        Some(line)
    } else {
        None
    }
}
