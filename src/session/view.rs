//! How the chart is shown: what the stages draw, and which panels are open.

use std::ops::RangeInclusive;

use super::action::{Direction, SidePanel};
use super::arrangement::{Arrangement, StageContent, VersionsShown};
use super::aspects::Aspects;
use super::steps::next_value;
use super::timeline_view::Folds;
use crate::chart::Rules;
use crate::draw::{DrawOptions, Selection};

const ZOOMS: [f64; 8] = [0.05, 0.1, 0.15, 0.25, 0.35, 0.5, 0.7, 1.0];

/// In points.
pub const SIDE_WIDTHS: RangeInclusive<f32> = 300.0..=640.0;

/// How the panels stand, which the next run takes over.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PanelLayout {
    pub side_panel: Option<SidePanel>,
    /// In points.
    pub side_width: f32,
    pub shows_legend: bool,
    pub folds: Folds,
}

impl Default for PanelLayout {
    fn default() -> Self {
        Self {
            side_panel: None,
            side_width: 372.0,
            shows_legend: true,
            folds: Folds::default(),
        }
    }
}

pub struct View {
    /// They hold for every stage. The selection in them names a slot of RPE's chart, and lines have
    /// the new version's numbers.
    pub options: DrawOptions,
    /// The selection in the old version by RPE's rules, if that is where it was made.
    pub(super) old_selection: Option<Selection>,
    pub arrangement: Arrangement,
    /// The stage that the inspectors speak of. It is always one that is shown.
    pub inspected: StageContent,
    /// What was last shown other than RPE beside Phira.
    pub(super) before_both: Arrangement,
    pub aspects: Aspects,
    /// Below 1, the stage shrinks and shows what surrounds it.
    pub zoom: f64,
    pub side_panel: Option<SidePanel>,
    /// In points.
    pub side_width: f32,
    pub shows_help: bool,
    pub shows_settings: bool,
    pub shows_frame_times: bool,
    pub shows_go_to: bool,
}

impl View {
    pub(super) fn new(
        options: DrawOptions,
        arrangement: Arrangement,
        aspects: Aspects,
        panels: PanelLayout,
    ) -> Self {
        let mut view = Self {
            options: DrawOptions {
                legend: panels.shows_legend,
                ..options
            },
            old_selection: None,
            arrangement,
            inspected: arrangement.leading(),
            before_both: Arrangement::RPE,
            aspects,
            zoom: 1.0,
            side_panel: panels.side_panel,
            side_width: panels.side_width,
            shows_help: false,
            shows_settings: false,
            shows_frame_times: false,
            shows_go_to: false,
        };
        view.arrange(arrangement);
        view
    }

    pub(super) fn arrange(&mut self, arrangement: Arrangement) {
        self.arrangement = arrangement;
        if arrangement != Arrangement::BOTH {
            self.before_both = arrangement;
        }
        if !arrangement.shows(self.inspected) {
            let same_version =
                StageContent::of(self.inspected.age(), arrangement.leading().rules());
            self.inspected = arrangement.contents()[0];
            self.inspect_stage(same_version);
        }
    }

    /// The versions that are shown, or that were before RPE beside Phira, by those rules.
    pub fn arrangement_under(&self, rules: Rules) -> Arrangement {
        Arrangement::of_versions(self.before_both.versions(), rules)
    }

    /// Takes away the old version's stage, and the list of changes. The rules stay.
    pub(super) fn leave_versions(&mut self) {
        let rules = self.before_both.leading().rules();
        self.before_both = Arrangement::of_versions(VersionsShown::New, rules);
        if self.arrangement != Arrangement::BOTH {
            self.arrange(self.before_both);
        }
        self.side_panel
            .take_if(|panel| *panel == SidePanel::Changes);
    }

    pub(super) fn inspect_stage(&mut self, content: StageContent) {
        if self.arrangement.shows(content) {
            self.inspected = content;
        }
    }

    pub(super) fn step_zoom(&mut self, direction: Direction) {
        self.zoom = next_value(&ZOOMS, self.zoom, direction);
    }

    pub(super) fn toggle_panel(&mut self, panel: SidePanel) {
        self.side_panel = if self.side_panel == Some(panel) {
            None
        } else {
            Some(panel)
        };
    }

    pub fn has_selection(&self) -> bool {
        self.options.selection.is_some() || self.old_selection.is_some()
    }

    pub(super) fn select(&mut self, selection: Option<Selection>) {
        self.options.selection = selection;
        self.old_selection = None;
        if let Some(selection) = selection {
            self.move_solo(selection.line);
        }
    }

    /// A solo moves to the newly selected line.
    pub(super) fn move_solo(&mut self, line: usize) {
        if self.options.solo.is_some() {
            self.options.solo = Some(line);
        }
    }

    pub(super) fn unhide(&mut self, line: usize) {
        self.options.hidden_lines.retain(|&hidden| hidden != line);
    }

    pub(super) fn toggle_solo(&mut self, line: usize) {
        self.options.solo = if self.options.solo == Some(line) {
            None
        } else {
            Some(line)
        };
    }

    pub(super) fn toggle_hidden(&mut self, line: usize) {
        let hidden_lines = &mut self.options.hidden_lines;
        if hidden_lines.contains(&line) {
            hidden_lines.retain(|&hidden| hidden != line);
        } else {
            hidden_lines.push(line);
        }
    }

    pub(super) fn show_all_lines(&mut self) {
        self.options.solo = None;
        self.options.hidden_lines.clear();
    }
}
