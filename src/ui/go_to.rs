//! The dialog that goes to a time, a beat or a combo.

use egui::{Button, Context, Id, Key, RichText, TextEdit, Ui};

use super::theme::{FAINT, level_color};
use super::widgets::dialog;
use crate::report::Level;
use crate::session::{Action, Session};
use crate::timecode::{self, Moment};
use crate::{Result, tr};

const WIDTH: f32 = 360.0;

#[derive(Default)]
pub struct GoToDialog {
    text: String,
}

fn field_id() -> Id {
    Id::unique("go to")
}

impl GoToDialog {
    pub fn show(&mut self, context: &Context, session: &Session, actions: &mut Vec<Action>) {
        let mut is_open = true;
        let mut is_done = false;
        dialog(tr!("go-to-title"))
            .open(&mut is_open)
            .show(context, |ui| is_done = self.contents(ui, session, actions));
        if is_done || !is_open {
            context.memory_mut(|memory| memory.surrender_focus(field_id()));
            self.text.clear();
            actions.push(Action::CloseGoTo);
        }
    }

    /// Returns whether the dialog should close.
    fn contents(&mut self, ui: &mut Ui, session: &Session, actions: &mut Vec<Action>) -> bool {
        ui.set_width(WIDTH);
        // Blinking would keep the window from sleeping.
        ui.visuals_mut().text_cursor.blink = false;
        if !ui.memory(|memory| memory.has_focus(field_id())) {
            ui.memory_mut(|memory| memory.request_focus(field_id()));
        }
        let mut is_entered = ui.input(|input| input.key_pressed(Key::Enter));
        let is_escaped = ui.input(|input| input.key_pressed(Key::Escape));
        ui.horizontal(|ui| {
            let field = TextEdit::singleline(&mut self.text)
                .id(field_id())
                .hint_text("1:23.5    128:1/4    b128    c500")
                .margin(egui::vec2(6.0, 4.0))
                .desired_width(WIDTH - 70.0);
            ui.add(field);
            let is_valid = self.text.parse::<Moment>().is_ok();
            if ui
                .add_enabled(is_valid, Button::new(tr!("go-to-button")))
                .clicked()
            {
                is_entered = true;
            }
        });

        let moment = self.text.parse::<Moment>().ok();
        let warning = level_color(Level::Warning);
        let (remark, color) = match moment.and_then(|moment| destination(session, moment)) {
            Some(Ok(place)) => (place, FAINT),
            Some(Err(trouble)) => (trouble.to_string(), warning),
            // One letter may be the start of a beat or a combo.
            None if self.text.len() > 1 => (tr!("go-to-hint"), warning),
            None => (tr!("go-to-hint"), FAINT),
        };
        ui.label(RichText::new(remark).color(color).small());

        if is_entered && let Some(moment) = moment {
            actions.push(Action::GoTo(moment));
        }
        is_escaped || (is_entered && (moment.is_some() || self.text.is_empty()))
    }
}

/// The moment as a time, a beat and a combo, or what is wrong with it. `None` without a chart.
fn destination(session: &Session, moment: Moment) -> Option<Result<String>> {
    let chart = session.leading_chart()?;
    let offset = session.offset();
    let time = match (moment, moment.chart_time(chart)) {
        (Moment::Time(position), _) => offset.chart_time(position),
        (_, Ok(time)) => time,
        (_, Err(cause)) => return Some(Err(cause)),
    };
    let position = offset.music_time(time);
    if let Some(message) = session.past_the_end(position) {
        return Some(Err(message));
    }
    let beat = tr!(
        "at-beat",
        beat = timecode::beat(chart.tempo.beat(time.seconds()))
    );
    let combo = tr!("transport-combo", combo = chart.hits.combo(time.seconds()));
    Some(Ok(format!(
        "{}   {beat}   {combo}",
        timecode::clock(position)
    )))
}
