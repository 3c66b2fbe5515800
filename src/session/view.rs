//! How the chart is shown: what the stages draw, and which panels are open.

use super::action::{Direction, SidePanel};
use super::arrangement::{Arrangement, StageContent};
use super::aspects::Aspects;
use super::steps::next_value;
use crate::draw::{DrawOptions, Selection};

const ZOOMS: [f64; 8] = [0.05, 0.1, 0.15, 0.25, 0.35, 0.5, 0.7, 1.0];

pub struct View {
    /// They hold for every stage. The selection in them names a slot of RPE's chart.
    pub options: DrawOptions,
    pub arrangement: Arrangement,
    /// The stage that the inspectors speak of. It is always one that is shown.
    pub inspected: StageContent,
    /// What was last shown alone.
    pub(super) latest_single: StageContent,
    pub aspects: Aspects,
    /// Below 1, the stage shrinks and shows what surrounds it.
    pub zoom: f64,
    pub side_panel: Option<SidePanel>,
    pub shows_help: bool,
    pub shows_settings: bool,
    pub shows_frame_times: bool,
    pub shows_go_to: bool,
}

impl View {
    pub(super) fn new(options: DrawOptions, arrangement: Arrangement, aspects: Aspects) -> Self {
        Self {
            options,
            arrangement,
            inspected: arrangement.leading(),
            latest_single: arrangement.leading(),
            aspects,
            zoom: 1.0,
            side_panel: None,
            shows_help: false,
            shows_settings: false,
            shows_frame_times: false,
            shows_go_to: false,
        }
    }

    pub(super) fn arrange(&mut self, arrangement: Arrangement) {
        self.arrangement = arrangement;
        if let Arrangement::Single(content) = arrangement {
            self.latest_single = content;
        }
        if !arrangement.shows(self.inspected) {
            self.inspected = arrangement.leading();
        }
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

    /// A solo moves to the newly selected line.
    pub(super) fn select(&mut self, selection: Option<Selection>) {
        self.options.selection = selection;
        if let Some(selection) = selection
            && self.options.solo.is_some()
        {
            self.options.solo = Some(selection.line);
        }
    }

    pub(super) fn inspect(&mut self, selection: Option<Selection>) {
        self.select(selection);
        if selection.is_some() {
            self.side_panel = Some(SidePanel::Inspector);
        }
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
