//! Keeps the list of recent charts, and opens each as it was left.

use super::recent::{RecentChart, absolute};
use super::request::Request;
use super::state::Session;
use crate::report::shortened;
use crate::time::MusicTime;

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
