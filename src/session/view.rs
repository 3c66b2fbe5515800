//! How the chart is shown: what the stage draws, and which panels are open.

use super::action::{Direction, SidePanel};
use super::document::Document;
use super::steps::next_value;
use crate::draw::{DEFAULT_ASPECT, DrawOptions, PHIRA_ASPECT, Selection};

const ZOOMS: [f64; 8] = [0.05, 0.1, 0.15, 0.25, 0.35, 0.5, 0.7, 1.0];

pub struct View {
    pub options: DrawOptions,
    /// The screen's width ÷ height. `None` takes the package's own.
    pub chosen_aspect: Option<f64>,
    /// Below 1, the stage shrinks and shows what surrounds it.
    pub zoom: f64,
    pub side_panel: Option<SidePanel>,
    pub shows_help: bool,
    pub shows_settings: bool,
    pub shows_frame_times: bool,
    pub shows_go_to: bool,
}

impl View {
    pub(super) fn new(options: DrawOptions, chosen_aspect: Option<f64>) -> Self {
        Self {
            options,
            chosen_aspect,
            zoom: 1.0,
            side_panel: None,
            shows_help: false,
            shows_settings: false,
            shows_frame_times: false,
            shows_go_to: false,
        }
    }

    /// The screen's width ÷ height.
    pub fn aspect(&self, document: &Document) -> f64 {
        self.chosen_aspect
            .or(package_aspect(document))
            .unwrap_or(PHIRA_ASPECT)
    }

    pub(super) fn cycle_aspect(&mut self, document: &Document) {
        let is_same = |a: f64, b: f64| (a - b).abs() <= 1e-3;
        let mut candidates = Vec::from_iter(package_aspect(document));
        candidates.extend([16.0 / 9.0, 4.0 / 3.0, 20.0 / 9.0]);
        let mut aspects = vec![DEFAULT_ASPECT];
        for candidate in candidates {
            if !aspects.iter().any(|&known| is_same(known, candidate)) {
                aspects.push(candidate);
            }
        }
        let current = self.aspect(document);
        let next = match aspects.iter().position(|&aspect| is_same(aspect, current)) {
            Some(index) => (index + 1) % aspects.len(),
            None => 0,
        };
        self.chosen_aspect = Some(aspects[next]);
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

fn package_aspect(document: &Document) -> Option<f64> {
    document.package()?.aspect_ratio()
}
