//! Works out what each stage shows, and does the actions that change the stages.

use super::arrangement::{Arrangement, StageContent};
use super::selection::same_selection;
use super::stages::{Marks, ShownStage};
use super::state::Session;
use crate::chart::Rules;
use crate::compare::{self, Age};

impl Session {
    /// `None` while that chart is still being read, or if it cannot be.
    pub fn stage(&self, content: StageContent) -> Option<ShownStage> {
        let as_written = self.document.as_written(content.age())?.clone();
        let loaded = self.document.loaded_for(content)?;
        let chart = &loaded.package.chart;
        let mut options = self.options_in(content.age());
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

    /// Whether Phira's rules are in use, and the chart is still being read by them.
    pub fn is_waiting_for_phira(&self) -> bool {
        self.view.arrangement.uses(Rules::Phira)
            && self.document.loaded.is_some()
            && self.document.phira.is_none()
    }

    /// What differs at this moment between RPE and Phira, or between the versions.
    pub fn marks(&self) -> Marks {
        let mut marks = Marks::default();
        for stage in self.stages() {
            let mut own = match (self.view.arrangement, self.changes()) {
                (Arrangement::BOTH, _) if stage.content == StageContent::Phira => {
                    compare::marks(&stage.as_written, &stage.loaded.package, self.chart_time())
                }
                (Arrangement::BOTH, _) | (_, None) => continue,
                (_, Some(changes)) => changes.marks(stage.content.age(), stage.time),
            };
            own.retain(|mark| stage.options.shows_line(mark.line));
            match stage.content.age() {
                Age::Old => marks.on_old = own,
                Age::New => marks.on_new = own,
            }
        }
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
        if !arrangement.uses(Rules::Phira) {
            self.release_held_events();
        }
        if arrangement.leading() != heard_before {
            self.send_soundtrack();
        }
    }

    pub(super) fn flip_rules(&mut self) {
        let rules = match self.view.arrangement.rules() {
            Some(Rules::Phira) => Rules::Rpe,
            Some(Rules::Rpe) | None => Rules::Phira,
        };
        self.arrange(self.view.arrangement_under(rules));
    }

    pub(super) fn toggle_both(&mut self) {
        if self.view.arrangement == Arrangement::BOTH {
            self.arrange(self.view.before_both);
        } else {
            self.arrange(Arrangement::BOTH);
        }
    }
}
