//! The notice that says what a save changed.

use std::time::Duration;

use super::action::Action;
use super::change_list::ChangeList;
use super::last_save::SaveCompared;
use super::request::Request;
use super::state::Session;
use super::toasts::{Link, Toast};
use crate::msg;

/// An editor may write its files one by one, so reloads that are this close are one save.
const ONE_SAVE: Duration = Duration::from_secs(1);
/// The author is looking at the editor when the notice comes, so it stays this much longer.
const TIME_TO_LOOK_OVER: Duration = Duration::from_secs(4);

impl Session {
    pub(super) fn take_save(&mut self, save: SaveCompared) {
        if !self.document.shows(&save.package) {
            self.requests.push(Request::Free(Box::new(save)));
            return;
        }
        if save.has_changed {
            self.last_save.announced_at = Some(self.now);
        }
        let announced_at = self.last_save.announced_at;
        let is_news = announced_at.is_some_and(|time| self.now - time < ONE_SAVE);
        match &save.changes.summary {
            Some(summary) if is_news => {
                let message = msg!("reloaded-with-changes", changes = summary.clone());
                let mut toast = Toast::new(&message, self.now);
                toast.expires += TIME_TO_LOOK_OVER;
                if save.changes.next_with_place(0).is_some() {
                    toast.link = Some(Link {
                        action: Action::GoToSavedChange,
                        label: msg!("toast-go-there"),
                    });
                }
                self.toasts.add(toast);
            }
            _ => self.say(msg!("reloaded-the-same")),
        }
        self.last_save.changes = Some(save.changes);
        self.last_save.is_pending = false;
    }

    /// What the last save changed, if it can be gone to.
    pub fn saved_changes(&self) -> Option<&ChangeList> {
        let changes = self.last_save.changes.as_deref()?;
        changes.next_with_place(0).map(|_| changes)
    }

    pub(super) fn forget_last_save(&mut self) {
        self.last_save.next = 0;
        if let Some(changes) = self.last_save.changes.take() {
            self.requests.push(Request::Free(Box::new(changes)));
        }
    }
}
