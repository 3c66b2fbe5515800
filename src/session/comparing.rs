//! The actions that choose the earlier version and show it.

use std::sync::Arc;

use super::action::{Baseline, SidePanel};
use super::arrangement::{Arrangement, StageContent, VersionsShown};
use super::change_list::ChangeList;
use super::comparison::{Compared, Comparison, OldVersion};
use super::request::Request;
use super::state::Session;
use crate::chart::Rules;
use crate::compare::Age;
use crate::{Message, msg};

impl Session {
    /// The comparison, unless RPE and Phira have taken the two stages from it.
    pub fn shown_comparison(&self) -> Option<&Comparison> {
        if self.view.arrangement == Arrangement::BOTH {
            return None;
        }
        self.comparison.as_ref()
    }

    /// What differs from the old version, once that is known.
    pub fn changes(&self) -> Option<&Arc<ChangeList>> {
        self.comparison.as_ref()?.changes.as_ref()
    }

    /// One word that tells a stage from the other.
    pub fn stage_name(&self, content: StageContent) -> Message {
        match (self.shown_comparison(), content.age()) {
            (None, _) => Message::quoting(content.rules_name()),
            (Some(_), Age::Old) => msg!("version-old"),
            (Some(_), Age::New) => msg!("version-new"),
        }
    }

    /// Such as "Old: AutoSave_1.json". It is `None` unless a comparison is shown.
    pub fn version_title(&self, age: Age) -> Option<Message> {
        let baseline = &self.shown_comparison()?.baseline;
        Some(match age {
            Age::Old => msg!("caption-old", name = baseline.name()),
            Age::New => msg!("caption-new", name = self.document.package()?.source_name()),
        })
    }

    /// A flip stays a flip when another version is chosen.
    pub(super) fn compare_with(&mut self, baseline: Baseline) {
        if self.document.loaded.is_none() {
            return;
        }
        let was_shown = self.shown_comparison().is_some();
        self.begin_comparison(baseline);
        self.view.side_panel.get_or_insert(SidePanel::Changes);
        if !was_shown {
            self.show_versions(VersionsShown::Both);
        }
    }

    pub(super) fn begin_comparison(&mut self, baseline: Baseline) {
        self.forget_changes();
        self.replace_old_version(None);
        self.requests
            .push(Request::CompareWith(Some(baseline.clone())));
        self.comparison = Some(Comparison {
            baseline,
            changes: None,
            current: None,
        });
    }

    pub(super) fn stop_comparing(&mut self) {
        if self.comparison.is_none() {
            return;
        }
        self.forget_changes();
        self.replace_old_version(None);
        self.comparison = None;
        self.view.leave_versions();
        self.requests.push(Request::CompareWith(None));
    }

    /// With no version chosen, it takes the one before the last save.
    pub(super) fn show_versions(&mut self, shown: VersionsShown) {
        if self.document.loaded.is_none() {
            return;
        }
        if self.comparison.is_none() {
            self.begin_comparison(Baseline::Previous);
        }
        let rules = self.view.arrangement.rules().unwrap_or(Rules::Rpe);
        self.arrange(Arrangement::of_versions(shown, rules));
    }

    /// Shows those versions, or the new one alone if they are shown already.
    pub(super) fn toggle_versions(&mut self, shown: VersionsShown) {
        if self.view.arrangement.versions() == shown {
            self.show_versions(VersionsShown::New);
        } else {
            self.show_versions(shown);
        }
    }

    fn has_chosen(&self, baseline: &Baseline) -> bool {
        let comparison = self.comparison.as_ref();
        comparison.is_some_and(|comparison| comparison.baseline == *baseline)
    }

    pub(super) fn take_comparison(&mut self, compared: Compared) {
        if !self.document.shows(&compared.package) || !self.has_chosen(&compared.baseline) {
            self.requests.push(Request::Free(Box::new(compared)));
            return;
        }
        self.forget_changes();
        let old_package = &compared.old.loaded.package;
        let shown = self.document.package_for(StageContent::OldRpe);
        if !shown.is_some_and(|shown| Arc::ptr_eq(shown, old_package)) {
            self.replace_old_version(Some(compared.old));
        }
        if let Some(comparison) = &mut self.comparison {
            comparison.changes = Some(compared.changes);
        }
    }

    pub(super) fn fail_comparison(&mut self, baseline: &Baseline, cause: Message) {
        if self.has_chosen(baseline) {
            self.stop_comparing();
            self.warn(msg!("cannot-compare", cause = cause));
        }
    }

    /// Call this while the chart that they were found in is still the document's.
    pub(super) fn forget_changes(&mut self) {
        let Some(comparison) = &mut self.comparison else {
            return;
        };
        comparison.current = None;
        if let Some(changes) = comparison.changes.take() {
            self.requests.push(Request::Free(Box::new(changes)));
        }
        // A line that only the old version has is known by its number only through the changes.
        let line_count = self.document.chart().map_or(0, |chart| chart.lines.len());
        let options = &mut self.view.options;
        options.solo = options.solo.filter(|&line| line < line_count);
        options.hidden_lines.retain(|&line| line < line_count);
    }

    fn replace_old_version(&mut self, old: Option<OldVersion>) {
        self.view.old_selection = None;
        if old.is_some() {
            self.document.revision += 1;
        }
        if let Some(replaced) = std::mem::replace(&mut self.document.old, old) {
            self.requests.push(Request::Free(Box::new(replaced)));
        }
    }
}
