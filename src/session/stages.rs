//! What each stage shows at this moment, and the actions that change the stages.

use std::sync::Arc;

use super::arrangement::{Arrangement, StageContent};
use super::selection::same_selection;
use super::state::Session;
use crate::chart::Chart;
use crate::compare::{self, Mark};
use crate::draw::{DrawOptions, Selection};
use crate::package::{Loaded, Package};
use crate::scene::FieldOfView;
use crate::time::{ChartTime, Offset};

/// All that it takes to draw one stage, or to inspect it.
#[derive(Clone, Debug)]
pub struct ShownStage {
    pub content: StageContent,
    pub loaded: Loaded,
    /// The same save by RPE's rules, which keep its notes and events as the file has them.
    pub as_written: Arc<Package>,
    /// The selection in them names a slot of this stage's chart.
    pub options: DrawOptions,
    /// The screen's width ÷ height.
    pub aspect: f64,
    /// This chart's offset, with the one on trial added.
    pub offset: Offset,
    /// Where the playhead is in this chart.
    pub time: ChartTime,
}

impl ShownStage {
    pub fn chart(&self) -> &Chart {
        &self.loaded.package.chart
    }

    /// The chart time whose picture the stage shows, in seconds.
    pub fn shown_seconds(&self) -> f64 {
        self.chart().rules.shown_time(self.time.seconds())
    }

    /// The stage on a screen of that shape, whatever the zoom.
    pub fn field_of_view(&self) -> FieldOfView {
        FieldOfView::of_aspect(self.aspect)
    }
}

impl Session {
    /// `None` while that chart is still being read, or if it cannot be.
    pub fn stage(&self, content: StageContent) -> Option<ShownStage> {
        let as_written = self.document.package()?.clone();
        let loaded = self.document.loaded_for(content)?;
        let chart = &loaded.package.chart;
        let mut options = self.view.options.clone();
        if let Some(selection) = options.selection {
            options.selection = Some(same_selection(selection, &as_written.chart, chart));
        }
        Some(ShownStage {
            content,
            options,
            aspect: self.aspect(content),
            offset: self.playback.offset(chart),
            time: self.playback.chart_time(chart),
            loaded,
            as_written,
        })
    }

    /// The stages that have a chart to show, from left to right.
    pub fn stages(&self) -> Vec<ShownStage> {
        let contents = self.view.arrangement.contents().iter();
        contents
            .filter_map(|&content| self.stage(content))
            .collect()
    }

    /// Whether Phira's stage is on show, and its chart is still being read.
    pub fn is_waiting_for_phira(&self) -> bool {
        self.view.arrangement.shows(StageContent::Phira)
            && self.document.loaded.is_some()
            && self.document.phira.is_none()
    }

    /// What differs between the two stages at this moment. A single stage has no marks.
    pub fn marks(&self) -> Vec<Mark> {
        let Arrangement::Pair(contents) = self.view.arrangement else {
            return Vec::new();
        };
        let [Some(first), Some(second)] =
            contents.map(|content| self.document.package_for(content))
        else {
            return Vec::new();
        };
        let mut marks = compare::marks(first, second, self.chart_time());
        marks.retain(|mark| self.view.options.shows_line(mark.line));
        marks
    }

    /// The stage that the inspectors speak of.
    pub fn inspected_stage(&self) -> Option<ShownStage> {
        self.stage(self.view.inspected)
    }

    /// The width ÷ height of the screen on which that chart is shown.
    pub fn aspect(&self, content: StageContent) -> f64 {
        self.view.aspects.in_use(content, &self.document)
    }

    /// The moment, the playback and the selection stay as they are.
    pub(super) fn arrange(&mut self, arrangement: Arrangement) {
        let heard_before = self.view.arrangement.leading();
        self.view.arrange(arrangement);
        if !arrangement.shows(StageContent::Phira) {
            self.release_held_events();
        }
        if arrangement.leading() != heard_before {
            self.send_soundtrack();
        }
    }

    pub(super) fn flip_rules(&mut self) {
        if self.view.arrangement == Arrangement::PHIRA {
            self.arrange(Arrangement::RPE);
        } else {
            self.arrange(Arrangement::PHIRA);
        }
    }

    pub(super) fn toggle_both(&mut self) {
        if self.view.arrangement == Arrangement::BOTH {
            self.arrange(Arrangement::Single(self.view.latest_single));
        } else {
            self.arrange(Arrangement::BOTH);
        }
    }

    /// `selection` names a slot of the inspected stage's chart.
    pub(super) fn inspect(&mut self, selection: Option<Selection>) {
        let inspected = self.document.package_for(self.view.inspected);
        match (selection, inspected, self.document.chart()) {
            (Some(selection), Some(inspected), Some(rpe_chart)) => {
                let in_rpe = same_selection(selection, &inspected.chart, rpe_chart);
                self.view.inspect(Some(in_rpe));
            }
            _ => self.view.inspect(None),
        }
    }
}
