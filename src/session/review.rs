//! What the findings and the inspector ask for.

use super::state::Session;
use crate::report::Level;

#[derive(Clone, Debug, PartialEq)]
pub enum ReviewAction {
    SearchFindings(String),
    ToggleLevel(Level),
}

impl Session {
    pub(super) fn perform_review(&mut self, action: ReviewAction) {
        match action {
            ReviewAction::SearchFindings(search) => self.findings.filter.search = search,
            ReviewAction::ToggleLevel(level) => self.findings.filter.toggle_level(level),
        }
        self.findings.refresh(self.document.chart());
    }
}
