//! The notes that would be on the stage at the playhead if nothing hid them.

use egui::{Button, RichText, Ui, vec2};

use super::described::described;
use super::note_inspector::note_title;
use super::theme::{BORDER, NEGATIVE_ALPHA, TEXT};
use super::widgets::{card, faint};
use crate::scene::Hidden;
use crate::session::{Action, HiddenNotes, ShownStage, reason_title};
use crate::{msg, tr};

/// More would leave no room for the list of lines.
const MAX_ROWS: usize = 4;

/// It is for a paused stage, since in play its rows would come and go under the mouse.
pub fn show(ui: &mut Ui, stage: &ShownStage, actions: &mut Vec<Action>) {
    let hidden = stage.hidden_notes();
    card(BORDER).show(ui, |ui| {
        ui.take_available_width();
        if hidden.is_empty() {
            ui.label(faint(tr!("hidden-now-none")));
            return;
        }
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.label(tr!("hidden-now"));
        for notes in hidden.iter().take(MAX_ROWS) {
            row(ui, stage, notes, actions);
        }
        let unlisted: usize = hidden.iter().skip(MAX_ROWS).map(|notes| notes.count).sum();
        if unlisted > 0 {
            ui.label(faint(tr!("hidden-now-more", count = unlisted)).small());
        }
    });
}

fn row(ui: &mut Ui, stage: &ShownStage, notes: &HiddenNotes, actions: &mut Vec<Action>) {
    let line = notes.first.line;
    let title = match notes.first.note {
        Some(slot) if notes.count == 1 => {
            note_title(&stage.chart().lines[line].notes()[slot], line)
        }
        _ => tr!("notes-on-line", count = notes.count, line = line),
    };
    let color = if notes.reason == Hidden::NegativeAlpha {
        NEGATIVE_ALPHA
    } else {
        TEXT
    };
    let reason = RichText::new(reason_title(notes.reason).to_string());
    let button = Button::new(title)
        .right_text(reason.small().color(color))
        .truncate()
        .min_size(vec2(ui.available_width(), 0.0));
    let response = ui.add(button);
    if response.clicked() && !stage.options.xray {
        actions.push(Action::ToggleXray);
    }
    let inspect = Action::Inspect(Some(notes.first));
    described(inspect, msg!("tip-hidden-note")).attach(response, actions);
}
