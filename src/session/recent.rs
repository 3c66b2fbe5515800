//! The charts that were opened lately, and how each was left.

use std::path::{Path, PathBuf};

use super::aspects::Aspects;
use super::request::Request;
use super::state::Session;
use crate::package::Source;
use crate::report::shortened;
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

impl Session {
    /// The open chart as it would be left now. The tour is never remembered.
    pub fn as_recent_chart(&self) -> Option<RecentChart> {
        const MAX_TITLE_CHARS: usize = 100;
        let package = self.document.package()?;
        let mut position = self.playback.position().max(MusicTime::ZERO);
        // One that was heard to its end starts over.
        if self.document.is_end_known() && position >= self.document.end() {
            position = MusicTime::ZERO;
        }
        Some(RecentChart {
            path: absolute(package.source.path.as_ref()?),
            chart: package.source.chart.clone(),
            title: Some(shortened(&self.title_and_level()?, MAX_TITLE_CHARS)),
            position,
            aspects: Some(self.view.aspects),
        })
    }

    pub(super) fn remember_chart(&mut self) {
        if let Some(chart) = self.as_recent_chart() {
            chart.clone().put_first(&mut self.recent_charts);
            self.requests.push(Request::RememberChart(chart));
        }
    }

    /// How the open chart was last left.
    pub(super) fn as_last_left(&self) -> Option<RecentChart> {
        let source = self.as_recent_chart()?.source();
        let mut recent = self.recent_charts.iter();
        recent.find(|known| known.source() == source).cloned()
    }
}
