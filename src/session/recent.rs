//! The charts that were opened lately, and how each was left.

use std::path::{Path, PathBuf};

use super::aspects::Aspects;
use crate::package::Source;
use crate::time::MusicTime;

pub const MAX_RECENT: usize = 10;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct RecentChart {
    pub path: PathBuf,
    /// Which chart, where a package has several.
    pub chart: Option<String>,
    /// With its level. It is `None` where only the path was stored.
    pub title: Option<String>,
    pub position: MusicTime,
    pub aspects: Option<Aspects>,
}

impl RecentChart {
    pub fn source(&self) -> Source {
        Source {
            path: Some(self.path.clone()),
            chart: self.chart.clone(),
        }
    }

    /// It takes the place of any other with its path.
    pub fn put_first(self, list: &mut Vec<Self>) {
        list.retain(|known| known.path != self.path);
        list.insert(0, self);
        list.truncate(MAX_RECENT);
    }
}

/// The path will be used from some other folder.
pub(super) fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}
