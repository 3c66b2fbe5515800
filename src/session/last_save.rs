//! What the last save changed.

use std::sync::Arc;
use std::time::Instant;

use super::change_list::ChangeList;
use crate::package::Package;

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
