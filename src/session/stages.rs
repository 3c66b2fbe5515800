//! What a stage shows at one moment.

use std::sync::Arc;

use super::arrangement::StageContent;
use crate::chart::Chart;
use crate::compare::{Age, Mark};
use crate::draw::DrawOptions;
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
    /// Their lines and their selection are numbered as in this stage's chart.
    pub options: DrawOptions,
    /// The screen's width ÷ height.
    pub aspect: f64,
    /// This chart's offset, with the one on trial added.
    pub offset: Offset,
    /// Where the playhead is in this chart.
    pub time: ChartTime,
}

/// What is marked at one moment. RPE's stage and Phira's have the same marks.
#[derive(Default)]
pub struct Marks {
    pub(super) on_old: Vec<Mark>,
    pub(super) on_new: Vec<Mark>,
}

impl Marks {
    pub fn on(&self, content: StageContent) -> &[Mark] {
        match content.age() {
            Age::Old => &self.on_old,
            Age::New => &self.on_new,
        }
    }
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
