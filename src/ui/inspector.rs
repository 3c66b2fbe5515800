//! The side panel that describes the selection, or lists the lines.

use egui::{Align, Button, Layout, ScrollArea, Ui};

use super::described::described;
use super::line_list::LineList;
use super::note_inspector::NoteInspector;
use super::stage_controls::inspected_switch;
use super::widgets::make_room_for_scroll_bars;
use super::{active_effects, area_list, line_inspector};
use crate::draw::Selection;
use crate::session::{Action, ReviewAction, Session, ShownStage};
use crate::{msg, tr};

#[derive(Default)]
pub struct InspectorPanel {
    lines: LineList,
    note: NoteInspector,
}

impl InspectorPanel {
    pub fn show(&mut self, ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) {
        make_room_for_scroll_bars(ui);
        let stage = session.inspected_stage();
        header(ui, session, stage.as_ref(), actions);
        let Some(stage) = stage else {
            return;
        };
        let Some(Selection { line, note }) = stage.options.selection else {
            self.lines.show(ui, session, &stage, actions);
            return;
        };
        let scroll = ScrollArea::vertical().auto_shrink(false);
        scroll.id_salt((line, note)).show(ui, |ui| {
            match note {
                Some(slot) => self.note.show(ui, session, &stage, line, slot, actions),
                None => line_inspector::show(ui, &stage, line, actions),
            }
            area_list::show(ui, &stage);
            active_effects::show(ui, &stage);
        });
    }
}

/// The way back from the selection, the way to see it, and the choice between two stages.
fn header(ui: &mut Ui, session: &Session, stage: Option<&ShownStage>, actions: &mut Vec<Action>) {
    let selection = stage.and_then(|stage| stage.options.selection);
    let is_pair = session.view.arrangement.is_pair();
    if is_pair {
        ui.horizontal(|ui| {
            ui.set_min_height(26.0);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                inspected_switch(ui, session, actions);
            });
        });
    }
    let Some(Selection { line, note }) = selection else {
        return;
    };
    ui.horizontal_wrapped(|ui| {
        let back = Button::new(format!("‹ {}", tr!("all-lines")));
        described(Action::Inspect(None), msg!("tip-all-lines")).show(ui, back, actions);
        if note.is_some() {
            let button = Button::new(format!("‹ {}", tr!("line-numbered", line = line)));
            let inspect = Action::Inspect(Some(Selection { line, note: None }));
            described(inspect, msg!("tip-inspect-line")).show(ui, button, actions);
        }
        let reach = stage.and_then(ShownStage::reach_of_selection);
        if reach.is_some_and(|reach| reach * session.view.zoom > 1.0) {
            let zoom = Action::Review(ReviewAction::BringIntoView);
            let button = Button::new(tr!("bring-into-view"));
            described(zoom, msg!("tip-bring-into-view")).show(ui, button, actions);
        } else if session.view.zoom < 1.0 {
            let button = Button::new(tr!("undo-zoom"));
            described(Action::ResetZoom, msg!("tip-undo-zoom")).show(ui, button, actions);
        }
    });
}
