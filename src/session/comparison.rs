//! The earlier version that the chart is held against.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::action::Baseline;
use super::change_list::ChangeList;
use crate::package::{Loaded, Package};
use crate::time::MusicTime;
use crate::{Message, Result, msg};

/// The old version with its pictures. It is never heard, so it has no sounds.
#[derive(Clone)]
pub struct OldVersion {
    /// By RPE's rules.
    pub loaded: Loaded,
    pub phira: Result<Arc<Package>>,
}

/// One of RPE's autosaves beside the chart.
#[derive(Clone, Debug, PartialEq)]
pub struct Autosave {
    pub path: PathBuf,
    /// How long before it was listed it was written, if the system knows.
    pub age: Option<Duration>,
}

pub struct Comparison {
    pub baseline: Baseline,
    /// `None` while the save that is on screen is still being compared.
    pub changes: Option<Arc<ChangeList>>,
    pub current: Option<Visit>,
}

/// The change that was last gone to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Visit {
    /// An index in the changes.
    pub change: usize,
    /// Where that left the playhead.
    pub(super) position: MusicTime,
}

/// What the loader delivers once a version is chosen, and again after each save.
pub struct Compared {
    /// The new version, which may have been replaced by now.
    pub package: Arc<Package>,
    pub baseline: Baseline,
    pub old: OldVersion,
    pub changes: Arc<ChangeList>,
}

impl Baseline {
    pub fn name(&self) -> Message {
        match self {
            Self::First => msg!("version-first"),
            Self::Previous => msg!("version-previous"),
            Self::File(source) => {
                let path = source.path.clone().unwrap_or_default();
                Message::quoting(path.file_name().unwrap_or(path.as_os_str()).display())
            }
        }
    }
}
