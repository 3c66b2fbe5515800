//! The side panel that describes the selection, or lists the lines.

use egui::{Align, Layout, ScrollArea, Ui};

use super::line_list::LineList;
use super::stage_controls::inspected_switch;
use super::{line_inspector, note_inspector};
use crate::draw::Selection;
use crate::session::{Action, Session, ShownStage};
use crate::tr;

#[derive(Default)]
pub struct InspectorPanel {
    lines: LineList,
}

impl InspectorPanel {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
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
