//! The dialog that goes to a time, a beat or a combo.

use egui::{Context, Id, Key, RichText, TextEdit, Ui};

use super::theme::{FAINT, level_color};
use super::widgets::dialog;
use crate::report::Level;
use crate::session::Action;
use crate::timecode::Moment;
use crate::tr;

#[derive(Default)]
pub struct GoToDialog {
    text: String,
}

impl GoToDialog {
    pub fn show(&mut self, context: &Context, actions: &mut Vec<Action>) {
        dialog(tr!("go-to-title")).show(context, |ui| self.contents(ui, actions));
    }

    fn contents(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let field = Id::unique("go to");
        if !ui.memory(|memory| memory.has_focus(field)) {
            ui.memory_mut(|memory| memory.request_focus(field));
        }
        let is_entered = ui.input(|input| input.key_pressed(Key::Enter));
        let is_escaped = ui.input(|input| input.key_pressed(Key::Escape));
        let examples = "1:23.5    128:1/4    c500";
        ui.add(
            TextEdit::singleline(&mut self.text)
                .id(field)
                .hint_text(examples)
                .desired_width(300.0),
        );

        let moment = self.text.parse::<Moment>().ok();
        // One letter may be the start of a beat or a combo.
        let is_wrong = moment.is_none() && self.text.len() > 1;
        let hint_color = if is_wrong {
            level_color(Level::Warning)
        } else {
            FAINT
        };
        ui.label(RichText::new(tr!("go-to-hint")).color(hint_color).small());

        if is_entered && let Some(moment) = moment {
            actions.push(Action::GoTo(moment));
        }
        if is_escaped || (is_entered && (moment.is_some() || self.text.is_empty())) {
            ui.memory_mut(|memory| memory.surrender_focus(field));
            self.text.clear();
            actions.push(Action::CloseGoTo);
        }
    }
}
