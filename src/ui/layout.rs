//! Places every panel in the window.

use std::path::PathBuf;

use egui::{Align, CentralPanel, Frame, Layout, Margin, Panel, ScrollArea, Sense, Ui};

use super::changes::ChangesPanel;
use super::findings::FindingsPanel;
use super::frame_times::{FrameTime, FrameTimes};
use super::go_to::GoToDialog;
use super::line_list::LineList;
use super::stage_area::{self, PlacedStage, StageFacts};
use super::stage_controls::inspected_switch;
use super::{
    help, line_inspector, note_inspector, notices, settings, theme, timeline, toolbar, transport,
    version_bar,
};
use crate::draw::Selection;
use crate::session::{Action, Direction, Session, ShownStage, SidePanel};
use crate::tr;

const TOOLBAR_HEIGHT: f32 = 36.0;
const TIMELINE_HEIGHT: f32 = 116.0;
/// How much of the window's height is not the stage's, in points.
pub const BARS_HEIGHT: f32 = TOOLBAR_HEIGHT + TIMELINE_HEIGHT;

/// What the panels remember from one frame to the next.
#[derive(Default)]
pub struct Panels {
    findings: FindingsPanel,
    changes: ChangesPanel,
    lines: LineList,
    go_to: GoToDialog,
    frame_times: FrameTimes,
    /// Turns of the wheel that have not yet made a whole step.
    wheel_turns: f32,
    /// The help names this file, for a bug report.
    pub log_file: Option<PathBuf>,
}

#[derive(Default)]
pub struct PanelsOutput {
    /// From left to right.
    pub stages: Vec<PlacedStage>,
    /// Where the mouse is, in points, if no panel is in the way of the stages there.
    pub stage_hover: Option<egui::Pos2>,
    pub stage_click: Option<egui::Pos2>,
    pub actions: Vec<Action>,
}

fn bar(vertical_margin: i8) -> Frame {
    Frame::new()
        .fill(theme::PANEL)
        .inner_margin(Margin::symmetric(12, vertical_margin))
}

impl Panels {
    pub fn show(
        &mut self,
        root: &mut Ui,
        session: &Session,
        facts: StageFacts,
        output: &mut PanelsOutput,
    ) {
        let actions = &mut output.actions;
        Panel::top("toolbar")
            .exact_size(TOOLBAR_HEIGHT)
            .resizable(false)
            .frame(bar(4))
            .show(root, |ui| toolbar::show(ui, session, actions));
        if let Some(comparison) = &session.comparison {
            Panel::top("versions")
                .exact_size(version_bar::HEIGHT)
                .resizable(false)
                .frame(bar(3))
                .show(root, |ui| {
                    version_bar::show(ui, session, comparison, actions)
                });
        }
        let bottom = Panel::bottom("timeline")
            .exact_size(TIMELINE_HEIGHT)
            .resizable(false)
            .frame(bar(6))
            .show(root, |ui| {
                if let Some(chart) = session.leading_chart() {
                    transport::show(ui, session, chart, actions);
                    timeline::show(ui, session, chart, actions);
                }
            });
        if let Some(panel) = session.view.side_panel {
            Panel::right("side")
                .default_size(372.0)
                .size_range(300.0..=640.0)
                .frame(bar(8))
                .show(root, |ui| self.show_side_panel(ui, session, panel, actions));
        }
        let stage = CentralPanel::no_frame()
            .show(root, |ui| {
                let area = ui.allocate_rect(ui.max_rect(), Sense::CLICK);
                output.stages = stage_area::show(ui, &area, session, facts, actions);
                area
            })
            .inner;
        if stage.contains_pointer() || bottom.response.contains_pointer() {
            self.step_by_wheel(root, actions);
        }

        let context = root.ctx();
        notices::show(context, stage.rect, session, actions);
        if session.view.shows_frame_times {
            self.frame_times.show(context, stage.rect);
        }
        if session.view.shows_help {
            help::show(context, self.log_file.as_deref(), actions);
        }
        if session.view.shows_settings {
            settings::show(context, session, actions);
        }
        if session.view.shows_go_to {
            self.go_to.show(context, actions);
        }
        output.stage_hover = stage.hover_pos();
        if stage.clicked() {
            output.stage_click = stage.interact_pointer_pos();
        }
    }

    pub fn record_frame(&mut self, frame: FrameTime) {
        self.frame_times.record(frame);
    }

    fn show_side_panel(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        panel: SidePanel,
        actions: &mut Vec<Action>,
    ) {
        ui.take_available_width();
        let Some(package) = session.document.package() else {
            return;
        };
        match panel {
            SidePanel::Findings => self.findings.show(ui, session, package, actions),
            SidePanel::Changes => self.changes.show(ui, session, actions),
            SidePanel::Inspector => {
                let stage = session.inspected_stage();
                let selection = stage.as_ref().and_then(|stage| stage.options.selection);
                inspector_header(ui, session, selection, actions);
                let Some(stage) = stage else {
                    return;
                };
                match selection {
                    Some(selection) => show_inspector(ui, session, &stage, selection, actions),
                    None => self.lines.show(ui, &stage, actions),
                }
            }
        }
    }

    /// As in RPE, rolling the wheel up goes forward.
    fn step_by_wheel(&mut self, ui: &Ui, actions: &mut Vec<Action>) {
        const POINTS_PER_TURN: f32 = 40.0;
        ui.input(|input| {
            for event in &input.events {
                if let egui::Event::MouseWheel { unit, delta, .. } = event {
                    let is_in_points = *unit == egui::MouseWheelUnit::Point;
                    self.wheel_turns += if is_in_points {
                        delta.y / POINTS_PER_TURN
                    } else {
                        delta.y
                    };
                }
            }
        });
        let direction = if self.wheel_turns > 0.0 {
            Direction::Forward
        } else {
            Direction::Back
        };
        for _ in 0..self.wheel_turns.abs() as usize {
            actions.push(Action::StepGrid(direction));
        }
        self.wheel_turns = self.wheel_turns.fract();
    }
}

/// The way back from the selection, and the choice between two stages.
fn inspector_header(
    ui: &mut Ui,
    session: &Session,
    selection: Option<Selection>,
    actions: &mut Vec<Action>,
) {
    if selection.is_none() && !session.view.arrangement.is_pair() {
        return;
    }
    ui.horizontal(|ui| {
        ui.set_min_height(26.0);
        if let Some(Selection { line, note }) = selection {
            if ui.button(format!("‹ {}", tr!("all-lines"))).clicked() {
                actions.push(Action::Inspect(None));
            }
            if note.is_some()
                && ui
                    .button(format!("‹ {}", tr!("line-numbered", line = line)))
                    .clicked()
            {
                actions.push(Action::Inspect(Some(Selection { line, note: None })));
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            inspected_switch(ui, session, actions);
        });
    });
}

fn show_inspector(
    ui: &mut Ui,
    session: &Session,
    stage: &ShownStage,
    selection: Selection,
    actions: &mut Vec<Action>,
) {
    let Selection { line, note } = selection;
    ScrollArea::vertical()
        .auto_shrink(false)
        .id_salt((line, note))
        .show(ui, |ui| match note {
            Some(slot) => note_inspector::show(ui, session, stage, line, slot, actions),
            None => line_inspector::show(ui, stage, line, actions),
        });
}
