//! The actions that go to a change: one of the comparison's, or one of the last save's.

use std::sync::Arc;

use super::action::{Action, Direction, SidePanel};
use super::arrangement::{Arrangement, StageContent, VersionsShown};
use super::change_list::{ChangeList, place_in, selection_at};
use super::comparison::Visit;
use super::state::Session;
use super::toasts::{Link, Toast};
use crate::compare::{Age, Change};
use crate::draw::Selection;
use crate::msg;

impl Session {
    /// Whether the keys that step through findings step through the changes instead.
    pub(super) fn steps_through_changes(&self) -> bool {
        self.shown_comparison().is_some() && self.view.side_panel != Some(SidePanel::Findings)
    }

    pub(super) fn step_change(&mut self, direction: Direction) {
        /// The first step also finds a change that is this many seconds back, or at the playhead.
        const FIRST_STEP_GRACE: f64 = 0.2;
        let (Some(comparison), Some(chart)) = (&self.comparison, self.document.chart()) else {
            return;
        };
        let Some(changes) = &comparison.changes else {
            self.say(msg!("changes-pending"));
            return;
        };
        let mut origin = self.step_origin(chart, direction);
        match comparison.current {
            // What was removed is shown at the old version's time, which may be another.
            Some(visit) if visit.position == self.playback.position() => {
                origin = changes.all[visit.change].best_time().unwrap_or(origin);
            }
            None if direction == Direction::Forward => origin = origin - FIRST_STEP_GRACE,
            _ => {}
        }
        match changes.next_stop(origin, direction) {
            Some(index) => self.show_change(index),
            None => self.say(msg!("no-more-changes")),
        }
    }

    /// Goes to one of the comparison's changes, on a stage that has what it is about.
    pub(super) fn show_change(&mut self, index: usize) {
        let Some(changes) = self.changes().cloned() else {
            return;
        };
        let Some(change) = changes.all.get(index) else {
            return;
        };
        let age = match change.new {
            Some(_) => Age::New,
            None => Age::Old,
        };
        let shown = self.view.arrangement.versions();
        if self.view.arrangement == Arrangement::BOTH {
            self.show_versions(VersionsShown::Both);
        } else if shown == VersionsShown::New && change.new.is_none() {
            self.show_versions(VersionsShown::Old);
        } else if shown == VersionsShown::Old && change.old.is_none() {
            self.show_versions(VersionsShown::New);
        }
        let rules = self.view.arrangement.leading().rules();
        self.view.inspect_stage(StageContent::of(age, rules));
        self.go_to_change(change, age);

        if let Some(comparison) = &mut self.comparison {
            comparison.current = Some(Visit {
                change: index,
                position: self.playback.position(),
            });
        }
        // The list already shows the sentence.
        if self.view.side_panel == Some(SidePanel::Changes) {
            self.toasts.clear();
        } else {
            self.say_change(&changes, index, Action::StepFinding(Direction::Forward));
        }
    }

    /// Each press goes to the next of the last save's changes.
    pub(super) fn go_to_saved_change(&mut self) {
        if self.last_save.is_pending {
            self.say(msg!("changes-pending"));
            return;
        }
        let changes = self.last_save.changes.clone();
        let start = self.last_save.next;
        let next = changes
            .as_ref()
            .and_then(|list| list.next_with_place(start));
        let (Some(changes), Some(index)) = (changes, next) else {
            self.say(msg!("no-saved-change"));
            return;
        };
        self.last_save.next = index + 1;
        if self.changes().is_some_and(|own| Arc::ptr_eq(own, &changes)) {
            self.show_change(index);
            return;
        }
        if self.view.arrangement.versions() == VersionsShown::Old {
            self.show_versions(VersionsShown::New);
        }
        self.view.inspect_stage(self.view.arrangement.leading());
        self.go_to_change(&changes.all[index], Age::New);
        self.say_change(&changes, index, Action::GoToSavedChange);
    }

    /// Pauses where the version of that age shows the change best, and selects its note or line.
    fn go_to_change(&mut self, change: &Change, age: Age) {
        let Some(package) = self.document.as_written(age).cloned() else {
            return;
        };
        let place = place_in(change, age);
        let mut best_time = change.best_time();
        if age == Age::Old {
            let in_old = Change {
                span_in_new: place.and_then(|place| place.span),
                ..change.clone()
            };
            best_time = in_old.best_time();
        }
        if let Some(time) = best_time {
            self.playback.pause();
            self.playback
                .seek_chart_time(&self.document, &package, time);
        }
        let selection = match place {
            Some(place) => selection_at(place, &package.chart),
            None => change
                .line_in_new
                .map(|line| Selection { line, note: None }),
        };
        self.select_in(age, selection);
        if let Some(selection) = selection {
            let line = self.line_in_view(age, selection.line);
            self.view.unhide(line);
        }
    }

    /// A click on the notice does `go_on`, unless this is the last change.
    fn say_change(&mut self, changes: &ChangeList, index: usize, go_on: Action) {
        let message = msg!(
            "change-toast",
            number = index + 1,
            count = changes.all.len(),
            change = changes.all[index].message.clone()
        );
        let mut toast = Toast::new(&message, self.now);
        if index + 1 < changes.all.len() {
            toast.link = Some(Link {
                action: go_on,
                label: msg!("toast-next"),
            });
        }
        self.toasts.add(toast);
    }
}
