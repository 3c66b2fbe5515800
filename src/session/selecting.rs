//! Selects, solos and hides lines on any stage.
//!
//! The view keeps all that by the new version's numbers, and the old version's stage follows.

use super::action::SidePanel;
use super::change_list::other_age;
use super::selection::same_selection;
use super::state::Session;
use crate::compare::Age;
use crate::draw::{DrawOptions, Selection};

impl Session {
    /// The view's options, for that version by RPE's rules.
    pub(super) fn options_in(&self, age: Age) -> DrawOptions {
        let mut options = self.view.options.clone();
        if age == Age::New {
            return options;
        }
        options.selection = match self.view.old_selection {
            Some(selection) => Some(selection),
            None => self.counterpart(Age::New, options.selection),
        };
        if let Some(changes) = self.changes() {
            for line in options.solo.iter_mut().chain(&mut options.hidden_lines) {
                *line = changes.lines.renumber(Age::New, *line);
            }
        }
        options
    }

    /// The same line or note in the other version, as far as that is known yet.
    fn counterpart(&self, age: Age, selection: Option<Selection>) -> Option<Selection> {
        let from = &self.document.as_written(age)?.chart;
        let to = &self.document.as_written(other_age(age))?.chart;
        self.changes()?.counterpart(selection?, age, from, to)
    }

    /// The number by which the view knows a line of that version.
    pub(super) fn line_in_view(&self, age: Age, line: usize) -> usize {
        match (age, self.changes()) {
            (Age::Old, Some(changes)) => changes.lines.renumber(Age::Old, line),
            _ => line,
        }
    }

    /// `selection` names a slot of that version by RPE's rules.
    pub(super) fn select_in(&mut self, age: Age, selection: Option<Selection>) {
        if age == Age::New {
            self.view.select(selection);
            return;
        }
        self.view.select(self.counterpart(Age::Old, selection));
        self.view.old_selection = selection;
        if let Some(selection) = selection {
            self.view
                .move_solo(self.line_in_view(Age::Old, selection.line));
        }
    }

    /// `selection` names a slot of the inspected stage's chart.
    pub(super) fn inspect(&mut self, selection: Option<Selection>) {
        let (Some(selection), Some(stage)) = (selection, self.inspected_stage()) else {
            self.view.select(None);
            return;
        };
        let as_written = same_selection(selection, stage.chart(), &stage.as_written.chart);
        self.select_in(stage.content.age(), Some(as_written));
        self.view.side_panel = Some(SidePanel::Inspector);
    }

    pub(super) fn toggle_solo(&mut self, line: usize) {
        self.view
            .toggle_solo(self.line_in_view(self.view.inspected.age(), line));
    }

    pub(super) fn toggle_hidden(&mut self, line: usize) {
        self.view
            .toggle_hidden(self.line_in_view(self.view.inspected.age(), line));
    }
}
