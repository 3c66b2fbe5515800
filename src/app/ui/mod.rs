//! The panels around the stage, in egui. They read the player and return actions.

mod dialogs;
mod findings;
mod line_inspector;
mod line_list;
mod note_inspector;
mod notices;
mod plot;
mod theme;
mod timeline;
mod toolbar;

use egui::{CentralPanel, Frame, Margin, Panel, ScrollArea, Sense, Ui};
pub use theme::new_context;
pub use toolbar::aspect_name;

use super::actions::{Action, Direction};
use super::player::Player;
use crate::draw::Selection;
use crate::tr;

const TOOLBAR_HEIGHT: f32 = 36.0;
const TIMELINE_HEIGHT: f32 = 104.0;
pub const BARS_HEIGHT: f32 = TOOLBAR_HEIGHT + TIMELINE_HEIGHT;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tab {
    Inspector,
    Findings,
}

/// What is open, and what has been typed.
#[derive(Default)]
pub struct Panels {
    pub side: Option<Tab>,
    pub help: bool,
    pub settings: bool,
    pub frame_times: bool,
    pub go_to: Option<String>,
    pub findings: findings::FindingsList,
    lines: line_list::LineList,
    /// Turns of the wheel that have not yet made a whole step.
    wheel: f32,
}

/// What the panels leave for the stage, in points.
pub struct Stage {
    pub area: egui::Rect,
    pub click: Option<egui::Pos2>,
}

pub fn show(root: &mut Ui, player: &mut Player, actions: &mut Vec<Action>) -> Stage {
    let bar = |vertical| {
        Frame::new()
            .fill(theme::PANEL)
            .inner_margin(Margin::symmetric(12, vertical))
    };
    Panel::top("toolbar")
        .exact_size(TOOLBAR_HEIGHT)
        .resizable(false)
        .frame(bar(4))
        .show(root, |ui| toolbar::show(ui, player, actions));
    let timeline = Panel::bottom("timeline")
        .exact_size(TIMELINE_HEIGHT)
        .resizable(false)
        .frame(bar(6));
    let timeline = timeline
        .show(root, |ui| timeline::show(ui, player, actions))
        .response;
    if let Some(tab) = player.panels.side {
        let panel = Panel::right("side")
            .default_size(372.0)
            .size_range(300.0..=640.0)
            .frame(bar(8));
        panel.show(root, |ui| side_panel(ui, tab, player, actions));
    }
    let stage = CentralPanel::no_frame()
        .show(root, |ui| ui.allocate_rect(ui.max_rect(), Sense::CLICK))
        .inner;
    if stage.contains_pointer() || timeline.contains_pointer() {
        step_by_wheel(root, &mut player.panels.wheel, actions);
    }
    notices::show(root.ctx(), stage.rect, player);
    dialogs::show(root.ctx(), player, actions);
    Stage {
        area: stage.rect,
        click: stage.interact_pointer_pos().filter(|_| stage.clicked()),
    }
}

/// As in RPE, rolling the wheel up goes forward.
fn step_by_wheel(ui: &Ui, pending: &mut f32, actions: &mut Vec<Action>) {
    const POINTS_PER_STEP: f32 = 40.0;
    let turns = |event: &egui::Event| match event {
        egui::Event::MouseWheel {
            unit: egui::MouseWheelUnit::Point,
            delta,
            ..
        } => delta.y / POINTS_PER_STEP,
        egui::Event::MouseWheel { delta, .. } => delta.y,
        _ => 0.0,
    };
    *pending += ui.input(|input| input.events.iter().map(turns).sum::<f32>());
    let direction = if *pending > 0.0 {
        Direction::Forward
    } else {
        Direction::Back
    };
    actions.extend(std::iter::repeat_n(
        Action::StepGrid(direction),
        pending.abs() as usize,
    ));
    *pending = pending.fract();
}

fn side_panel(ui: &mut Ui, tab: Tab, player: &mut Player, actions: &mut Vec<Action>) {
    ui.take_available_width();
    let Some(package) = player.package().cloned() else {
        return;
    };
    let time = player.chart_time();
    match (tab, player.layers.selection) {
        (Tab::Findings, _) => findings::show(ui, &package, player, actions),
        (Tab::Inspector, None) => player.panels.lines.show(ui, &package.chart, time, actions),
        (Tab::Inspector, Some(Selection { line, note })) => {
            ui.horizontal(|ui| {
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
            });
            ScrollArea::vertical()
                .auto_shrink(false)
                .id_salt((line, note))
                .show(ui, |ui| match note {
                    Some(slot) => note_inspector::show(ui, &package, line, slot, time, actions),
                    None => line_inspector::show(ui, &package, line, player, actions),
                });
        }
    }
}
