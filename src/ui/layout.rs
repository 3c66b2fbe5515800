//! Places every panel in the window.

use std::path::PathBuf;

use egui::{CentralPanel, Frame, Panel, Sense, Ui};

use super::bottom_bar::BottomBar;
use super::changes::ChangesPanel;
use super::findings::FindingsPanel;
use super::frame_times::{FrameTime, FrameTimes};
use super::go_to::GoToDialog;
use super::inspector::InspectorPanel;
use super::stage_area::{self, PlacedStage, StageFacts};
use super::theme::PANEL;
use super::widgets::bar;
use super::{export, help, legend, notices, settings, toasts, toolbar, version_bar};
use crate::session::{Action, Direction, SIDE_WIDTHS, Session, SidePanel};

const TOOLBAR_HEIGHT: f32 = 36.0;

/// What the panels remember from one frame to the next.
#[derive(Default)]
pub struct Panels {
    findings: FindingsPanel,
    changes: ChangesPanel,
    inspector: InspectorPanel,
    bottom: BottomBar,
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
        let wheel_steps_below = self.bottom.show(root, session, actions);
        if let Some(panel) = session.view.side_panel {
            let shown = Panel::right("side")
                .default_size(session.view.side_width)
                .size_range(SIDE_WIDTHS)
                .frame(bar(8))
                .show(root, |ui| self.show_side_panel(ui, session, panel, actions));
            let width = shown.response.rect.width().round();
            let has_let_go = root.input(|input| input.pointer.any_released());
            if has_let_go && width != session.view.side_width && SIDE_WIDTHS.contains(&width) {
                actions.push(Action::ResizeSidePanel(width));
            }
        }
        let options = &session.view.options;
        if options.xray && options.legend && session.document.loaded.is_some() {
            let has_path = options
                .selection
                .is_some_and(|selection| selection.note.is_some());
            Panel::bottom("legend")
                .exact_size(legend::HEIGHT)
                .resizable(false)
                .frame(Frame::new().fill(PANEL))
                .show(root, |ui| {
                    legend::show(ui, ui.max_rect(), facts.xray_marks, has_path)
                });
        }
        let stage = CentralPanel::no_frame()
            .show(root, |ui| {
                let area = ui.allocate_rect(ui.max_rect(), Sense::CLICK);
                output.stages = stage_area::show(ui, &area, session, facts, actions);
                area
            })
            .inner;
        if stage.contains_pointer() || wheel_steps_below {
            self.step_by_wheel(root, actions);
        }

        let context = root.ctx();
        notices::show(context, stage.rect, session, actions);
        // The export dialog covers the foot of the stage.
        let toast_area = if session.export.is_dialog_open {
            context.content_rect()
        } else {
            stage.rect
        };
        toasts::show(context, toast_area, session, actions);
        if session.view.shows_frame_times {
            self.frame_times.show(context, stage.rect);
        }
        if session.export.is_dialog_open {
            export::show_dialog(context, session, actions);
        }
        if session.view.shows_help {
            help::show(context, self.log_file.as_deref(), actions);
        }
        if session.view.shows_settings {
            settings::show(context, session, actions);
        }
        if session.view.shows_go_to {
            self.go_to.show(context, session, actions);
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
            SidePanel::Offset => super::offset_panel::show(ui, session, actions),
            SidePanel::Inspector => self.inspector.show(ui, session, actions),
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
