//! The notice that says what a save changed.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::action::Action;
use super::change_list::ChangeList;
use super::request::Request;
use super::state::Session;
use super::toasts::Toast;
use crate::msg;
use crate::package::Package;

/// An editor may write its files one by one, so reloads that are this close are one save.
const ONE_SAVE: Duration = Duration::from_secs(1);
/// The author is looking at the editor when the notice comes, so it stays this much longer.
const TIME_TO_LOOK_OVER: Duration = Duration::from_secs(4);

/// What the loader delivers after each reload.
pub struct SaveCompared {
    /// What was read, which may have been replaced by now.
    pub package: Arc<Package>,
    /// Whether it plays differently from what was read before it.
    pub has_changed: bool,
    /// What the last save that changed anything did, as places in `package`.
    pub changes: Arc<ChangeList>,
}

/// The last save that changed how the chart plays.
#[derive(Default)]
pub(super) struct LastSave {
    /// `None` before the first reload, and while the latest one is being compared.
    pub changes: Option<Arc<ChangeList>>,
    /// The index of the change that the key looks at next.
    pub next: usize,
    /// The reload that is on screen is still being compared.
    pub is_pending: bool,
    pub announced_at: Option<Instant>,
}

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
                    toast.link = Some(Action::GoToSavedChange);
                }
                self.toasts.add(toast);
            }
            _ => self.say(msg!("reloaded-the-same")),
        }
        self.last_save.changes = Some(save.changes);
        self.last_save.is_pending = false;
    }

    pub(super) fn forget_last_save(&mut self) {
        self.last_save.next = 0;
        if let Some(changes) = self.last_save.changes.take() {
            self.requests.push(Request::Free(Box::new(changes)));
        }
    }
}
