//! The bar above the stages while two versions are compared.

use egui::{Align, Button, Label, Layout, RichText, Ui};

use super::keys::key_name;
use super::stage_controls::versions_switch;
use super::theme::{DIFFERENCE, version_color};
use super::widgets::{faint, with_description};
use crate::compare::Age;
use crate::session::{Action, Arrangement, Comparison, Session, SidePanel};
use crate::tr;

/// In points.
pub const HEIGHT: f32 = 34.0;
/// In points.
const SEGMENT_WIDTH: f32 = 88.0;

pub fn show(ui: &mut Ui, session: &Session, comparison: &Comparison, actions: &mut Vec<Action>) {
    ui.horizontal_centered(|ui| {
        versions_switch(ui, session, SEGMENT_WIDTH, actions);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.button(tr!("compare-stop")).clicked() {
                actions.push(Action::StopComparing);
            }
            list_button(ui, session, comparison, actions);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add_space(6.0);
                ui.add(Label::new(headline(session, comparison)).truncate());
            });
        });
    });
}

/// Such as "Old: AutoSave_1.json", in that version's colour.
pub fn version_title(session: &Session, age: Age) -> Option<RichText> {
    let title = RichText::new(session.version_title(age)?.to_string());
    Some(title.size(15.0).color(version_color(age)))
}

/// Two stages have their own captions, so then there is room to say what changed.
fn headline(session: &Session, comparison: &Comparison) -> RichText {
    if let Arrangement::Single(content) = session.view.arrangement {
        return version_title(session, content.age()).unwrap_or_default();
    }
    let Some(changes) = &comparison.changes else {
        return faint(tr!("changes-pending"));
    };
    match &changes.summary {
        Some(summary) => faint(summary.to_string()),
        None => faint(tr!("diff-same")),
    }
}

fn list_button(ui: &mut Ui, session: &Session, comparison: &Comparison, actions: &mut Vec<Action>) {
    let text = match comparison.changes.as_ref().map(|list| list.all.len()) {
        None => RichText::new(tr!("button-changes")),
        Some(0) => RichText::new(tr!("changes-count", count = 0_usize)),
        Some(count) => RichText::new(tr!("changes-count", count = count)).color(DIFFERENCE),
    };
    let action = Action::TogglePanel(SidePanel::Changes);
    let is_open = session.view.side_panel == Some(SidePanel::Changes);
    let response = ui.add(Button::new(text).selected(is_open));
    if with_description(response, tr!("changes-tip"), &key_name(&action)).clicked() {
        actions.push(action);
    }
}
