//! Does what the findings and the inspector ask for.

use super::action::{ReviewAction, SidePanel};
use super::request::Request;
use super::state::Session;
use crate::msg;

impl Session {
    pub(super) fn perform_review(&mut self, action: ReviewAction) {
        match action {
            ReviewAction::SearchFindings(search) => {
                self.findings.filter.search = search;
                self.findings.refresh(self.document.chart());
            }
            ReviewAction::ToggleLevel(level) => {
                self.findings.filter.toggle_level(level);
                self.findings.refresh(self.document.chart());
            }
            ReviewAction::OpenCause(index) => {
                self.findings.open_cause_of(Some(index));
                self.show_finding(index, None);
            }
            ReviewAction::CloseCause => self.findings.open_cause_of(None),
            ReviewAction::InspectFinding(index) => {
                self.show_finding(index, None);
                self.view.side_panel = Some(SidePanel::Inspector);
            }
            ReviewAction::CopyReview => self.copy_review(),
            ReviewAction::BringIntoView => self.bring_into_view(),
        }
    }

    fn copy_review(&mut self) {
        if let Some(package) = self.document.package()
            && let Some(text) = self.findings.review_text(package)
        {
            self.requests.push(Request::Copy(text));
            let count = self.findings.causes_to_review().len();
            self.say(msg!("review-copied", count = count));
        }
    }
}
